// The ticks and budgets of loading, the constructor and the first turns in a loaded game.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

function Now(label) { ::P(label, "tick " + ::GSController.GetTick() + ", " + ::GSController.GetOpsTillSuspend() + " left"); }
function Spend(turns) { for (local i = 0; i < turns; i++) {} }
function Day() { return ::GSDate.GetCurrentDate(); }

Now("top level");
Spend(5000);
Now("end of the top level");
first_day <- Day();

class Main extends GSController {
	constructor() {
		::Now("constructor");
		::Spend(5000);
		::Now("end of the constructor");
	}
	function Load(version, data) { ::Now("Load is not called without data"); }
	function Save() { return {}; }
	function Start() {
		::Now("Start");
		local list = GSList();
		for (local i = 0; i < 500; i++) list.AddItem(i, 0);
		list.Valuate(function(i) { ::Spend(20); return 0; });
		::Now("after overspending in the first turn");
		list.Valuate(function(i) { ::Spend(20); return 0; });
		::Now("after overspending in a later turn");
		while (::Day() == ::first_day) Sleep(1);
		::Now("next day");
		SetCommandDelay((1 << 32) + 3);
		GSGoal.New(GSCompany.COMPANY_INVALID, "g", GSGoal.GT_NONE, 0);
		::Now("after a command");
		Sleep((1 << 32) + 5);
		::Now("after a sleep");
		while (true) Sleep(100000);
	}
}
