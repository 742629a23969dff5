function First(test) {
	local tiles = GSTileList(), row = GSMap.GetMapSizeX();
	tiles.AddRectangle(8 * row + 8, GSMap.GetMapSize() - 8 * row - 9);
	tiles.Valuate(test);
	tiles.KeepValue(1);
	tiles.Sort(GSList.SORT_BY_ITEM, true);
	return tiles.IsEmpty() ? null : tiles.Begin();
}

function Letter(tile) {
	if (GSTile.IsCoastTile(tile)) return "c";
	if (GSTile.IsWaterTile(tile)) return "~";
	if (GSTile.IsSnowTile(tile)) return GSTile.GetTerrainType(tile) == GSTile.TERRAIN_SNOW ? "S" : "s";
	return GSTile.IsDesertTile(tile) ? "d" : ".";
}

function Square(north) {
	local tiles = [];
	for (local n = 0; n < 36; n++) tiles.push(north + n % 6 + n / 6 * GSMap.GetMapSizeX());
	return tiles;
}

class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		GSCompany.ChangeBankBalance(0, 90000000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID);
		local row = GSMap.GetMapSizeX(), sites = [];
		local shore = First(function(tile) { return GSTile.IsCoastTile(tile) && GSTile.GetSlope(tile) == GSTile.SLOPE_SE; });
		foreach (site in [shore, First(GSTile.IsSeaTile), First(GSTile.IsSnowTile), First(GSTile.IsDesertTile)]) {
			if (site != null) sites.push(site);
		}
		Sleep(200 - GetTick());
		{
			local company = GSCompanyMode(0), hurry = GSAsyncMode(true);
			foreach (site in sites) foreach (tile in Square(site)) GSTile.DemolishTile(tile);
			GSLog.Info("levelled " + GSTile.LevelTiles(shore, shore + 4 + 4 * row));
		}
		for (local round = 0; round < 10; round++) {
			Sleep(300 + 150 * round - GetTick());
			local line = "";
			foreach (site in sites) {
				foreach (tile in Square(site)) line += Letter(tile);
				line += " ";
			}
			GSLog.Info(line);
		}
		while (true) Sleep(100000);
	}
}
