class Main extends GSController {
	tick = 0;
	costs = null;

	function Save() { return {}; }

	// Logs how a command ended, how long it took, what it cost and what events it caused.
	function Did(what, result, after = "") {
		local line = what + ": " + result + " " + GSError.GetLastErrorString() + ", " + (GetTick() - tick) + " ticks";
		if (costs.GetCosts() != 0) line += ", costs " + costs.GetCosts();
		while (GSEventController.IsEventWaiting()) line += ", event " + GSEventController.GetNextEvent().GetEventType();
		GSLog.Info(line + (after == "" ? "" : " -> " + after));
		costs.ResetCosts();
		tick = GetTick();
	}

	function Start() {
		GSGame.Pause();
		GSGameSettings.SetValue("construction.command_pause_level", 3);
		GSCompany.ChangeBankBalance(0, 900000000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID);
		costs = GSAccounting();
		tick = GetTick();
		Names();
		Growth();
		Industries();
		Refusals();
		Actions();
		Building();
		GSLog.Info("done");
		while (true) Sleep(1000);
	}

	function Names() {
		local longest = "1234567890123456789012345678901";
		foreach (name in ["Alpha", "Alpha", "Renamed", GSTown.GetName(2), longest, longest + "2", "", "Beta", null]) {
			Did("name " + (name == null ? "null" : name), GSTown.SetName(0, name), GSTown.GetName(0));
		}
		Did("text", GSTown.SetText(0, "hello"));
		Did("no text", GSTown.SetText(0, null));
		Did("text of no town", GSTown.SetText(999, "hello"));
		foreach (change in [0, 150, 5000, 1, -1799, -1, -400, -1]) {
			Did("rating " + change, GSTown.ChangeRating(0, 0, change), GSTown.GetDetailedRating(0, 0) + " " + GSTown.GetRating(0, 0));
		}
		Did("rating of nobody", GSTown.ChangeRating(0, 7, 10));
	}

	function Growth() {
		foreach (days in [1, 0, -5, 10, 880, 881, GSTown.TOWN_GROWTH_NONE, 70000, GSTown.TOWN_GROWTH_NORMAL]) {
			Did("rate " + days, GSTown.SetGrowthRate(2, days), GSTown.GetGrowthRate(2));
		}
		for (local effect = -1; effect < 7; effect++) {
			Did("goal " + effect, GSTown.SetCargoGoal(4, effect, 50), GSTown.GetCargoGoal(4, effect));
		}
		foreach (amount in [-1, 0x7FFFFFFF, 0xFFFFFFFD, 0xFFFFFFFE, 0xFFFFFFFF, 0x1FFFFFFFF]) {
			Did("goal of " + amount, GSTown.SetCargoGoal(4, GSCargo.TE_MAIL, amount), GSTown.GetCargoGoal(4, GSCargo.TE_MAIL));
		}
		local houses = GSTown.GetHouseCount(5);
		foreach (steps in [0, -1, 30]) {
			Did("expand " + steps, GSTown.ExpandTown(5, steps), (GSTown.GetHouseCount(5) > houses) + " " +
				GSTown.GetPopulation(5) + " " + GSTown.GetLastMonthProduction(5, 0) + " " + GSTown.GetLastMonthProduction(5, 2));
		}
	}

	function Industries() {
		foreach (cargo in [40, GSCargo.CT_INVALID]) {
			Did("industries of cargo " + cargo, GSIndustryList_CargoProducing(cargo).Count(), GSIndustryList_CargoAccepting(cargo).Count());
		}
		Did("industry text", GSIndustry.SetText(0, "hello"));
		Did("text of no industry", GSIndustry.SetText(999, "hello"));
		foreach (flags in [3, 255, 256, -2]) Did("flags " + flags, GSIndustry.SetControlFlags(0, flags), GSIndustry.GetControlFlags(0));
		Did("flags of no industry", GSIndustry.SetControlFlags(999, 1));
		foreach (level in [3, 4, 128, 129, 272]) {
			Did("level " + level, GSIndustry.SetProductionLevel(1, level, true, "news"),
				GSIndustry.GetProductionLevel(1) + " " + GSIndustry.GetControlFlags(1));
		}
		foreach (company in [0, 7, 0, GSCompany.COMPANY_SELF, 0, GSCompany.COMPANY_INVALID]) {
			Did("supplier " + company, GSIndustry.SetExclusiveSupplier(3, company), GSIndustry.GetExclusiveSupplier(3));
			Did("consumer " + company, GSIndustry.SetExclusiveConsumer(3, company), GSIndustry.GetExclusiveConsumer(3));
		}
	}

