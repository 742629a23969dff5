class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		foreach (is_modified in [1, 0]) {
			GSGameSettings.SetValue("station.modified_catchment", is_modified);
			local radii = "catchments";
			for (local bit = 0; bit < 10; bit++) radii += " " + GSStation.GetCoverageRadius(1 << bit);
			GSLog.Info(radii);
		}
		local mode = GSCompanyMode(0);
		GSLog.Info("road vehicles " + GSEngineList(GSVehicle.VT_ROAD).Count());
		GSLog.Info("road types " + GSRoadTypeList(GSRoad.ROADTRAMTYPES_ROAD).Count() + " " + GSRoad.GetName(0));
		GSLog.Info("road costs " + GSRoad.GetBuildCost(0, GSRoad.BT_ROAD));
		GSLog.Info("rail types " + GSRailTypeList().Count());
		while (true) Sleep(1000);
	}
}
