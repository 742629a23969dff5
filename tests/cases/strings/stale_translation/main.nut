class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		GSLog.Info("STR_FINE" in GSText ? "the strings are loaded" : "no string is loaded");
		while (true) Sleep(100000);
	}
}
