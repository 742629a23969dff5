function Log(what, result) {
	GSLog.Info(what + ": " + result + " " + GSError.GetLastErrorString());
}

function SetFreeEdges(value) {
	Log("set to " + value, GSGameSettings.SetValue("construction.freeform_edges", value));
	Log("is " + GSGameSettings.GetValue("construction.freeform_edges"), GSMap.IsValidTile(5) + " " + GSTile.IsSeaTile(5));
}

class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		local row = GSMap.GetMapSizeX();
		GSCompany.ChangeBankBalance(0, 900000000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID);
		SetFreeEdges(0);
		SetFreeEdges(1);
		local company = GSCompanyMode(0);
		Log("a corner in the void", GSTile.RaiseTile(3 * row, GSTile.SLOPE_W));
		SetFreeEdges(0);
		Log("and back", GSTile.LowerTile(3 * row, GSTile.SLOPE_W));
		// The sea takes its shores back.
		Sleep(800);
		SetFreeEdges(0);
		foreach (x in [0, 1, 2, 3, row - 4, row - 3, row - 2]) {
			local test = GSTestMode();
			Log("raise " + x, GSTile.RaiseTile(9 * row + x, GSTile.SLOPE_N));
			Log("demolish " + x, GSTile.DemolishTile(9 * row + x));
		}
		SetFreeEdges(1);
		while (true) Sleep(100000);
	}
}
