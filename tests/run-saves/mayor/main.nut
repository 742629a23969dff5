// Changes towns, industries, companies and the land each month, at random.

// Returns in the first tick of that day of a month, so that a reload on another day shifts nothing.
function WaitFor(day) {
	local today = function() { return GSDate.GetDayOfMonth(GSDate.GetCurrentDate()); };
	while (today() != day - 1) GSController.Sleep(70);
	while (today() != day) GSController.Sleep(1);
}

function Pick(list) {
	local items = [];
	foreach (item, _ in list) items.push(item);
	return items.len() == 0 ? -1 : items[GSBase.RandRange(items.len())];
}

function AnyTile() {
	return GSMap.GetTileIndex(2 + GSBase.RandRange(GSMap.GetMapSizeX() - 8), 2 + GSBase.RandRange(GSMap.GetMapSizeY() - 8));
}

class Main extends GSController {
	month = 0;

	function Save() { return { month = month }; }
	function Load(version, data) { month = data.month; }

	function Start() {
		while (true) {
			WaitFor(10);
			print("month " + ++month);
			Towns(Pick(GSTownList()));
			Industries(Pick(GSIndustryList()));
			GSGameSettings.SetValue("economy.town_growth_rate", 1 + month % 4);
			// The company goes bankrupt in the fifth year.
			GSCompany.ChangeBankBalance(0, month < 46 ? 400000 : -200000000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID);
			GSCompany.SetMaxLoanAmountForCompany(0, 40000000 + 10000 * month);
			(month % 2 ? GSEngine.DisableForCompany : GSEngine.EnableForCompany)(116, 0);
			AsCompany(Pick(GSTownList()));
		}
	}

	function Towns(town) {
		GSTown.SetGrowthRate(town, month % 3 ? 5 + GSBase.RandRange(40) : GSTown.TOWN_GROWTH_NORMAL);
		GSTown.SetCargoGoal(town, GSCargo.TE_MAIL, month % 2);
		GSTown.ExpandTown(town, 2);
		GSTown.ChangeRating(town, 0, 30);
		if (month % 7 == 0) GSTown.SetName(town, "Town " + month);
		for (local tries = month % 12 == 2 ? 40 : 0; tries > 0; tries--) {
			if (GSTown.FoundTown(AnyTile(), GSTown.TOWN_SIZE_SMALL, false, GSTown.ROAD_LAYOUT_RANDOM, null)) break;
		}
		GSSubsidy.Create(0, GSSubsidy.SPT_TOWN, town, GSSubsidy.SPT_TOWN, Pick(GSTownList()));
	}

	function Industries(industry) {
		GSIndustry.SetProductionLevel(industry, 8 + GSBase.RandRange(60), false, null);
		GSIndustry.SetControlFlags(industry, GSBase.RandRange(8));
		GSIndustry.SetExclusiveSupplier(industry, 0);
		GSIndustry.SetExclusiveConsumer(industry, 0);
		if (month % 9 == 3) GSIndustryType.ProspectIndustry(0);
		if (month % 4 == 1) GSIndustryType.BuildIndustry(1, AnyTile());
	}

	function AsCompany(town) {
		local mode = GSCompanyMode(0);
		GSCompany.SetName("Firm " + month);
		GSCompany.SetPresidentName("Head " + month);
		GSCompany.SetLoanAmount(GSCompany.GetLoanAmount() - 10000);
		GSTown.PerformTownAction(town, month % 8);
		local tile = AnyTile();
		if (GSTile.IsBuildable(tile) && !GSTile.IsCoastTile(tile)) GSTile.DemolishTile(tile);
		GSTile.RaiseTile(AnyTile(), GSTile.SLOPE_N);
		GSTile.LowerTile(AnyTile(), GSTile.SLOPE_S);
		GSTile.LevelTiles(tile, tile + GSMap.GetTileIndex(2, 2));
		GSTile.PlantTree(AnyTile());
		GSTile.PlantTreeRectangle(AnyTile(), 2, 2);
		GSCompany.SetPrimaryLiveryColour(GSCompany.LS_BUS, month % 16);
		GSCompany.SetAutoRenewMonths(month % 12);
		local station = Pick(GSStationList(GSStation.STATION_ANY));
		if (station != -1) GSStation.SetName(station, "Halt " + month);
	}
}
