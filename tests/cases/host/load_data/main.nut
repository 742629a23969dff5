// Load() gets what Save() returned when OpenTTD 14.1 made the savegame, with level=7 set.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

function Show(value) {
	local parts = "";
	switch (typeof value) {
		case "array": foreach (item in value) parts += Show(item) + " "; return "[ " + parts + "]";
		case "table":
		case "instance": foreach (key, item in value) parts += Show(key) + ":" + Show(item) + " "; return typeof value + " { " + parts + "}";
		case "null": return "null";
		default: return typeof value + " " + value;
	}
}

class Main extends GSController {
	constructor() { ::P("constructor in tick", GetTick()); }
	function Save() {
		return { [1] = [null, true, -(1 << 40), "two\nlines", [], {}], [9] = { [false] = 0, [17] = "x", [3] = [[1]] }, [4] = "" };
	}
	function Load(version, data) {
		::P("Load", "version " + version + " in tick " + GetTick() + ", " + GetOpsTillSuspend() + " left");
		::P("data", ::Show(data));
	}
	function Start() {
		::P("Start", "tick " + GetTick() + ", " + GetOpsTillSuspend() + " left, level " + GetSetting("level"));
		while (true) Sleep(100000);
	}
}
