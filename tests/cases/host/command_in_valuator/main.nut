// A command under a valuator kills the script, even in test mode and inside try.

function Goal(unused) {
	::GSLog.Info("a failed precondition is harmless: " + ::GSGoal.Remove(99));
	try { return ::GSGoal.New(::GSCompany.COMPANY_INVALID, "g", ::GSGoal.GT_NONE, 0); } catch (e) { ::GSLog.Info("not reached"); }
}

function Run() {
	local mode = GSTestMode();
	local list = GSList();
	list.AddItem(1, 0);
	list.Valuate(Goal);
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
