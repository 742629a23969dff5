class Main extends GSController {
	function Save() { return {}; }
	function Start() { while (true) Sleep(100000); }
}
