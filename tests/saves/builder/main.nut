// Levels a site and builds one of everything on it, then runs buses in the largest town.
// It dies at the first step that fails, so that a savegame never lacks a part unnoticed.
const SITE = 17;

function Must(result) {
	if (result == false) throw AIError.GetLastErrorString();
}

function Buy(depot, engine) {
	local vehicle = AIVehicle.BuildVehicle(depot, engine);
	Must(AIVehicle.IsValidVehicle(vehicle));
	return vehicle;
}

function Pick(kind, test) {
	local engines = AIEngineList(kind);
	engines.Sort(AIList.SORT_BY_ITEM, false);
	foreach (engine, _ in engines) if (test(engine)) return engine;
	throw "no such engine";
}

function Carries(engine) { return AIEngine.GetCargoType(engine) == 0; }

class Main extends AIController {
	north = null;

	function Save() { return {}; }
	function At(x, y) { return north + AIMap.GetTileIndex(x, y); }

	function Start() {
		Must(AICompany.SetLoanAmount(AICompany.GetMaxLoanAmount()));
		AIRoad.SetCurrentRoadType(AIRoad.ROADTYPE_ROAD);
		AIRail.SetCurrentRailType(AIRail.IsRailTypeAvailable(1) ? 1 : 0);
		Buses();
		LevelSite();
		Railway();
		Roads();
		Canal();
		Airports();
		Must(AICompany.BuildCompanyHQ(At(14, 14)));
		AILog.Info("built");
		while (true) Sleep(100000);
	}

	function LevelSite() {
		for (north = 0; !AITile.IsBuildableRectangle(north, SITE + 2, SITE + 2) || AITile.GetMinHeight(north) < 2; north++) {
			if (north == AIMap.GetMapSize()) throw "no site";
		}
		AITile.LevelTiles(north, At(SITE, SITE));
	}

	function Railway() {
		Must(AIRail.BuildRailStation(At(1, 1), AIRail.RAILTRACK_NE_SW, 1, 3, AIStation.STATION_NEW));
		Must(AIRail.BuildRailStation(At(13, 1), AIRail.RAILTRACK_NE_SW, 2, 3, AIStation.STATION_NEW));
		Must(AIRail.BuildRail(At(3, 1), At(4, 1), At(9, 1)));
		Must(AIBridge.BuildBridge(AIVehicle.VT_RAIL, 2, At(9, 1), At(11, 1)));
		Must(AIRail.BuildRailTrack(At(12, 1), AIRail.RAILTRACK_NE_SW));
		Must(AIRail.BuildRailDepot(At(4, 2), At(4, 1)));
		Must(AIRail.BuildRail(At(4, 2), At(4, 1), At(5, 1)));
		Must(AIRail.BuildRailWaypoint(At(8, 1)));
		Must(AIRail.BuildSignal(At(5, 1), At(4, 1), AIRail.SIGNALTYPE_NORMAL_TWOWAY));

		local group = AIGroup.CreateGroup(AIVehicle.VT_RAIL, AIGroup.GROUP_INVALID);
		local inner = AIGroup.CreateGroup(AIVehicle.VT_RAIL, group);
		Must(AIGroup.SetName(group, "Main line"));
		Must(AIGroup.SetPrimaryColour(inner, AICompany.COLOUR_RED));
		local wagon = Pick(AIVehicle.VT_RAIL, function(e) { return AIEngine.IsWagon(e) && AIEngine.CanRunOnRail(e, AIRail.GetCurrentRailType()) && Carries(e); });
		local engine = Pick(AIVehicle.VT_RAIL, function(e) { return !AIEngine.IsWagon(e) && AIEngine.HasPowerOnRail(e, AIRail.GetCurrentRailType()); });
		local train = Buy(At(4, 2), engine);
		AIVehicle.BuildVehicle(At(4, 2), wagon);
		foreach (loose, _ in AIVehicleList()) {
			if (AIVehicle.GetEngineType(loose) == wagon) Must(AIVehicle.MoveWagon(loose, 0, train, 0));
		}
		Must(AIGroup.MoveVehicle(inner, train));
		Must(AIOrder.AppendOrder(train, At(13, 1), AIOrder.OF_NON_STOP_INTERMEDIATE | AIOrder.OF_TRANSFER));
		Must(AIOrder.SetStopLocation(train, 0, AIOrder.STOPLOCATION_NEAR));
		Must(AIOrder.AppendOrder(train, At(8, 1), AIOrder.OF_NONE));
		Must(AIOrder.AppendOrder(train, At(1, 1), AIOrder.OF_NO_LOAD));
		Must(AIOrder.AppendConditionalOrder(train, 0));
		Must(AIOrder.SetOrderCondition(train, 3, AIOrder.OC_MAX_SPEED));
		Must(AIOrder.SetOrderCompareValue(train, 3, 80));
		Must(AIOrder.SetOrderCompareFunction(train, 3, AIOrder.CF_MORE_THAN));
		Must(AIOrder.AppendOrder(train, At(4, 2), AIOrder.OF_STOP_IN_DEPOT));
		Must(AIOrder.AppendOrder(train, At(4, 2), AIOrder.OF_SERVICE_IF_NEEDED | AIOrder.OF_GOTO_NEAREST_DEPOT));
		Must(AIVehicle.StartStopVehicle(train));
		Must(AIVehicle.SetName(AIVehicle.CloneVehicle(At(4, 2), train, true), "Spare"));
		AIVehicle.BuildVehicle(At(4, 2), wagon);
	}

