// The script held the pause when OpenTTD 14.1 saved, and releases it after loading.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

class Main extends GSController {
	is_loaded = false;
	function Save() { return {}; }
	function Load(version, data) { is_loaded = true; }
	function Start() {
		Sleep(1); // leave map generation
		if (is_loaded) Resume(); else GSGame.Pause();
		while (true) Sleep(100000);
	}
	function Resume() {
		local start = GSDate.GetCurrentDate();
		Sleep(300);
		::P("paused", GSGame.IsPaused() + ", " + (GSDate.GetCurrentDate() - start) + " days in " + GetTick() + " ticks");
		GSGame.Unpause();
		while (GSDate.GetCurrentDate() < start + 2) Sleep(1);
		::P("paused", GSGame.IsPaused() + ", 2 days in " + GetTick() + " ticks");
	}
}
