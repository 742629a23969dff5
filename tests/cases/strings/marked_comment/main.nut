class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		GSLog.Info("STR_A is " + GSText.STR_A + ", and STR_B is " + GSText.STR_B);
		while (true) Sleep(1000);
	}
}
