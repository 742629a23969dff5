// Dates at and past their limits, and random numbers at theirs.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

function Split(date) { return ::GSDate.GetYear(date) + "-" + ::GSDate.GetMonth(date) + "-" + ::GSDate.GetDayOfMonth(date); }

function Run() {
	foreach (date in [-1, 0, 59, 60, 712223, 730544, 2147483647, 2147483648, (1 << 32) + 400]) {
		P("date " + date, GSDate.IsValidDate(date) + " " + Split(date));
	}
	foreach (parts in [[1950, 1, 1], [1900, 2, 29], [2000, 2, 31], [0, 12, 31], [5000000, 12, 31], [5000001, 1, 1],
			[-1, 1, 1], [2000, 0, 1], [2000, 13, 1], [2000, 1, 0], [2000, 1, 32], [(1 << 32) + 2000, 1, 1]]) {
		P("join " + parts[0] + "-" + parts[1] + "-" + parts[2], GSDate.GetDate(parts[0], parts[1], parts[2]));
	}
	P("system time is after 2020", GSDate.GetSystemTime() > 1577836800);

	local low = 1 << 40, high = -1, seen = {}, hits = 0;
	for (local i = 0; i < 2000; i++) {
		local n = GSBase.Rand();
		low = min(low, n);
		high = max(high, n);
		seen[GSBase.RandRangeItem(i, 6)] <- true;
		if (GSBase.ChanceItem(i, 1, 4)) hits++;
	}
	P("Rand spans 32 bits", low >= 0 && low < 1 << 28 && high > 15 << 28 && high < 1 << 32);
	P("faces of a die", seen.len() + " " + (0 in seen) + " " + (5 in seen));
	P("about a quarter", hits > 400 && hits < 600);
	P("empty ranges", GSBase.RandRange(0) + " " + GSBase.RandRange(-5) + " " + GSBase.RandRange(1));
	P("certainties", GSBase.Chance(0, 5) + " " + GSBase.Chance(5, 5) + " " + GSBase.Chance(0, 0));
	P("error before", GSError.GetLastErrorString());
	P("more than certain", GSBase.Chance(6, 5));
	P("error after", GSError.GetLastErrorString() + " " + GSError.GetLastError() + " " + GSError.GetErrorCategory());
}

class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1); // leave map generation
		::Run();
		GSLog.Info("DONE");
		while (true) Sleep(100000);
	}
}
