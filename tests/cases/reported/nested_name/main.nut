// {STRING} given a text that takes a name is logged as a mismatch wherever a text is accepted, and kills nobody.
function Try(use) {
	foreach (outer in [::GSText.STR_BARE, ::GSText.STR_RIGHT]) {
		local result = use(::GSText(outer, ::GSText(::GSText.STR_TOWN, 0)));
		::GSLog.Info("result " + result);
	}
}

class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		Try(function(text) { return ::GSTown.SetText(0, text); });
		Try(function(text) { return ::GSSign.BuildSign(::GSMap.GetTileIndex(20, 20), text); });
		Try(function(text) { return ::GSGoal.New(::GSCompany.COMPANY_INVALID, text, ::GSGoal.GT_NONE, 0); });
		Try(function(text) { return ::GSGoal.SetProgress(0, text); });
		Try(function(text) { return ::GSStoryPage.New(::GSCompany.COMPANY_INVALID, text); });
		Try(function(text) { return ::GSStoryPage.NewElement(0, ::GSStoryPage.SPET_TEXT, 0, text); });
		Try(function(text) { return ::GSLeagueTable.New(text, text, null); });
		Try(function(text) {
			return ::GSNews.Create(::GSNews.NT_GENERAL, text, ::GSCompany.COMPANY_INVALID, ::GSNews.NR_NONE, 0);
		});
		while (true) Sleep(100000);
	}
}
