// Logs, for each method, how often it ended in each error and a checksum of its results and costs.
// Then it logs checksums of all that the commands can have changed.

require("moves.nut");
require("state.nut");

root <- this;
seed <- 0;
each <- false;
tallies <- {};

function Below(limit) {
	::seed = (::seed * 48271 + 1) % 2147483647;
	return ::seed % limit;
}

function Pick(choices) {
	return choices[Below(choices.len())];
}

function Items(list, more = []) {
	local items = clone more;
	list.Sort(GSList.SORT_BY_ITEM, true);
	foreach (item, _ in list) items.push(item);
	return items;
}

function Mix(sum, answer) {
	if (typeof answer == "integer") return (sum * 31 + answer) % 1000003;
	foreach (letter in answer == null ? "" : answer.tostring()) sum = (sum * 31 + letter) % 1000003;
	return sum;
}

// A command may not run under call(), so the arguments are spelled out.
function Call(f, a) {
	switch (a.len()) {
		case 1: return f(a[0]);
		case 2: return f(a[0], a[1]);
	}
	return f(a[0], a[1], a[2]);
}

function Give(owner, name, args) {
	local is_test = Below(4) == 0, is_async = Below(4) != 0;
	local mode = is_test ? GSTestMode() : GSExecMode(), hurry = GSAsyncMode(is_async), costs = GSAccounting();
	local result = Call(::root[owner][name], args);
	local error = GSError.GetLastErrorString(), method = owner + "." + name;
	if (!(method in ::tallies)) ::tallies[method] <- { sum = 0, errors = {} };
	local tally = ::tallies[method];
	tally.errors[error] <- error in tally.errors ? tally.errors[error] + 1 : 1;
	tally.sum = Mix(Mix(Mix(tally.sum, result), GSError.GetLastError()), costs.GetCosts());
	if (!::each) return;
	local line = GSCompany.ResolveCompanyID(GSCompany.COMPANY_SELF) + (is_test ? " tests " : " does ") + method;
	foreach (arg in args) line += " " + (arg == null ? "null" : arg);
	GSLog.Info(line + " = " + result + " " + error + " " + costs.GetCosts());
}

function SortedKeys(table) {
	local keys = [];
	foreach (key, _ in table) keys.push(key);
	keys.sort();
	return keys;
}

class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		if (!GSGame.IsPaused()) GSGame.Pause();
		::seed = GetSetting("seed");
		::each = GetSetting("each") != 0;
		local moves = Moves();
		moves.Prepare();
		for (local n = 0; n < GetSetting("commands"); n++) moves.Next();
		foreach (method in SortedKeys(::tallies)) {
			local line = method + " #" + ::tallies[method].sum, errors = ::tallies[method].errors;
			foreach (error in SortedKeys(errors)) line += " " + error.slice(4) + ":" + errors[error];
			GSLog.Info(line);
		}
		LogTiles(moves.touched);
		foreach (company in moves.companies) LogCompany(company);
		GSLog.Info("done");
		while (true) Sleep(100000);
	}
}
