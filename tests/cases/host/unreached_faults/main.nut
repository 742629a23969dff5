// Missing and broken files do no harm as long as the script does not load them.
function Unused() {
	require("absent.nut");
	import("test.absent", "Absent", 1);
}

class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		if (GetTick() < 0) require("debug.nut");
		foreach (extra in []) require("broken.nut");
		GSLog.Info("alive");
		while (true) Sleep(100000);
	}
}
