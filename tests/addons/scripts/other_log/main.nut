// Lives in both, but logs what only Coupler defines, so that the trace must find a difference.
class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		GSLog.Info("started");
		GSLog.Info("defined: " + ("ERR_CAPABILITY_MISSING" in GSError));
		while (true) Sleep(1000);
	}
}
