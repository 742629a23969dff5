class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		GSGameSettings.SetValue("economy.station_noise_level", 1);
		GSGameSettings.SetValue("station.modified_catchment", 0);
		for (local kind = 0; kind < 9; kind++) {
			local line = "airport " + kind + " reaches " + GSAirport.GetAirportCoverageRadius(kind) + ", noise";
			for (local tile = 130; tile < GSMap.GetMapSize(); tile += 601) {
				line += " " + GSAirport.GetNoiseLevelIncrease(tile, kind) + "@" + GSAirport.GetNearestTown(tile, kind);
			}
			GSLog.Info(line);
		}
		foreach (id, _ in GSStationList(GSStation.STATION_ANY)) {
			GSLog.Info(GSStation.GetName(id) + " " + GSStation.GetStationCoverageRadius(id) + " " + GSTileList_StationCoverage(id).Count());
		}
		while (true) Sleep(100000);
	}
}
