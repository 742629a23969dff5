// Gives a command where it cannot be suspended.
class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		GSLog.Info("started");
		(function() { ::GSTown.SetText(0, "text"); }).call(this);
	}
}
