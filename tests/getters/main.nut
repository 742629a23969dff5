require("ask.nut");
require("economy.nut");
require("boards.nut");
require("newgrfs.nut");

root <- this;

class Main extends GSController {
	cargoes = null;
	engines = null;
	places = null;
	stations = null;
	vehicles = null;

	function Save() { return {}; }

	function Start() {
		if (!GSGame.IsPaused()) GSGame.Pause();
		cargoes = UpTo(12, [GSCargoList()]);
		engines = UpTo(256, [GSEngineList(0), GSEngineList(1), GSEngineList(2), GSEngineList(3)]);
		::industry_types <- UpTo(37, [GSIndustryTypeList()]);
		::more_ways <- GSNewGRFList().IsEmpty() ? 0 : 12;
		stations = Items(GSStationList(GSStation.STATION_ANY), Items(GSWaypointList(GSWaypoint.WAYPOINT_ANY), [999]));
		vehicles = Items(GSVehicleList(), [99999]);
		local tiles = Sample();

		::Report <- function(line, sum) { GSLog.Info(line); };
		Land(tiles);
		Ways(tiles);
		Cargoes(cargoes);
		TownsAndIndustries(cargoes, tiles);
		NewGrfs(cargoes);
		FillBoards();
		Game();
		Everything();
		Groups();
		{
			local mode = GSCompanyMode(0);
			GSLog.Info("As company 0:");
			Groups();
		}
		// The rest is seen through the eyes of the owner, of a rival if there is one, and of nobody.
		foreach (company in [0, 1, 9]) {
			local mode = GSCompanyMode(company);
			local sums = { total = 0, count = 0 };
			::Report <- function(line, sum):(sums) {
				sums.total = sums.total * 31 + sum;
				sums.count++;
			};
			if (GSController.GetSetting("each")) GSLog.Info("As company " + company + ":");
			Everything();
			Groups();
			GSLog.Info("As company " + company + ", " + sums.count + " methods: #" + sums.total % 1000003);
		}
		GSLog.Info("done");
		while (true) Sleep(100000);
	}

	// All that a company has built, and a share of the rest. `places` is a few of the former.
	function Sample() {
		local all = GSTileList();
		all.AddRectangle(GSMap.GetTileIndex(1, 1), GSMap.GetMapSize() - GSMap.GetMapSizeX() - 2);
		all.Valuate(GSTile.GetOwner);
		all.RemoveValue(GSCompany.COMPANY_INVALID);
		local tiles = Items(all, [-1, GSMap.GetMapSize()]);
		for (local tile = 0; tile < GSMap.GetMapSize(); tile += 13) tiles.push(tile);
		places = Items(GSDepotList(GSTile.TRANSPORT_AIR), [-1, 0]);
		foreach (kind in Range(0, 2)) places.extend(Items(GSDepotList(kind)));
		// The game crashes when asked for the hangars of a waypoint.
		foreach (station in Items(GSStationList(GSStation.STATION_ANY))) places.push(GSBaseStation.GetLocation(station));
		return tiles;
	}

	function Land(tiles) {
		local few = [-1, 0, 300, 777, GSMap.GetMapSize() / 2 + 9];
		Ask("GSMap", ["GetMapSize", "GetMapSizeX", "GetMapSizeY"]);
		Ask("GSMap", ["IsValidTile", "GetTileX", "GetTileY", "DistanceFromEdge"], tiles);
		Ask("GSMap", ["DistanceManhattan", "DistanceMax", "DistanceSquare"], few, few);
		Ask("GSMap", ["GetTileIndex"], [-1, 5, 9999], [-2, 7, 1 << 30]);
		Ask("GSTile", ["GetDistanceManhattanToTile", "GetDistanceSquareToTile"], few, few);
		Ask("GSTile", ["IsBuildable", "IsSeaTile", "IsRiverTile", "IsWaterTile", "IsCoastTile", "IsStationTile",
			"HasTreeOnTile", "IsFarmTile", "IsRockTile", "IsRoughTile", "IsSnowTile", "IsDesertTile", "GetTerrainType",
			"IsHouseTile", "GetSlope", "GetMinHeight", "GetMaxHeight", "GetOwner"], tiles);
		Ask("GSTile", ["GetCornerHeight", "HasTransportType"], tiles, Range(0, 3));
		Ask("GSTile", ["GetCornerHeight"], few, [4, 255]);
		Ask("GSTile", ["IsBuildableRectangle"], few, [-1, 0, 1, 3, 9999], [0, 2]);
		Ask("GSTile", ["IsSteepSlope", "IsHalftileSlope", "GetComplementSlope"], Range(0, 255));
		Ask("GSTile", ["GetBuildCost"], Range(0, 9));
	}

