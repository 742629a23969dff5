// Tiles and rectangles, with corners in any order and off the map.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

function At(x, y) { return ::GSMap.GetTileIndex(x, y); }
function Show(list) {
	local s = "";
	foreach (tile, value in list) s += ::GSMap.GetTileX(tile) + "," + ::GSMap.GetTileY(tile) + ":" + value + " ";
	return s + ".";
}

function Run() {
	local list = GSTileList();
	list.AddRectangle(At(4, 2), At(2, 3));
	P("rectangle", Show(list));
	list.SetValue(At(3, 3), 7);
	list.AddRectangle(At(3, 3), At(3, 5));
	P("overlap keeps values", Show(list));
	list.RemoveRectangle(At(2, 5), At(3, 4));
	list.RemoveTile(At(2, 2));
	list.AddTile(At(9, 9) + (1 << 32));
	P("removed and added", Show(list));
	list.AddTile(0);
	list.AddTile(-1);
	list.AddRectangle(At(1, 1), GSMap.GetMapSize() - 1);
	list.RemoveRectangle(0, At(20, 20));
	P("void tiles are ignored", list.Count());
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
