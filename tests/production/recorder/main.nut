// Logs `made MONTH INDUSTRY CARGO AMOUNT` for the industries that it finds at its start.
// While it watches one it logs that alone, and `delivered TICK CARGO AMOUNT` as well.
class Main extends GSController {
	function Save() { return {}; }

	function Month() {
		local date = GSDate.GetCurrentDate();
		return GSDate.GetYear(date) * 12 + GSDate.GetMonth(date);
	}

	function LogMonth(month, built) {
		foreach (industry, date in built) {
			// One that closes leaves its number to a later one.
			if (GSIndustry.GetConstructionDate(industry) != date) continue;
			foreach (cargo, _ in GSCargoList_IndustryProducing(industry)) {
				local amount = GSIndustry.GetLastMonthProduction(industry, cargo);
				GSLog.Info("made " + month + " " + industry + " " + GSCargo.GetCargoLabel(cargo) + " " + amount);
			}
		}
	}

	function LogDeliveries(industry) {
		foreach (cargo, _ in GSCargoList_IndustryAccepting(industry)) {
			local amount = 0;
			for (local company = 0; company < 2; company++) {
				if (GSCompany.ResolveCompanyID(company) == GSCompany.COMPANY_INVALID) continue;
				amount += GSCargoMonitor.GetIndustryDeliveryAmount(company, cargo, industry, true);
			}
			if (amount > 0) GSLog.Info("delivered " + GetTick() + " " + GSCargo.GetCargoLabel(cargo) + " " + amount);
		}
	}

	function Start() {
		local watched = GetSetting("watch"), first = Month(), logged = first;
		local built = GSIndustryList();
		if (watched >= 0) {
			built.Clear();
			built.AddItem(watched, 0);
			LogDeliveries(watched);
		}
		built.Valuate(GSIndustry.GetConstructionDate);
		GSGameSettings.SetValue("construction.extra_tree_placement", GetSetting("trees"));
		while (true) {
			if (watched >= 0) LogDeliveries(watched);
			if (Month() != logged) {
				logged = Month();
				LogMonth(logged - first, built);
			}
			Sleep(watched >= 0 ? 1 : 74);
		}
	}
}
