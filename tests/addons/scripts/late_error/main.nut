// Dies of a Squirrel error after a while.
class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		GSLog.Info("started");
		Sleep(500); GSLog.Info(1 % 0);
	}
}
