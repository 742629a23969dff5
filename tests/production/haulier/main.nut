// Logs `feeds INDUSTRY CARGOES` once its lorries run. A copy gets the name of the industry's type in wanted.nut.
require("wanted.nut");

const LORRIES = 4;
const REACH = 3;

class Main extends AIController {
	is_done = false;

	function Save() { return {}; }
	function Load(version, data) { is_done = true; }

	function Neighbours(tile) {
		local row = AIMap.GetMapSizeX();
		return [tile + 1, tile - 1, tile + row, tile - row];
	}

	function IsLevel(tile) { return AIMap.IsValidTile(tile) && AITile.GetSlope(tile) == AITile.SLOPE_FLAT; }
	function IsFree(tile) { return IsLevel(tile) && AITile.IsBuildable(tile) && !AIRoad.IsRoadTile(tile); }

	// The shortest way between two sets of tiles, from its end to its start.
	function FindWay(starts, ends) {
		local before = {}, queue = [];
		foreach (tile, _ in starts) {
			if (!IsFree(tile)) continue;
			before[tile] <- null;
			queue.append(tile);
		}
		for (local next = 0; next < queue.len(); next++) {
			local tile = queue[next];
			if (ends.HasItem(tile) && IsFree(tile) && before[tile] != null) {
				local way = [];
				for (; tile != null; tile = before[tile]) way.append(tile);
				return way;
			}
			foreach (other in Neighbours(tile)) {
				if (other in before || !IsLevel(other)) continue;
				if (!AITile.IsBuildable(other) && !AIRoad.IsRoadTile(other)) continue;
				before[other] <- tile;
				queue.append(other);
			}
		}
		return null;
	}

	function BuildDepot(way) {
		for (local step = 2; step < way.len() - 2; step++) {
			foreach (tile in Neighbours(way[step])) {
				if (IsFree(tile) && AIRoad.BuildRoadDepot(tile, way[step]) && AIRoad.BuildRoad(way[step], tile)) return tile;
			}
		}
		return null;
	}

	function Connect(source, target, cargo) {
		local engines = AIEngineList(AIVehicle.VT_ROAD), ends = AITileList_IndustryAccepting(target, REACH);
		engines.Valuate(AIEngine.CanRefitCargo, cargo);
		engines.KeepValue(1);
		ends.Valuate(AITile.GetCargoAcceptance, cargo, 1, 1, REACH);
		ends.KeepAboveValue(7);
		local way = engines.IsEmpty() ? null : FindWay(AITileList_IndustryProducing(source, REACH), ends);
		if (way == null || way.len() < 5) return false;
		local last = way.len() - 1;
		foreach (stop in [[0, 1], [last, last - 1]]) {
			if (!AIRoad.BuildRoadStation(way[stop[0]], way[stop[1]], AIRoad.ROADVEHTYPE_TRUCK, AIStation.STATION_NEW)) return false;
		}
		for (local step = 1; step <= last; step++) AIRoad.BuildRoad(way[step - 1], way[step]);
		local depot = BuildDepot(way);
		if (depot == null) return false;
		for (local lorries = 0; lorries < LORRIES; lorries++) {
			local lorry = AIVehicle.BuildVehicleWithRefit(depot, engines.Begin(), cargo);
			AIOrder.AppendOrder(lorry, way[last], AIOrder.OF_FULL_LOAD_ANY | AIOrder.OF_NON_STOP_INTERMEDIATE);
			AIOrder.AppendOrder(lorry, way[0], AIOrder.OF_NO_LOAD | AIOrder.OF_NON_STOP_INTERMEDIATE);
			if (!AIVehicle.StartStopVehicle(lorry)) return false;
		}
		return true;
	}

	// How many of an industry's cargoes now come from the nearest industries that make them.
	function Supply(target) {
		local supplied = 0;
		foreach (cargo, _ in AICargoList_IndustryAccepting(target)) {
			local sources = AIIndustryList_CargoProducing(cargo);
			sources.Valuate(AIIndustry.GetLastMonthProduction, cargo);
			sources.KeepAboveValue(0);
			sources.Valuate(AIIndustry.GetDistanceManhattanToTile, AIIndustry.GetLocation(target));
			sources.Sort(AIList.SORT_BY_VALUE, true);
			foreach (source, _ in sources) {
				if (!Connect(source, target, cargo)) continue;
				supplied++;
				break;
			}
		}
		return supplied;
	}

	function Start() {
		if (!is_done) {
			AICompany.SetLoanAmount(AICompany.GetMaxLoanAmount());
			AIRoad.SetCurrentRoadType(AIRoad.ROADTYPE_ROAD);
			foreach (industry, _ in AIIndustryList()) {
				if (AIIndustryType.GetName(AIIndustry.GetIndustryType(industry)) != WANTED) continue;
				local supplied = Supply(industry);
				if (supplied == 0) continue;
				AILog.Info("feeds " + industry + " " + supplied);
				break;
			}
		}
		while (true) Sleep(100000);
	}
}
