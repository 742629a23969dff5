// Dates, settings, signs, subsidies, and the goals, pages and leagues that the script first makes itself.

function FillBoards() {
	local centre = GSTown.GetLocation(GSTownList().Begin());
	GSSign.BuildSign(centre, "A sign");
	foreach (company in [GSCompany.COMPANY_INVALID, 0]) {
		GSGoal.SetCompleted(GSGoal.New(company, "A goal", GSGoal.GT_TILE, centre), company == 0);
		local page = GSStoryPage.New(company, "A page");
		GSStoryPage.NewElement(page, GSStoryPage.SPET_TEXT, 0, "A paragraph");
		GSStoryPage.NewElement(page, GSStoryPage.SPET_LOCATION, centre, "A place");
		local table = GSLeagueTable.New("A league", "", "");
		GSLeagueTable.NewElement(table, 1, company, "A team", "1", GSLeagueTable.LINK_NONE, 0);
	}
}

function Game() {
	local dates = [-1, 0, 59, 712223, 730544, 1 << 30, GSDate.GetCurrentDate()];
	Ask("GSDate", ["GetCurrentDate"]);
	Ask("GSDate", ["IsValidDate", "GetYear", "GetMonth", "GetDayOfMonth"], dates);
	Ask("GSDate", ["GetDate"], [-1, 0, 1900, 2000], [0, 2, 3, 13], [0, 1, 29, 31, 32]);
	Ask("GSGame", ["IsPaused", "GetLandscape", "IsMultiplayer"]);
	Ask("GSError", ["GetErrorCategory", "GetLastError", "GetLastErrorString"]);
	Ask("GSGameSettings", ["IsValid", "GetValue"], WithKnown(["town_growth_rate", "difficulty.max_loan", "economy.inflation",
		"station_spread", "max_trains", "snow_line_height", "starting_year", "town_name", "plane_speed", "nothing",
		"engine_renew_months", "company.engine_renew_money", "renew_keep_length",
		"vehicle.servint_ispercent", "servint_trains", "company.servint_roadveh", "servint_ships", "servint_aircraft"],
		["company.engine_renew"]));
	Ask("GSWindow", ["IsOpen"], [GSWindow.WC_MAIN_WINDOW, GSWindow.WC_STATUS_BAR, GSWindow.WC_TOWN_VIEW], [0, 1]);
	Ask("GSStoryPage", ["IsValidStoryPageElementType", "IsValidStoryPageButtonColour", "IsValidStoryPageButtonFlags",
		"IsValidStoryPageButtonCursor"], Range(0, 60));
	// The game leaves the unused bits of a reference as it finds them in memory, so no checksum can hold them.
	if (GSController.GetSetting("each")) Ask("GSStoryPage", ["MakePushButtonReference"], [0, 15, 16], Range(0, 4));
	Ask("GSStoryPage", ["MakeTileButtonReference"], [0, 15, 16], Range(0, 4), [0, 9, 99]);
	Ask("GSStoryPage", ["MakeVehicleButtonReference"], [0, 16], [0, 1], [0, 9, 99], [0, 3, 4, 255]);
}

// What depends on who asks.
function Boards() {
	local ids = Range(0, 5), companies = [GSCompany.COMPANY_INVALID, 0, 1];
	Ask("GSCompanyMode", ["IsValid", "IsDeity"]);
	Ask(null, ["GSSignList", "GSSubsidyList"]);
	Ask("GSSign", ["IsValidSign", "GetName", "GetOwner", "GetLocation"], Items(GSSignList(), [0, 999]));
	Ask("GSSubsidy", ["IsValidSubsidy", "IsAwarded", "GetAwardedTo", "GetExpireDate", "GetCargoType", "GetSourceType",
		"GetSourceIndex", "GetDestinationType", "GetDestinationIndex"], Items(GSSubsidyList(), [99]));
	Ask("GSGoal", ["IsValidGoal", "IsCompleted"], ids);
	Ask("GSGoal", ["IsValidGoalDestination"], companies, Range(0, 6), WithKnown([0, 1, 777], [1 << 24]));
	Ask("GSLeagueTable", ["IsValidLeagueTable", "IsValidLeagueTableElement"], ids);
	Ask("GSStoryPage", ["IsValidStoryPage", "IsValidStoryPageElement", "GetPageSortValue", "GetPageElementSortValue",
		"GetCompany", "GetDate"], ids);
	Ask(null, ["GSStoryPageElementList"], ids);
	Ask(null, ["GSStoryPageList"], companies);
}
