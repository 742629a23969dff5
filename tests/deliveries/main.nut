// Watches a game for 365 days, and logs each figure as `NAME VALUE`.
class Main extends GSController {
	function Save() { return {}; }

	// Every delivery counts for the town of its station, also that to an industry.
	function Delivered(cargo) {
		local total = 0;
		for (local company = 0; company < 15; company++) {
			if (GSCompany.ResolveCompanyID(company) == GSCompany.COMPANY_INVALID) continue;
			foreach (town, _ in GSTownList()) total += GSCargoMonitor.GetTownDeliveryAmount(company, cargo, town, true);
		}
		return total;
	}

	function Towns(measure) {
		local total = 0;
		foreach (town, _ in GSTownList()) total += measure(town);
		return total;
	}

	function LastFourQuarters(measure) {
		local total = 0;
		for (local company = 0; company < 15; company++) {
			if (GSCompany.ResolveCompanyID(company) == GSCompany.COMPANY_INVALID) continue;
			for (local quarter = 1; quarter <= 4; quarter++) total += measure(company, quarter);
		}
		return total;
	}

	function Start() {
		if (GetSetting("growth") > 0) GSGameSettings.SetValue("economy.town_growth_rate", GetSetting("growth"));
		local end = GSDate.GetCurrentDate() + 365;
		local people = Towns(GSTown.GetPopulation), houses = Towns(GSTown.GetHouseCount);
		local cargoes = GSCargoList();
		cargoes.Sort(GSList.SORT_BY_ITEM, true);
		foreach (cargo, _ in cargoes) Delivered(cargo);
		while (GSDate.GetCurrentDate() < end) Sleep(37);
		foreach (cargo, _ in cargoes) GSLog.Info("cargo/" + GSCargo.GetCargoLabel(cargo) + " " + Delivered(cargo));
		GSLog.Info("people " + Towns(GSTown.GetPopulation));
		GSLog.Info("people-gained " + (Towns(GSTown.GetPopulation) - people));
		GSLog.Info("houses-gained " + (Towns(GSTown.GetHouseCount) - houses));
		GSLog.Info("income " + LastFourQuarters(GSCompany.GetQuarterlyIncome));
		GSLog.Info("expenses " + -LastFourQuarters(GSCompany.GetQuarterlyExpenses));
		if (GetSetting("pause")) GSGame.Pause();
		while (true) Sleep(100000);
	}
}
