const EVIL = "\"'></title></svg></pre><x-evil><script>alert(1)</script><img src=evil.png>&amp;";

class Main extends GSController {
	function Start() {
		local everyone = GSCompany.COMPANY_INVALID;
		GSLog.Info(EVIL);
		GSTown.SetName(0, "</text><x-evil a=\"");
		GSTown.SetText(0, EVIL);
		GSIndustry.SetText(0, EVIL);
		GSSign.BuildSign(GSTown.GetLocation(0), "<x-evil>");
		GSGoal.New(everyone, EVIL, GSGoal.GT_NONE, 0);
		GSGoal.Question(1, everyone, EVIL, GSGoal.QT_QUESTION, GSGoal.BUTTON_OK);
		GSStoryPage.NewElement(GSStoryPage.New(everyone, EVIL), GSStoryPage.SPET_TEXT, 0, EVIL);
		GSLeagueTable.New(EVIL, EVIL, EVIL);
		GSNews.Create(GSNews.NT_GENERAL, EVIL, everyone, GSNews.NR_NONE, 0);
		GSAdmin.Send({ text = EVIL });
		throw "<x-evil>" + EVIL;
	}
}
