// Imports what is not there.
class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		GSLog.Info("started");
		import("test.absent", "Absent", 3);
	}
}