	function Ways(tiles) {
		Ask("GSRoad", ["IsRoadTile", "IsRoadStationTile"], places);
		Ask("GSRoad", ["GetCurrentRoadType"]);
		Ask("GSRail", ["GetCurrentRailType"]);
		GSRoad.SetCurrentRoadType(GSRoad.ROADTYPE_ROAD);
		GSRoad.SetCurrentRoadType(7);
		GSRail.SetCurrentRailType(2);
		Ask("GSRoad", ["IsRoadTile", "IsRoadDepotTile", "IsRoadStationTile", "IsDriveThroughRoadStationTile",
			"GetRoadDepotFrontTile"], tiles);
		Ask("GSRoad", ["GetRoadStationFrontTile", "GetDriveThroughBackTile"], tiles);
		Ask("GSRoad", ["HasRoadType"], tiles, [0, 1]);
		Ask("GSRail", ["GetRailType"], tiles);
		local steps = [1, -1, GSMap.GetMapSizeX(), -GSMap.GetMapSizeX()];
		Ask("GSRoad", ["AreRoadTilesConnected"], tiles, steps);
		Ask("GSMarine", ["AreWaterTilesConnected"], tiles, steps);
		Ask("GSRail", ["GetSignalType"], tiles, steps);
		Ask("GSRail", ["AreTilesConnected"], tiles, steps, steps.slice(0, 3));
		Ask("GSRoad", ["CanBuildConnectedRoadPartsHere"], Every(5, tiles), steps, steps);
		local roads = [[], [2], [steps[0], steps[2]], [steps[3], steps[1]], steps.slice(0, 2), steps.slice(2), steps];
		foreach (step in steps) roads.push([step]);
		// The game crashes on a steep slope that no ground can have.
		Ask("GSRoad", ["CanBuildConnectedRoadParts"], [23, 27, 29, 30], roads, steps, steps);
		Ask("GSRoad", ["CanBuildConnectedRoadParts"], Range(0, 15), roads, steps, steps);
		Ask("GSObjectType", ["IsValidObjectType", "GetName", "GetViews"], Range(-1, UpTo(6, [GSObjectTypeList()]).top()));
		Ask("GSObjectType", ["ResolveNewGRFID"], [0, 7], [-1, 0, 1, 64000]);
		Ask(null, ["GSObjectTypeList"]);
		Ask("GSRoad", ["GetNeighbourRoadCount"], tiles);
		Ask("GSAirport", ["GetNearestTown", "GetNoiseLevelIncrease"], places, Range(0, 9));
		Ask("GSOrder", ["AreOrderFlagsValid"], places.slice(0, min(12, places.len())), Range(0, 520));
		Ask("GSOrder", ["AreOrderFlagsValid"], tiles, [0, 64]);
		Ask("GSOrder", ["IsValidConditionalOrder"], Range(0, 7), Range(0, 7));
		Ask("GSOrder", ["GetOrderDistance"], [0, 3], places, places.slice(0, min(5, places.len())));
		Ask("GSRail", ["IsRailTile", "IsLevelCrossingTile", "IsRailDepotTile", "IsRailStationTile", "IsRailWaypointTile",
			"GetRailTracks", "GetRailStationDirection", "GetRailDepotFrontTile"], tiles);
		Ask("GSMarine", ["IsWaterDepotTile", "IsDockTile", "IsBuoyTile", "IsLockTile", "IsCanalTile"], tiles);
		Ask("GSMarine", ["GetBuildCost"], Range(0, 5));
		Ask("GSBridge", ["IsBridgeTile", "GetBridgeID", "GetBridgeType", "GetOtherBridgeEnd"], tiles);
		Ask("GSTunnel", ["IsTunnelTile", "GetOtherTunnelEnd"], tiles);
		Ask("GSAirport", ["IsHangarTile", "IsAirportTile"], tiles);
		Ask("GSStation", ["GetStationID"], tiles);
		Ask("GSWaypoint", ["GetWaypointID"], tiles);
		Ask("GSBridge", ["IsValidBridge", "GetMaxSpeed", "GetMinLength", "GetMaxLength"], Range(0, 13));
		Ask("GSBridge", ["GetName"], Range(0, 13), Range(0, 3));
		Ask("GSBridge", ["GetPrice"], Range(0, 13), [-1, 1, 2, 3, 4, 5, 6, 9, 64]);
		Ask(null, ["GSBridgeList"]);
		Ask(null, ["GSBridgeList_Length"], Range(1, 13));
		Ask("GSRoad", ["GetRoadVehicleTypeForCargo"], cargoes);
		Ask("GSAirport", ["IsValidAirportType", "IsAirportInformationAvailable", "GetPrice", "GetAirportWidth",
			"GetAirportHeight", "GetAirportCoverageRadius", "GetMaintenanceCostFactor", "GetMonthlyMaintenanceCost",
			"GetAirportNumHelipads"], Range(0, 10 + more_ways));
		Ask("GSStation", ["GetCoverageRadius"], Range(0, 32));
		Ask("GSGameSettings", ["IsDisabledVehicleType"], Range(0, 4));
		Ask("GSClient", ["ResolveClientID", "GetName", "GetCompany", "GetJoinDate"], [0, 1]);
		Ask("GSNewGRF", ["IsLoaded", "GetVersion", "GetName"], [1]);
		Ask(null, ["GSClientList", "GSNewGRFList"]);
		Ask(null, ["GSClientList_Company"], [0]);
	}

