// Defaults and given values of script settings, within and outside their ranges.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

function Run() {
	foreach (name in ["levels", "plain", "high_fixed", "high_in_game", "flag", "given", "given_high", "given_flag", "a_b", "wide", "Plain", "none"]) {
		P(name, GSController.GetSetting(name));
	}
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
