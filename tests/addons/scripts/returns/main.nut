// Its Start() returns, after an error that it has caught.
class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		GSLog.Info("started");
		try { GSTownList().Valuate(function(town) { throw "caught"; }); } catch (error) { GSLog.Info(error); }
	}
}
