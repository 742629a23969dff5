class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		// A frozen economy without openings or growth leaves nothing to chance.
		GSGameSettings.SetValue("economy.type", 2);
		GSGameSettings.SetValue("difficulty.industry_density", 0);
		GSGameSettings.SetValue("economy.town_growth_rate", 2);
		foreach (town, _ in GSTownList()) GSTown.SetGrowthRate(town, GSTown.TOWN_GROWTH_NONE);
		foreach (town, _ in GSTownList()) GSTown.ChangeRating(town, 0, -100 * town);
		for (local month = 0; month < 24; month++) {
			if (month == 6) foreach (id, _ in GSIndustryList()) GSIndustry.SetProductionLevel(id, 4 + 9 * id, false, null);
			local start = GSDate.GetMonth(GSDate.GetCurrentDate());
			while (GSDate.GetMonth(GSDate.GetCurrentDate()) == start) Sleep(74);
			Report();
		}
		while (true) Sleep(1000);
	}

	function Report() {
		local line = GSDate.GetCurrentDate() + " output";
		foreach (id, _ in GSIndustryList()) {
			foreach (cargo, _ in GSCargoList_IndustryProducing(id)) line += " " + GSIndustry.GetLastMonthProduction(id, cargo);
		}
		line += " years";
		foreach (id, _ in GSIndustryList()) line += " " + GSIndustry.GetLastProductionYear(id) % 100;
		GSLog.Info(line + " docks " + GSIndustryList(function(id) { return GSIndustry.GetDockLocation(id) > 0; }).Count());
		line = "  towns";
		foreach (town, _ in GSTownList()) line += " " + GSTown.GetPopulation(town) + "/" + GSTown.GetDetailedRating(town, 0);
		GSLog.Info(line);
	}
}
