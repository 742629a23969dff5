// Fills a list in scattered order, walks it by value, cuts it in two, and takes one part off from the top.
// It logs how many items it met in the right order, which must be all.
class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		local count = GetSetting("items"), list = GSList(), upper = GSList(), met = 0, last = 1 << 40;
		for (local i = 0; i < count; i++) list.AddItem(i * 1000003 % count, i * 7919 % 1000000007);
		foreach (item, value in list) if (value <= last) last = value; else met--;
		upper.AddList(list);
		upper.KeepTop(count / 2);
		list.RemoveList(upper);
		for (; !upper.IsEmpty(); upper.RemoveTop(1)) met++;
		GSLog.Info("MET " + (met + list.Count()));
		while (true) Sleep(100000);
	}
}
