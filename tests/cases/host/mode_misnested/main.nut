// A mode that ends before a later one kills the script.

function Run() {
	local first = GSTestMode(), second = GSExecMode();
	GSLog.Info("both live");
	first = null;
	GSLog.Info("not reached");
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