	// What depends on who asks.
	function Everything() {
		Companies();
		Networks();
		Stations();
		Vehicles();
		Engines();
		Refits();
		Dealings();
		Boards();
	}

	function Companies() {
		local companies = [-1, 0, 1, 2, GSCompany.COMPANY_SELF];
		Ask("GSCompany", ["ResolveCompanyID", "IsMine", "GetName", "GetPresidentName", "GetPresidentGender",
			"GetCompanyHQ", "GetAutoRenewStatus", "GetAutoRenewMonths", "GetAutoRenewMoney"], companies);
		Ask("GSCompany", ["GetBankBalance"], companies);
		Ask("GSCompany", ["GetLoanAmount", "GetMaxLoanAmount", "GetLoanInterval"]);
		Ask("GSCompany", ["GetPrimaryLiveryColour", "GetSecondaryLiveryColour"], Range(0, 23));
		Ask("GSCompany", ["GetQuarterlyIncome", "GetQuarterlyExpenses", "GetQuarterlyCargoDelivered",
			"GetQuarterlyPerformanceRating", "GetQuarterlyCompanyValue"], [0, 2], Range(-1, 25));
		Ask("GSInfrastructure", ["GetRailPieceCount", "GetRoadPieceCount", "GetInfrastructurePieceCount",
			"GetMonthlyRailCosts", "GetMonthlyRoadCosts", "GetMonthlyInfrastructureCosts"], [0, 1, 2], Range(0, 6 + more_ways));
	}

