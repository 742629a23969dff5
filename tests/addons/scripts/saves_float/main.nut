// Dies when the game is saved.
class Main extends GSController {
	function Save() { return { rate = 0.5 }; }
	function Start() {
		Sleep(1);
		GSLog.Info("started");
		while (true) Sleep(1000);
	}
}
