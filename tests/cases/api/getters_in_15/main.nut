function Run() {
	GSRoad.SetCurrentRoadType(GSRoad.ROADTYPE_ROAD);
	for (local tile = 0; tile < GSMap.GetMapSize(); tile++) {
		if (!GSTile.IsStationTile(tile)) continue;
		local station = GSStation.GetStationID(tile);
		if (!GSRoad.IsRoadStationTile(tile) && GSBaseStation.GetLocation(station) != tile) continue;
		print("tile " + tile + ": owner " + GSStation.GetOwner(station) + ", road " + GSRoad.HasRoadType(tile, GSRoad.ROADTYPE_ROAD) +
			", ends " + GSRoad.GetRoadStationFrontTile(tile) + " " + GSRoad.GetDriveThroughBackTile(tile) +
			", flags " + GSOrder.AreOrderFlagsValid(tile, 32) + " " + GSOrder.AreOrderFlagsValid(tile, 96));
	}
	foreach (town, _ in GSTownList()) foreach (cargo in [0, 2]) {
		print("town " + town + ": " + GSTown.GetLastMonthSupplied(town, cargo) + " of " + GSTown.GetLastMonthProduction(town, cargo) +
			" is " + GSTown.GetLastMonthTransportedPercentage(town, cargo) + "%");
	}
	print("done");
}

class Main extends GSController {
	function Start() {
		::Run();
		while (true) Sleep(100000);
	}
}
