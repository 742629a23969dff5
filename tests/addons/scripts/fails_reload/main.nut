// Forgets to restore a field, and so dies only after a reload.
class Main extends GSController {
	towns = null;
	is_loaded = false;
	function Save() { return {}; }
	function Load(version, data) { is_loaded = true; }
	function Start() {
		if (!is_loaded) towns = GSTownList();
		Sleep(1);
		GSLog.Info("towns: " + towns.Count());
		while (true) Sleep(1000);
	}
}