	function Everything(label) {
		Did(label + " name", GSTown.SetName(6, "Gamma"), GSTown.GetName(6));
		Did(label + " text", GSTown.SetText(6, "hello"));
		Did(label + " goal", GSTown.SetCargoGoal(6, GSCargo.TE_MAIL, 9), GSTown.GetCargoGoal(6, GSCargo.TE_MAIL));
		Did(label + " rate", GSTown.SetGrowthRate(6, 9), GSTown.GetGrowthRate(6));
		Did(label + " expand", GSTown.ExpandTown(6, 9), GSTown.GetHouseCount(6));
		Did(label + " rating", GSTown.ChangeRating(6, 0, 9), GSTown.GetDetailedRating(6, 0));
		Did(label + " industry text", GSIndustry.SetText(4, "hello"));
		Did(label + " flags", GSIndustry.SetControlFlags(4, 1), GSIndustry.GetControlFlags(4));
		Did(label + " level", GSIndustry.SetProductionLevel(4, 9, false, null), GSIndustry.GetProductionLevel(4));
		Did(label + " supplier", GSIndustry.SetExclusiveSupplier(4, 0), GSIndustry.GetExclusiveSupplier(4));
		Did(label + " consumer", GSIndustry.SetExclusiveConsumer(4, 0), GSIndustry.GetExclusiveConsumer(4));
		Did(label + " prospect", GSIndustryType.ProspectIndustry(0), GSIndustry.GetIndustryCount());
	}

	function Refusals() {
		{ local mode = GSTestMode(); Everything("test"); }
		{ local mode = GSCompanyMode(0); Everything("company"); }
		{ local mode = GSCompanyMode(7); Everything("no company"); }
	}

	function Actions() {
		Did("action of the deity", GSTown.PerformTownAction(7, 0));
		local mode = GSCompanyMode(0);
		foreach (action in [0, 1, 2, 3, 3, 4, 4, 5, 6, 6, 8]) {
			Did("action " + action, GSTown.PerformTownAction(7, action), GSTown.GetRoadReworkDuration(7) + " " +
				GSTown.HasStatue(7) + " " + GSTown.GetHouseCount(7) + " " + GSTown.GetFundBuildingsDuration(7) + " " +
				GSTown.GetGrowthRate(7) + " " + GSTown.GetExclusiveRightsCompany(7) + " " + GSTown.GetExclusiveRightsDuration(7));
		}
		// A bribe either works or is found out.
		Did("bribe", GSTown.PerformTownAction(7, 7), GSTown.GetDetailedRating(7, 0) == 700 || GSTown.GetDetailedRating(7, 0) == -50);
	}

	function Site(attempt) {
		local mode = GSTestMode(), tile = 0;
		while (!attempt(tile)) tile += 7;
		costs.ResetCosts();
		tick = GetTick();
		return tile;
	}

	function Building() {
		local next = GSIndustry.GetIndustryCount();
		local tile = Site(function(tile) { return GSIndustryType.BuildIndustry(18, tile); });
		Did("build off the map", GSIndustryType.BuildIndustry(18, -1));
		Did("build no type", GSIndustryType.BuildIndustry(30, tile));
		{
			local mode = GSCompanyMode(0);
			Did("build", GSIndustryType.BuildIndustry(18, tile), GSIndustry.GetName(next) + " " + GSIndustry.GetLocation(next) +
				" " + GSIndustry.GetConstructionDate(next) + " " + GSIndustry.GetLastMonthProduction(next, 8) + " " +
				GSIndustry.GetIndustryID(tile));
		}
		Did("build again", GSIndustryType.BuildIndustry(18, tile));
		Did("prospect", GSIndustryType.ProspectIndustry(1), GSIndustry.GetIndustryType(next + 1));

		next = GSTown.GetTownCount();
		tile = Site(function(tile) { return GSTown.FoundTown(tile, 0, false, 0, "Delta"); });
		Did("found too large", GSTown.FoundTown(tile, 3, false, 0, null));
		Did("found no layout", GSTown.FoundTown(tile, 0, false, 5, null));
		Did("found taken name", GSTown.FoundTown(tile, 0, false, 0, "Renamed"));
		local mode = GSCompanyMode(0);
		Did("found large", GSTown.FoundTown(tile, 2, false, 0, null));
		Did("found", GSTown.FoundTown(tile, 1, true, GSTown.ROAD_LAYOUT_RANDOM, "Delta"), GSTown.GetName(next) + " " +
			GSTown.GetLocation(next) + " " + GSTown.IsCity(next) + " " + GSTown.GetRoadLayout(next) + " " +
			(GSTown.GetPopulation(next) > 0) + " " + GSTown.GetDetailedRating(next, 0) + " " + GSTile.GetClosestTown(tile));
		Did("found again", GSTown.FoundTown(tile, 0, false, 0, null));
	}
}
