// Industry Watch: adds up the cargo that industries produce and nobody carries,
// and writes the largest amounts of each year on a story page, as tips for new lines.

class IndustryWatch extends GSController {
	state = null;

	constructor() {
		this.state = {
			month = null,  // the month last seen, counted from the year 0
			waste = {},    // by industry ID: { cargo ID: amount left behind this year }
		};
	}

	function Save() { return this.state; }

	function Load(version, data) {
		this.state = data;
		GSLog.Info("Resumed with figures for " + data.waste.len() + " industries");
	}

	function Start() {
		while (true) {
			Sleep(5 * 74); // 74 ticks make a day
			this.ForgetClosedIndustries();

			local date = GSDate.GetCurrentDate();
			local month = GSDate.GetYear(date) * 12 + GSDate.GetMonth(date) - 1;
			local last = this.state.month;
			this.state.month = month;
			if (last == null || last == month) continue;

			this.AddLastMonth();
			if (month / 12 != last / 12) this.Publish(last / 12);
		}
	}

	// A new industry may get the ID of a closed one, and must not inherit its figures.
	function ForgetClosedIndustries() {
		while (GSEventController.IsEventWaiting()) {
			local event = GSEventController.GetNextEvent();
			if (event.GetEventType() != GSEvent.ET_INDUSTRY_CLOSE) continue;
			local industry = GSEventIndustryClose.Convert(event).GetIndustryID();
			if (industry in this.state.waste) delete this.state.waste[industry];
		}
	}

	function AddLastMonth() {
		foreach (industry, _ in GSIndustryList()) {
			foreach (cargo, _ in GSCargoList_IndustryProducing(industry)) {
				local left = GSIndustry.GetLastMonthProduction(industry, cargo)
					- GSIndustry.GetLastMonthTransported(industry, cargo);
				if (left <= 0) continue;
				if (!(industry in this.state.waste)) this.state.waste[industry] <- {};
				local amounts = this.state.waste[industry];
				amounts[cargo] <- (cargo in amounts ? amounts[cargo] : 0) + left;
			}
		}
	}

	function Publish(year) {
		// A list item is one number, so it packs the industry with one of the 64 cargoes.
		local ranking = GSList();
		foreach (industry, amounts in this.state.waste) {
			if (!GSIndustry.IsValidIndustry(industry)) continue;
			foreach (cargo, amount in amounts) ranking.AddItem(industry * 64 + cargo, amount);
		}
		this.state.waste = {};
		ranking.KeepTop(GetSetting("entries")); // lists start out sorted by value, highest first
		if (ranking.IsEmpty()) return;

		local page = GSStoryPage.New(GSCompany.COMPANY_INVALID, GSText(GSText.STR_PAGE, year));
		foreach (item, amount in ranking) {
			local industry = item / 64;
			local cargo = item % 64;
			local entry = GSText(GSText.STR_ENTRY, industry, cargo, amount);
			GSStoryPage.NewElement(page, GSStoryPage.SPET_LOCATION, GSIndustry.GetLocation(industry), entry);
			GSIndustry.SetText(industry, GSText(GSText.STR_INDUSTRY, cargo, amount, year));
		}
		GSLog.Info(year + ": " + GSIndustry.GetName(ranking.Begin() / 64) + " had most cargo left behind");
	}
}
