class Main extends AIController {
	function Save() { return {}; }
	function Start() { while (true) Sleep(100000); }
}
