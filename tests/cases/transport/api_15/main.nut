function Join(list) {
	if (list == null) return " null";
	local text = "";
	foreach (item, value in list) text += " " + item + "=" + value;
	return text;
}

function TilesWhere(valuator, unwanted) {
	local tiles = GSTileList();
	tiles.AddRectangle(GSMap.GetTileIndex(1, 1), GSMap.GetTileIndex(126, 62));
	tiles.Valuate(valuator);
	tiles.RemoveValue(unwanted);
	return tiles;
}

class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		GSLog.Info("houses " + TilesWhere(GSTile.IsHouseTile, 0).Count());
		GSLog.Info("bridges" + Join(TilesWhere(GSBridge.GetBridgeType, -1)));
		for (local id = 0; id < 14; id++) {
			GSLog.Info("station " + id + " of " + GSBaseStation.GetOwner(id) + ", vehicles" + Join(GSVehicleList_Waypoint(id)));
		}
		foreach (engine in [0, 7, 27, 56, 84, 116, 999]) GSLog.Info("engine " + engine + Join(GSEngine.GetAllRailTypes(engine)));
		while (true) Sleep(100000);
	}
}
