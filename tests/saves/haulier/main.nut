// Founds a forest and a sawmill, and has company 0 carry wood between them in two legs, with a transfer.
// It dies at the first step that fails, so that a savegame never lacks a part unnoticed.
const LENGTH = 34;
const WIDTH = 7;
const FOREST = 3;
const SAWMILL = 2;
const WOOD = 7;

function Must(result) {
	if (result == false) throw GSError.GetLastErrorString();
}

class Main extends GSController {
	north = null;

	function Save() { return {}; }
	function At(x, y) { return north + GSMap.GetTileIndex(x, y); }

	function Start() {
		while (GSCompany.ResolveCompanyID(0) == GSCompany.COMPANY_INVALID) Sleep(1);
		// The other company builds in the north.
		for (north = GSMap.GetMapSize() - 1; !GSTile.IsBuildableRectangle(north, LENGTH + 1, WIDTH + 1)
				|| GSTile.GetMinHeight(north) < 1; north--) {
			if (north == 0) throw "no site";
		}
		Must(GSCompany.ChangeBankBalance(0, 500000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID));
		{
			local mode = GSCompanyMode(0);
			GSTile.LevelTiles(north, At(LENGTH, WIDTH));
		}
		Must(GSIndustryType.BuildIndustry(FOREST, At(1, 1)));
		Must(GSIndustryType.BuildIndustry(SAWMILL, At(LENGTH - 4, 1)));

		local mode = GSCompanyMode(0);
		GSRoad.SetCurrentRoadType(GSRoad.ROADTYPE_ROAD);
		Must(GSRoad.BuildRoad(At(0, 0), At(LENGTH - 1, 0)));
		local stops = [At(3, 0), At(16, 0), At(LENGTH - 3, 0)];
		foreach (stop in stops) {
			Must(GSRoad.BuildDriveThroughRoadStation(stop, stop + 1, GSRoad.ROADVEHTYPE_TRUCK, GSStation.STATION_NEW));
		}
		Must(GSRoad.BuildRoadDepot(At(10, 1), At(10, 0)));
		Must(GSRoad.BuildRoad(At(10, 0), At(10, 1)));
		// Lorries turn round at a dead end, which the middle stop needs on both sides.
		foreach (x in [14, 18]) Must(GSRoad.BuildRoad(At(x, 0), At(x, 1)));
		Line(stops[0], stops[1], GSOrder.OF_TRANSFER);
		Line(stops[1], stops[2], GSOrder.OF_UNLOAD);
		GSLog.Info("hauling");
		while (true) Sleep(100000);
	}

	function Line(from, to, unloading) {
		local engines = GSEngineList(GSVehicle.VT_ROAD);
		engines.Valuate(GSEngine.GetCargoType);
		engines.KeepValue(WOOD);
		local first = GSVehicle.BuildVehicle(At(10, 1), engines.Begin());
		Must(GSOrder.AppendOrder(first, from, GSOrder.OF_NON_STOP_INTERMEDIATE));
		Must(GSOrder.AppendOrder(first, to, GSOrder.OF_NON_STOP_INTERMEDIATE | GSOrder.OF_NO_LOAD | unloading));
		Must(GSVehicle.StartStopVehicle(first));
		for (local more = 0; more < 3; more++) {
			Sleep(300);
			Must(GSVehicle.StartStopVehicle(GSVehicle.CloneVehicle(At(10, 1), first, true)));
		}
	}
}
