// Makes, changes and removes everything that a script can own, each month.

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
	state = null;

	constructor() {
		state = { month = 0, goals = [], pages = [], signs = [], league = null, rows = [], odds = [true, "text", { [-1] = 1 << 40 }] };
	}

	function Save() { return state; }
	function Load(version, data) { state = data; }

	function Start() {
		while (true) {
			WaitFor(20);
			print("month " + ++state.month);
			local town = Pick(GSTownList());
			local text = GSText(GSText.STR_QUOTE, "News", GSText(GSText.STR_MONTH, state.month, town));
			GSGame.Pause();
			Goals(town, text);
			GSGame.Unpause();
			Pages(text);
			League(text);
			Keep(state.signs, GSSign.BuildSign(AnyTile(), "Sign"), GSSign.RemoveSign);
			GSSign.SetName(state.signs[0], "Oldest sign");
			GSTown.SetText(town, text);
			GSIndustry.SetText(Pick(GSIndustryList()), text);
			GSCargoMonitor.GetTownDeliveryAmount(0, 0, town, state.month % 3 != 0);
			GSCargoMonitor.GetIndustryPickupAmount(0, 1, Pick(GSIndustryList()), true);
			GSNews.Create(GSNews.NT_GENERAL, text, 0, GSNews.NR_TOWN, town);
			GSAdmin.Send({ month = state.month });
			GSViewport.ScrollEveryoneTo(GSTown.GetLocation(town));
		}
	}

	function Keep(list, id, remove) {
		list.push(id);
		if (list.len() <= GetSetting("goals")) return;
		local oldest = list[0];
		list.remove(0);
		remove(oldest);
	}

	function Goals(town, text) {
		Keep(state.goals, GSGoal.New(0, text, GSGoal.GT_TOWN, town), GSGoal.Remove);
		GSGoal.SetProgress(state.goals[0], "Done");
		GSGoal.SetCompleted(state.goals[0], true);
		GSGoal.CloseQuestion(state.month % 2);
		GSGoal.Question(state.month % 2, 0, text, GSGoal.QT_QUESTION, GSGoal.BUTTON_YES);
	}

	function Pages(text) {
		local page = GSStoryPage.New(GSCompany.COMPANY_INVALID, "Page");
		Keep(state.pages, page, GSStoryPage.Remove);
		GSStoryPage.UpdateElement(GSStoryPage.NewElement(page, GSStoryPage.SPET_TEXT, 0, "Draft"), 0, text);
		GSStoryPage.NewElement(page, GSStoryPage.SPET_LOCATION, AnyTile(), "Here");
		GSStoryPage.SetTitle(state.pages[0], text);
	}

	function League(text) {
		if (state.league == null) state.league = GSLeagueTable.New("League", text, null);
		local row = GSLeagueTable.NewElement(state.league, 0, 0, text, "None", GSLeagueTable.LINK_COMPANY, 0);
		Keep(state.rows, row, GSLeagueTable.RemoveElement);
		GSLeagueTable.UpdateElementScore(row, GSBase.RandRange(100), "Some");
	}
}