	function Networks() {
		local types = Range(0, 4 + more_ways);
		local rails = clone types;
		rails.extend([64, 255]);
		Ask("GSRoad", ["GetCurrentRoadType"]);
		Ask("GSRail", ["GetCurrentRailType"]);
		Ask("GSRoad", ["IsRoadTypeAvailable", "GetName", "GetMaxSpeed", "GetMaintenanceCostFactor", "GetRoadTramType"], types);
		Ask("GSRoad", ["RoadVehCanRunOnRoad", "RoadVehHasPowerOnRoad", "GetBuildCost"], types, types);
		Ask("GSRail", ["IsRailTypeAvailable", "GetMaxSpeed", "GetMaintenanceCostFactor"], rails);
		Ask("GSRail", ["GetName"], types);
		Ask("GSRail", ["TrainCanRunOnRail", "TrainHasPowerOnRail", "GetBuildCost"], types, Range(0, 5 + more_ways));
		Ask(null, ["GSRailTypeList"]);
		Ask(null, ["GSRoadTypeList", "GSDepotList"], types);
		Ask("GSTile", ["IsBuildable"], places);
		Ask("GSAirport", ["GetAirportType", "GetNumHangars", "GetHangarOfAirport"], places);
	}

	function Stations() {
		local kinds = [1, 2, 4, 8, 16, 17, 31];
		Ask("GSBaseStation", ["IsValidBaseStation", "GetName", "GetLocation", "GetConstructionDate", "GetOwner"], stations);
		Ask("GSStation", ["IsValidStation", "GetNearestTown", "GetStationCoverageRadius", "IsAirportClosed"], stations);
		Ask("GSStation", ["GetOwner"], stations);
		Ask("GSStation", ["HasStationType", "HasRoadType"], stations, [0, 1, 2, 4, 8, 16, 31]);
		Ask("GSStation", ["GetDistanceManhattanToTile", "GetDistanceSquareToTile"], stations, [0, 777]);
		Ask("GSStation", ["IsWithinTownInfluence"], stations, Range(0, 3));
		Ask("GSStation", ["HasCargoRating"], stations, cargoes);
		Ask("GSWaypoint", ["IsValidWaypoint"], stations);
		Ask("GSWaypoint", ["HasWaypointType"], stations, kinds);
		Ask(null, ["GSStationList", "GSWaypointList"], kinds);
		Ask(null, ["GSTileList_StationType"], stations, kinds);
		Ask(null, ["GSTileList_StationCoverage", "GSCargoList_StationAccepting", "GSVehicleList_Station",
			"GSVehicleList_Waypoint"], stations);
		local others = [0, 1, 2, 999, GSStation.STATION_INVALID];
		Ask("GSStation", ["GetCargoRating", "GetCargoWaiting", "GetCargoPlanned"], stations, cargoes);
		Ask("GSStation", ["GetCargoWaitingFrom", "GetCargoWaitingVia", "GetCargoPlannedFrom", "GetCargoPlannedVia"], stations, others, [0]);
		Ask("GSStation", ["GetCargoWaitingFromVia", "GetCargoPlannedFromVia"], stations, others, others, [0]);
		foreach (list in ["GSStationList_CargoWaiting", "GSStationList_CargoPlanned"]) {
			Ask(null, [list + "ByFrom", list + "ByVia"], stations, [0, 2]);
			Ask(null, [list + "ViaByFrom", list + "FromByVia"], stations, [0], others);
			Ask(null, [list], Range(0, 3), stations, [0], [1]);
		}
		Ask(null, ["GSStationList_Cargo"], [0, 1], Range(0, 3), stations, [0], [1]);
	}

