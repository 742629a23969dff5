function P(label, v) { ::GSLog.Info(label + " = " + v + " " + ::GSError.GetLastErrorString()); }

function EmptyTexts() {
	local everyone = GSCompany.COMPANY_INVALID;
	local goal = GSGoal.New(everyone, "", GSGoal.GT_NONE, 0);
	P("goal", GSGoal.IsValidGoal(goal) + " " + GSGoal.SetText(goal, "") + " " + GSGoal.SetProgress(goal, ""));
	P("question", GSGoal.Question(1, everyone, "", GSGoal.QT_INFORMATION, GSGoal.BUTTON_OK));
	P("news", GSNews.Create(GSNews.NT_GENERAL, "", everyone, GSNews.NR_NONE, 0));
	local page = GSStoryPage.New(everyone, "");
	local element = GSStoryPage.NewElement(page, GSStoryPage.SPET_TEXT, 0, "");
	P("story", GSStoryPage.IsValidStoryPageElement(element) + " " + GSStoryPage.UpdateElement(element, 0, ""));
	local table = GSLeagueTable.New("", "", "");
	local row = GSLeagueTable.NewElement(table, 1, everyone, "", "", GSLeagueTable.LINK_NONE, 0);
	P("league", GSLeagueTable.IsValidLeagueTableElement(row) + " " + GSLeagueTable.UpdateElementScore(row, 2, ""));
	P("null", GSGoal.SetText(goal, null));
	P("town", GSTown.SetName(0, "Ash") + " " + GSTown.SetName(0, "") + " " + GSTown.GetName(0));
	P("sign", GSSign.IsValidSign(GSSign.BuildSign(GSTown.GetLocation(0), "")));
	local mode = GSCompanyMode(0);
	P("names", GSCompany.SetName("") + " " + GSCompany.SetPresidentName("") + " " + GSBaseStation.SetName(0, ""));
}

function Monitors() {
	foreach (company in [0, 9, GSCompany.COMPANY_SELF, GSCompany.COMPANY_INVALID, 256]) {
		local as_deity = GSCargoMonitor.GetTownDeliveryAmount(company, 0, 0, true);
		local mode = GSCompanyMode(0);
		P("monitor of " + company, as_deity + " " + GSCargoMonitor.GetIndustryPickupAmount(company, 0, 0, true));
	}
}

class Main extends GSController {
	function Start() {
		::EmptyTexts();
		::Monitors();
		::P("no cargo", GSIndustryList_CargoAccepting(255).Count() + " " + GSIndustryList_CargoProducing(255).Count());
		try { GSGoal.QuestionClient(1, 1, 7, 0, 1); } catch (e) { ::P("a number as a question", e); }
		while (true) this.Sleep(1000);
	}
}
