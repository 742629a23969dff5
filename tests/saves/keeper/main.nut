class Main extends GSController {
	function Save() {
		local data = { all = [null, true, -5, 1 << 40, "text", [], { [1] = false }] };
		// OpenTTD 15 can save lists.
		if ((GSController.GetVersion() >> 24) - 16 >= 15) {
			local list = GSList();
			list.AddItem(3, 4);
			data.all.push(list);
		}
		return data;
	}

	function Load(version, data) {}

	function Start() {
		if (!GSGoal.IsValidGoal(0)) {
			GSGoal.New(GSCompany.COMPANY_INVALID, "Plain: \"text\"", GSGoal.GT_NONE, 0);
			GSGoal.New(GSCompany.COMPANY_INVALID, GSText(GSText.STR_OUTER, "a:b", GSText(GSText.STR_INNER, 26), -2), GSGoal.GT_NONE, 0);
		}
		while (true) Sleep(100000);
	}
}
