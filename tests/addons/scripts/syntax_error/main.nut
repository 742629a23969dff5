// Cannot be compiled.
class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		GSLog.Info("started");
		GSLog.Info(1 +);
	}
}
