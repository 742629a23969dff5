// What becomes of the text that a script logs.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

class Named { function _tostring() { return "named"; } }

function Run() {
	GSLog.Info("line\nbreak\tand tab");
	GSLog.Warning(12);
	GSLog.Error(1.5);
	GSLog.Info(true);
	GSLog.Info(Named());
	GSLog.Info("cut\0off");
	GSLog.Info("broken " + (200).tochar() + " byte");
	GSLog.Info("");
	print("first line\nsecond line");
	print(7);
	GSController.Print(true, "printed\nerror");
	T("Print takes only strings", function() { GSController.Print(false, 1); });
	T("Break", function() { return GSController.Break("here"); });
	T("static class as an object", function() { GSLog().Info("through an instance"); });
	P("version", GSController.GetVersion());
	P("multiplayer", GSGame.IsMultiplayer());
	P("paused", GSGame.IsPaused());
	P("landscape", GSGame.GetLandscape());
}

class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1); // leave map generation
		::Run();
		GSLog.Info("DONE");
		while (true) Sleep(100000);
	}
}
