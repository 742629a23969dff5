// Needs a constant that only Coupler has, so the check must find that the fates differ.
class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		GSLog.Info("started");
		GSLog.Info(GSError.ERR_CAPABILITY_MISSING);
		while (true) Sleep(1000);
	}
}
