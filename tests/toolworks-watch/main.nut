class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		while (GSDate.GetMonth(GSDate.GetCurrentDate()) < 3) Sleep(74);
		foreach (cargo, _ in GSCargoList()) {
			if (GSCargo.GetCargoLabel(cargo) != "TOOL") continue;
			foreach (works, _ in GSIndustryList_CargoProducing(cargo)) print(GSIndustry.GetLastMonthProduction(works, cargo));
		}
		while (true) Sleep(1000);
	}
}
