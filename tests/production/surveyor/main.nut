// The game's objection to a site is that of the layout it tries last, which chance picks.
class Main extends GSController {
	function Save() { return {}; }

	function Labels(cargoes) {
		local text = "";
		foreach (cargo, _ in cargoes) text += " " + GSCargo.GetCargoLabel(cargo);
		return text;
	}

	function Survey(type) {
		local mode = GSTestMode(), sites = 0, sum = 0, worded = 0;
		for (local tile = type % 7; tile < GSMap.GetMapSize(); tile += 7) {
			if (GSIndustryType.BuildIndustry(type, tile)) {
				sites++;
				sum += tile;
			} else if (GSError.GetLastError() == GSError.ERR_NEWGRF_SUPPLIED_ERROR) {
				worded++;
			}
		}
		return sites + " sites, " + sum + ", refusals in its own words: " + (worded > 0);
	}

	function Start() {
		GSGame.Pause();
		foreach (type, _ in GSIndustryTypeList()) {
			local facts = type + " " + GSIndustryType.GetName(type);
			foreach (getter in ["IsRawIndustry", "IsProcessingIndustry", "ProductionCanIncrease", "GetConstructionCost",
					"CanBuildIndustry", "CanProspectIndustry", "IsBuiltOnWater", "HasDock"]) {
				facts += " " + GSIndustryType[getter](type);
			}
			GSLog.Info(facts + Labels(GSIndustryType.GetAcceptedCargo(type)) + " >" + Labels(GSIndustryType.GetProducedCargo(type)));
			GSLog.Info("  deity: " + Survey(type));
			local company = GSCompanyMode(0);
			GSLog.Info("  company: " + Survey(type));
		}
		foreach (industry, _ in GSIndustryList()) {
			local at = GSIndustry.GetLocation(industry), facts = GSIndustry.GetName(industry) + " " + GSIndustry.GetDockLocation(industry);
			foreach (cargo, _ in GSCargoList()) {
				local eighths = GSTile.GetCargoAcceptance(at, cargo, 4, 4, 0), state = GSIndustry.IsCargoAccepted(industry, cargo);
				if (eighths + state > 0) facts += " " + GSCargo.GetCargoLabel(cargo) + ":" + state + ":" + eighths;
			}
			GSLog.Info(facts);
		}
		GSLog.Info("done");
		while (true) Sleep(1000);
	}
}
