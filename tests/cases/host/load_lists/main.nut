// API 15 saves and clones lists. OpenTTD 15.1 made the savegame.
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
	function Save() {
		local list = GSList(), tiles = GSTileList();
		foreach (item, value in [5, 3, 4]) list.AddItem(item, value);
		list.Sort(GSList.SORT_BY_VALUE, GSList.SORT_ASCENDING);
		tiles.AddRectangle(GSMap.GetTileIndex(1, 1), GSMap.GetTileIndex(2, 1));
		return { lists = [list, tiles] };
	}
	function Load(version, data) {
		::P("data", ::Show(data.lists));
		::P("tile lists", (data.lists[0] instanceof GSTileList) + " " + (data.lists[1] instanceof GSTileList));
		local copy = clone data.lists[0];
		copy.RemoveItem(0);
		copy[7] = true;
		::P("copy and original", ::Show([copy, data.lists[0]]));
		::P("version", GetVersion());
	}
	function Start() { while (true) Sleep(100000); }
}
