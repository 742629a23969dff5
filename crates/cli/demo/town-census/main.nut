// Town Census: a league table of the largest towns, each town's rank in its window,
// and a news item each year about the town that grew most.

class TownCensus extends GSController {
	state = null;

	constructor() {
		this.state = {
			table = null,   // the league table's ID
			rows = [],      // the IDs of its elements, from the top
			year = null,    // the year in which `before` was counted
			before = {},    // population by town ID
		};
	}

	function Save() { return this.state; }

	function Load(version, data) {
		this.state = data;
		GSLog.Info("Resumed with " + data.rows.len() + " towns in the table");
	}

	function Start() {
		// A new game runs its script during map generation, until the first sleep.
		Sleep(1);
		if (this.state.table == null) {
			this.state.table = GSLeagueTable.New(GSText(GSText.STR_TITLE), GSText(GSText.STR_HEADER), null);
		}
		while (true) {
			local towns = GSTownList();
			towns.Valuate(GSTown.GetPopulation);
			towns.Sort(GSList.SORT_BY_VALUE, GSList.SORT_DESCENDING);
			this.Rank(towns);
			this.CloseYear(towns);
			Sleep(GetSetting("months") * 30 * 74); // 74 ticks make a day
		}
	}

	function Rank(towns) {
		local rank = 0;
		foreach (town, population in towns) {
			rank++;
			GSTown.SetText(town, GSText(GSText.STR_TOWN_RANK, rank, towns.Count()));
			if (rank <= GetSetting("places")) this.ShowRow(rank, town, population);
		}
		// The setting may have been lowered since the last count.
		while (this.state.rows.len() > min(rank, GetSetting("places"))) {
			GSLeagueTable.RemoveElement(this.state.rows.pop());
		}
	}

	// Rows are reused, so that the window does not flicker.
	function ShowRow(rank, town, population) {
		local name = GSText(GSText.STR_NAME, town);
		local score = GSText(GSText.STR_SCORE, population);
		local nobody = GSCompany.COMPANY_INVALID;
		if (rank > this.state.rows.len()) {
			this.state.rows.append(GSLeagueTable.NewElement(
				this.state.table, population, nobody, name, score, GSLeagueTable.LINK_TOWN, town));
		} else {
			local row = this.state.rows[rank - 1];
			GSLeagueTable.UpdateElementData(row, nobody, name, GSLeagueTable.LINK_TOWN, town);
			GSLeagueTable.UpdateElementScore(row, population, score);
		}
	}

	// At the first count of a year, compares with the first count of the year before.
	function CloseYear(towns) {
		local year = GSDate.GetYear(GSDate.GetCurrentDate());
		if (year == this.state.year) return;

		local gains = GSList();
		local now = {};
		local total = 0;
		foreach (town, population in towns) {
			if (town in this.state.before) gains.AddItem(town, population - this.state.before[town]);
			now[town] <- population;
			total += population;
		}
		this.state.year = year;
		this.state.before = now;
		GSLog.Info(year + ": " + total + " people live in " + towns.Count() + " towns");

		gains.KeepAboveValue(0);
		if (gains.IsEmpty()) return;
		local best = gains.Begin(); // lists start out sorted by value, highest first
		local news = GSText(GSText.STR_NEWS, year, best, gains.GetValue(best));
		GSNews.Create(GSNews.NT_ECONOMY, news, GSCompany.COMPANY_INVALID, GSNews.NR_TOWN, best);
	}
}
