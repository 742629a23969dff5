// Calls methods with every combination of arguments, and logs a checksum and the first few
// distinct answers of each.

function Range(from, to) {
	local numbers = [];
	for (local n = from; n <= to; n++) numbers.push(n);
	return numbers;
}

function Items(list, more = []) {
	local items = clone more;
	list.Sort(GSList.SORT_BY_ITEM, true);
	foreach (item, _ in list) items.push(item);
	return items;
}

function Mix(sum, answer) {
	switch (typeof answer) {
		case "integer": return sum * 31 + answer;
		case "bool": return sum * 31 + (answer ? 2 : 1);
		case "null": return sum * 31 + 3;
		case "string":
			foreach (letter in answer) sum = sum * 31 + letter;
			return sum;
	}
	foreach (item in Items(answer)) sum = (sum * 31 + item) * 31 + answer.GetValue(item);
	return sum * 31;
}

function Show(answer) {
	if (typeof answer == "instance") return "[" + answer.Count() + "]";
	return answer == null ? "null" : answer.tostring();
}

function Combinations(choices) {
	local all = [[]];
	foreach (choice in choices) {
		local longer = [];
		foreach (start in all) foreach (value in choice) {
			longer.push(clone start);
			longer.top().push(value);
		}
		all = longer;
	}
	return all;
}

function Call(f, a) {
	switch (a.len()) {
		case 0: return f();
		case 1: return f(a[0]);
		case 2: return f(a[0], a[1]);
		case 3: return f(a[0], a[1], a[2]);
		case 4: return f(a[0], a[1], a[2], a[3]);
	}
	return f(a[0], a[1], a[2], a[3], a[4]);
}

// `names` are methods of the class `owner`, or list classes if that is null.
function Ask(owner, names, ...) {
	local choices = [];
	for (local n = 0; n < vargc; n++) choices.push(vargv[n]);
	local calls = Combinations(choices);
	local each = GSController.GetSetting("each");
	foreach (name in names) {
		local f = owner == null ? ::root[name] : ::root[owner][name];
		local title = (owner == null ? "" : owner + ".") + name;
		local sum = 0, seen = {}, shown = "";
		// A failed precondition gives the last error a known value.
		GSBridge.GetName(0, GSVehicle.VT_AIR);
		foreach (args in calls) {
			local answer = Call(f, args);
			sum = Mix(sum, answer);
			if (each) {
				local text = "";
				foreach (arg in args) text += " " + arg;
				GSLog.Info(title + text + " = " + Show(answer) + " " + Mix(0, answer));
			}
			if (seen.len() < 4 && !(Show(answer) in seen)) {
				seen[Show(answer)] <- true;
				shown += " " + Show(answer);
			}
		}
		::Report(title + ":" + shown + " #" + (sum % 1000003) + (GSError.GetLastError() == 2 ? "" : " !"), sum + GSError.GetLastError());
	}
}
