// Calls methods with every combination of arguments, and logs either every answer or a checksum and
// the first few distinct answers of each.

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

// Adds choices on which 15.1 and Coupler are known to differ. One such answer would spoil a checksum.
function WithKnown(choices, differing) {
	if (GSController.GetSetting("each")) choices.extend(differing);
	return choices;
}

function Every(nth, things) {
	local some = [];
	for (local n = 0; n < things.len(); n += nth) some.push(things[n]);
	return some;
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
	if (typeof answer == "array") return "(" + answer.len() + ")";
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

// In a line of its own, the choices for each argument. Then lines of answers, the last error at the end.
function LogEach(title, f, choices, calls) {
	local line = "? " + title;
	foreach (choice in choices) {
		line += " |";
		if (choice.len() > 300) line += " " + choice.len() + "x";
		else foreach (value in choice) line += " " + Show(value);
	}
	GSLog.Info(line);
	line = "=";
	foreach (n, args in calls) {
		local answer = Call(f, args);
		line += "|" + (typeof answer == "instance" ? Show(answer) + Mix(0, answer) : Show(answer));
		if (n % 50 == 49) {
			GSLog.Info(line);
			line = "=";
		}
	}
	GSLog.Info(line + "|" + GSError.GetLastErrorString());
}

function LogChecksum(title, f, calls) {
	local sum = 0, seen = {}, shown = "";
	foreach (args in calls) {
		local answer = Call(f, args);
		sum = Mix(sum, answer);
		if (seen.len() < 4 && !(Show(answer) in seen)) {
			seen[Show(answer)] <- true;
			shown += " " + Show(answer);
		}
	}
	::Report(title + ":" + shown + " #" + (sum % 1000003) + (GSError.GetLastError() == 2 ? "" : " !"), sum + GSError.GetLastError());
}

// Methods that take a tile and its neighbours, which are given as steps from it.
BY_STEPS <- {
	AreRoadTilesConnected = function(tile, step) { return GSRoad.AreRoadTilesConnected(tile, tile + step); },
	AreWaterTilesConnected = function(tile, step) { return GSMarine.AreWaterTilesConnected(tile, tile + step); },
	GetSignalType = function(tile, step) { return GSRail.GetSignalType(tile, tile + step); },
	AreTilesConnected = function(tile, from, to) { return GSRail.AreTilesConnected(tile + from, tile, tile + to); },
	CanBuildConnectedRoadPartsHere = function(tile, from, to) {
		return GSRoad.CanBuildConnectedRoadPartsHere(tile, tile + from, tile + to);
	},
};

// `names` are methods of the class `owner`, or list classes and functions if that is null. Those of another API version are passed over.
function Ask(owner, names, ...) {
	local choices = [], holder = owner == null ? ::root : ::root[owner];
	for (local n = 0; n < vargc; n++) choices.push(GSController.GetSetting("once") ? Every(1 << 30, vargv[n]) : vargv[n]);
	local calls = Combinations(choices);
	foreach (name in names) if (name in holder) {
		local f = name in BY_STEPS ? BY_STEPS[name] : holder[name];
		local title = (owner == null ? "" : owner + ".") + name;
		// A failed precondition gives the last error a known value.
		GSBridge.GetName(0, GSVehicle.VT_AIR);
		if (GSController.GetSetting("each")) LogEach(title, f, choices, calls);
		else LogChecksum(title, f, calls);
	}
}
