function Items(list) {
	local text = "[";
	foreach (item, _ in list) text += " " + item;
	return text + " ]";
}

class Main extends GSController {
	function Save() { return {}; }
	function Load(version, data) {}

	function Start() {
		Sleep(1);
		if (GSGoal.IsValidGoal(0)) Read(); else Fill();
		while (true) Sleep(1000);
	}

	/* This made tests/saves/boards_13.sav and its siblings. */
	function Fill() {
		local all = GSCompany.COMPANY_INVALID, tile = GSMap.GetTileIndex(10, 12);
		GSGoal.New(all, GSText(GSText.STR_GOAL, 50, 0), GSGoal.GT_TOWN, 0);
		GSGoal.New(all, "removed", GSGoal.GT_NONE, 0);
		GSGoal.SetCompleted(GSGoal.New(0, "saved goal", GSGoal.GT_TILE, tile), true);
		GSGoal.Remove(1);
		GSStoryPage.SetDate(GSStoryPage.New(all, "saved page"), GSDate.DATE_INVALID);
		GSStoryPage.New(0, "private page");
		GSStoryPage.NewElement(1, GSStoryPage.SPET_GOAL, 2, null);
		GSStoryPage.NewElement(0, GSStoryPage.SPET_TEXT, 0, "saved text");
		GSLeagueTable.NewElement(GSLeagueTable.New("saved league", null, "footer"), -5, 0, "row", "score", GSLeagueTable.LINK_COMPANY, 0);
		GSSign.BuildSign(tile, "saved sign");
		{
			local mode = GSCompanyMode(0);
			GSSign.BuildSign(tile + 1, "player's sign");
		}
		GSCargoMonitor.GetTownDeliveryAmount(0, 2, 1, true);
		GSCargoMonitor.GetIndustryPickupAmount(3, 1, 2, true);
		GSSubsidy.Create(1, GSSubsidy.SPT_INDUSTRY, 2, GSSubsidy.SPT_TOWN, 1);
		GSGame.Pause();
	}

	function Read() {
		local S = GSStoryPage;
		print("paused " + GSGame.IsPaused() + " " + GSGame.Unpause() + " " + GSGame.IsPaused());
		for (local id = 0; id < 4; id++) print("goal " + id + " " + GSGoal.IsValidGoal(id) + " " + GSGoal.IsCompleted(id));
		print("new goal " + GSGoal.New(0, "new", GSGoal.GT_NONE, 0));
		foreach (page, _ in GSStoryPageList(0)) {
			print("page " + page + " " + S.GetCompany(page) + " " + S.GetDate(page) + " " + Items(GSStoryPageElementList(page)));
		}
		print("new page " + S.GetPageSortValue(S.New(0, null)) + " " + S.GetPageElementSortValue(S.NewElement(0, S.SPET_TEXT, 0, "x")));
		print("league " + GSLeagueTable.UpdateElementScore(0, 1, "one") + " " + GSLeagueTable.New("new", null, null));
		print("subsidy " + Items(GSSubsidyList()) + " " + GSSubsidy.GetCargoType(0) + " " + GSSubsidy.GetSourceType(0) + " " +
			GSSubsidy.GetSourceIndex(0) + " " + GSSubsidy.GetDestinationType(0) + " " + GSSubsidy.GetDestinationIndex(0));
		print("signs " + Items(GSSignList()));
		local mode = GSCompanyMode(0);
		foreach (sign, _ in GSSignList()) print(GSSign.GetName(sign) + " " + GSSign.GetLocation(sign) + " " + GSSign.GetOwner(sign));
	}
}