	function Roads() {
		Must(AIRoad.BuildRoad(At(6, 0), At(6, 4)));
		Must(AIRoad.BuildOneWayRoad(At(7, 4), At(10, 4)));
		Must(AIRoad.BuildOneWayRoad(At(11, 5), At(11, 2)));
		Must(AIRoad.BuildRoadStation(At(5, 4), At(6, 4), AIRoad.ROADVEHTYPE_TRUCK, AIStation.STATION_NEW));
		Must(AIBaseStation.SetName(AIStation.GetStationID(At(5, 4)), "Yard"));
		foreach (x in [1, 2]) Must(AITile.RaiseTile(At(x, 4), AITile.SLOPE_SW));
		Must(AITunnel.BuildTunnel(AIVehicle.VT_ROAD, At(1, 4)));
	}

	function Canal() {
		for (local x = 1; x <= 8; x++) Must(AIMarine.BuildCanal(At(x, 7)));
		Must(AITile.RaiseTile(At(9, 7), AITile.SLOPE_SW));
		Must(AIMarine.BuildDock(At(9, 7), AIStation.STATION_NEW));
		Must(AIMarine.BuildWaterDepot(At(1, 7), At(3, 7)));
		Must(AIMarine.BuildBuoy(At(4, 7)));
		Must(AIMarine.BuildBuoy(At(5, 7)));
		foreach (x in [13, 14]) Must(AITile.RaiseTile(At(x, 7), AITile.SLOPE_SW));
		Must(AIMarine.BuildLock(At(13, 7)));
		local ship = Buy(At(1, 7), Pick(AIVehicle.VT_WATER, Carries));
		Must(AIOrder.AppendOrder(ship, At(5, 7), AIOrder.OF_NONE));
		Must(AIOrder.AppendOrder(ship, At(9, 7), AIOrder.OF_FULL_LOAD_ANY));
		Must(AIVehicle.StartStopVehicle(ship));
	}

	function Airports() {
		Must(AIAirport.BuildAirport(At(1, 10), AIAirport.AT_INTERNATIONAL, AIStation.STATION_NEW));
		Must(AIAirport.BuildAirport(At(10, 12), AIAirport.AT_HELIDEPOT, AIStation.STATION_NEW));
		local hangar = AIAirport.GetHangarOfAirport(At(1, 10));
		local helicopter = Buy(hangar, Pick(AIVehicle.VT_AIR, function(e) { return AIEngine.GetPlaneType(e) == 0; }));
		foreach (tile in [At(10, 12), At(1, 10), hangar]) Must(AIOrder.AppendOrder(helicopter, tile, AIOrder.OF_NONE));
		Must(AIOrder.SetOrderRefit(helicopter, 2, 0));
		Must(AIVehicle.StartStopVehicle(helicopter));
		Buy(hangar, Pick(AIVehicle.VT_AIR, function(e) { return AIEngine.GetPlaneType(e) != 0; }));
	}

	function Buses() {
		local towns = AITownList();
		towns.Valuate(AITown.GetPopulation);
		local centre = AITown.GetLocation(towns.Begin());
		local streets = AITileList();
		streets.AddRectangle(centre - AIMap.GetTileIndex(5, 5), centre + AIMap.GetTileIndex(5, 5));
		streets.Valuate(AIRoad.IsRoadTile);
		streets.KeepValue(1);
		local stops = [], depot = null;
		foreach (tile, _ in streets) foreach (step in [1, AIMap.GetMapSizeX()]) {
			if (depot == null && AITile.IsBuildable(tile + step) && AITile.GetSlope(tile + step) == 0 && AITile.GetSlope(tile) == 0
					&& AIRoad.BuildRoad(tile, tile + step) && AIRoad.BuildRoadDepot(tile + step, tile)) depot = tile + step;
			if (stops.len() < 3 && (stops.len() == 0 || AIMap.DistanceManhattan(tile, stops.top()) > 4)
					&& AIRoad.BuildDriveThroughRoadStation(tile, tile + step, AIRoad.ROADVEHTYPE_BUS, AIStation.STATION_NEW)) stops.push(tile);
		}
		Must(stops.len() == 3 && depot != null);
		local bus = Buy(depot, Pick(AIVehicle.VT_ROAD, Carries));
		foreach (stop in stops) Must(AIOrder.AppendOrder(bus, stop, AIOrder.OF_NONE));
		Must(AIVehicle.StartStopVehicle(AIVehicle.CloneVehicle(depot, bus, false)));
		Must(AIOrder.RemoveOrder(bus, 1));
		Must(AIVehicle.StartStopVehicle(bus));
	}
}
