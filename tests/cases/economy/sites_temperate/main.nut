class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		GSGame.Pause();
		local mode = GSTestMode();
		foreach (type, _ in GSIndustryTypeList()) {
			// Which objection the game gives depends on a random layout, so only successes are compared.
			local sites = 0, sum = 0;
			for (local tile = type % 5; tile < GSMap.GetMapSize(); tile += 5) {
				if (!GSIndustryType.BuildIndustry(type, tile)) continue;
				sites++;
				sum += tile;
			}
			GSLog.Info(GSIndustryType.GetName(type) + ": " + sites + " sites, " + sum);
		}
		local answers = array(300, 0);
		for (local tile = 0; tile < GSMap.GetMapSize(); tile += 37) {
			GSTown.FoundTown(tile, GSTown.TOWN_SIZE_SMALL, false, GSTown.ROAD_LAYOUT_2x2, "Newtown");
			answers[GSError.GetLastError()] += tile;
		}
		foreach (error, sum in answers) if (sum > 0) GSLog.Info("founding, error " + error + ": " + sum);
		while (true) Sleep(1000);
	}
}