	function Vehicles() {
		local positions = Range(-1, 7);
		Ask("GSVehicle", ["IsValidVehicle", "IsPrimaryVehicle", "GetName", "GetOwner", "GetNumWagons", "GetEngineType",
			"GetUnitNumber", "GetMaxAge", "GetRunningCost", "GetProfitLastYear", "GetVehicleType", "GetRoadType",
			"GetLength", "GetGroupID", "IsArticulated", "HasSharedOrders", "GetMaximumOrderDistance"], vehicles);
		Ask("GSVehicle", ["GetWagonEngineType"], vehicles, [-1, 1, 2]);
		Ask("GSVehicle", ["GetCapacity"], vehicles, [0, 1, 2, 12]);
		Ask("GSOrder", ["GetOrderCount"], vehicles);
		Ask(null, ["GSVehicleList"]);
		Ask(null, ["GSVehicleList_SharedOrders", "GSStationList_Vehicle", "GSWaypointList_Vehicle"], vehicles);
		Ask(null, ["GSVehicleList_Depot"], places);
		Ask("GSVehicle", ["GetLocation", "GetAge", "GetAgeLeft", "GetCurrentSpeed", "GetState", "GetProfitThisYear",
			"GetCurrentValue", "IsInDepot", "IsStoppedInDepot", "GetReliability"], vehicles);
		Ask("GSVehicle", ["GetWagonAge", "GetCargoLoad"], vehicles, Range(0, 3));
		Ask("GSOrder", ["IsCurrentOrderPartOfOrderList"], vehicles);
		positions.push(GSOrder.ORDER_CURRENT);
		Ask("GSOrder", ["IsValidVehicleOrder", "IsGotoStationOrder", "IsGotoDepotOrder", "IsGotoWaypointOrder",
			"IsConditionalOrder", "IsVoidOrder", "IsRefitOrder", "ResolveOrderPosition", "GetOrderDestination",
			"GetOrderFlags", "GetOrderJumpTo", "GetOrderCondition", "GetOrderCompareFunction", "GetOrderCompareValue",
			"GetStopLocation"], vehicles, positions);
		// The game crashes on the current order of a vehicle that has none.
		Ask("GSOrder", ["GetOrderRefit"], vehicles, Range(0, 7));
	}

	function Engines() {
		Ask("GSEngine", ["IsValidEngine", "IsBuildable", "GetName", "GetCargoType", "GetCapacity", "GetReliability",
			"GetMaxSpeed", "GetPrice", "GetMaxAge", "GetRunningCost", "GetPower", "GetWeight", "GetMaxTractiveEffort",
			"GetDesignDate", "GetVehicleType", "IsWagon", "GetRoadType", "IsArticulated", "GetPlaneType",
			"GetMaximumOrderDistance"], engines);
		Ask("GSEngine", ["GetRailType", "GetAllRailTypes"], engines);
		Ask("GSEngine", ["CanRefitCargo"], engines, GSCompanyMode.IsDeity() ? cargoes : [0]);
		Ask("GSEngine", ["CanPullCargo", "CanRunOnRail", "HasPowerOnRail", "CanRunOnRoad", "HasPowerOnRoad"], engines, Range(0, 2 + more_ways / 2));
		Ask(null, ["GSEngineList"], Range(0, 3));
	}

	function Refits() {
		Ask("GSVehicle", ["GetRefitCapacity"], vehicles, cargoes);
		// Some depots of each kind, and a tile that is none.
		local depots = [0];
		foreach (kind in Range(0, 3)) depots.extend(Every(more_ways ? 2 : 40, Items(GSDepotList(kind))));
		Ask("GSVehicle", ["GetBuildWithRefitCapacity"], depots, engines.slice(0, -1), [0, 1, 2, 5, 10]);
	}

	function Groups() {
		local groups = Items(GSGroupList(), [0, 99, GSGroup.GROUP_ALL, GSGroup.GROUP_DEFAULT]);
		Ask(null, ["GSGroupList"]);
		Ask("GSGroup", ["IsValidGroup", "GetVehicleType", "GetName", "GetParent", "GetAutoReplaceProtection",
			"GetPrimaryColour", "GetSecondaryColour", "GetProfitLastYear", "GetProfitThisYear", "GetCurrentUsage"], groups);
		Ask("GSGroup", ["HasWagonRemoval"]);
		Ask("GSGroup", ["GetNumVehicles"], groups, Range(0, 4));
		Ask("GSGroup", ["GetNumEngines", "GetEngineReplacement"], groups, Range(0, 130));
		Ask(null, ["GSVehicleList_Group"], groups);
		Ask(null, ["GSVehicleList_DefaultGroup"], Range(0, 4));
	}
}
