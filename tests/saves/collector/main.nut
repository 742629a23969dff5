// Builds a depot for every kind of way, every airport, stations and objects, and buys engines of all kinds,
// refitted where they can be. NewGRFs decide what there is, so it goes on past whatever it cannot do.
const MOST_OF_A_KIND = 40;

class Main extends AIController {
	free = null;

	function Save() { return {}; }

	function Start() {
		AICompany.SetLoanAmount(AICompany.GetMaxLoanAmount());
		free = AITileList();
		free.AddRectangle(AIMap.GetTileIndex(2, 2), AIMap.GetTileIndex(AIMap.GetMapSizeX() - 14, AIMap.GetMapSizeY() - 14));
		free.Sort(AIList.SORT_BY_ITEM, true);
		Collect(AIVehicle.VT_AIR, Airports());
		Collect(AIVehicle.VT_RAIL, RailDepots());
		Collect(AIVehicle.VT_ROAD, RoadDepots());
		Collect(AIVehicle.VT_WATER, ShipDepots());
		foreach (direction in [AIRail.RAILTRACK_NE_SW, AIRail.RAILTRACK_NW_SE]) Place(3, function(tile):(direction) {
			local unknown = AIIndustryType.INDUSTRYTYPE_UNKNOWN;
			return AIRail.BuildNewGRFRailStation(tile, direction, 2, 2, AIStation.STATION_NEW, 0, unknown, unknown, 20, true);
		});
		local objects = 0;
		foreach (object, _ in AIObjectTypeList()) if (objects++ < 8) {
			Place(3, function(tile):(object) { return AIObjectType.BuildObject(object, 0, tile); });
		}
		AILog.Info("built");
		while (true) Sleep(100000);
	}

	// The first free square of a size on which `build` works, as a list of none or one.
	function Place(size, build) {
		local tries = 0;
		foreach (tile, _ in free) if (AITile.IsBuildableRectangle(tile, size, size) && AITile.GetSlope(tile) == 0) {
			if (build(tile)) return [tile];
			if (++tries == 200) break;
		}
		return [];
	}

	function Airports() {
		local hangars = [];
		for (local kind = 0; kind < 16; kind++) if (AIAirport.IsValidAirportType(kind)) {
			local size = max(AIAirport.GetAirportWidth(kind), AIAirport.GetAirportHeight(kind));
			local build = function(tile):(kind) { return AIAirport.BuildAirport(tile, kind, AIStation.STATION_NEW); };
			foreach (tile in Place(size, build)) hangars.push(AIAirport.GetHangarOfAirport(tile));
		}
		return hangars;
	}

	function RailDepots() {
		local depots = [];
		foreach (rails, _ in AIRailTypeList()) {
			AIRail.SetCurrentRailType(rails);
			depots.extend(Place(2, function(tile) { return AIRail.BuildRailDepot(tile, tile + 1); }));
		}
		return depots;
	}

	function RoadDepots() {
		local depots = [];
		foreach (road, _ in AIRoadTypeList(AIRoad.ROADTRAMTYPES_ROAD | AIRoad.ROADTRAMTYPES_TRAM)) {
			AIRoad.SetCurrentRoadType(road);
			depots.extend(Place(2, function(tile) { return AIRoad.BuildRoadDepot(tile, tile + 1); }));
		}
		return depots;
	}

	function ShipDepots() {
		return Place(3, function(tile) {
			return AIMarine.BuildCanal(tile) && AIMarine.BuildCanal(tile + 1) && AIMarine.BuildWaterDepot(tile, tile + 2);
		});
	}

	// The newest engines come first, since those of NewGRFs have the highest numbers.
	function Collect(kind, depots) {
		local engines = AIEngineList(kind), place = 0, train = null;
		engines.Sort(AIList.SORT_BY_ITEM, false);
		local step = engines.Count() / MOST_OF_A_KIND + 1;
		foreach (engine, _ in engines) if (place++ % step == 0) foreach (depot in depots) {
			local vehicle = AIVehicle.BuildVehicle(depot, engine);
			if (!AIVehicle.IsValidVehicle(vehicle)) continue;
			foreach (cargo, _ in AICargoList()) {
				if (cargo % 3 == engine % 3 && AIEngine.CanRefitCargo(engine, cargo) && AIVehicle.RefitVehicle(vehicle, cargo)) break;
			}
			if (!AIEngine.IsWagon(engine)) train = vehicle;
			else if (train != null) AIVehicle.MoveWagon(vehicle, 0, train, 0);
			break;
		}
	}
}
