// The map differs between the programs, so this logs nothing that depends on a place or a tick.
class Main extends GSController {
	function Save() { return {}; }

	function Labels(cargoes, detail = null) {
		local text = "";
		cargoes.Sort(GSList.SORT_BY_ITEM, true);
		foreach (cargo, _ in cargoes) text += " " + GSCargo.GetCargoLabel(cargo) + (detail ? detail(cargo) : "");
		return text;
	}

	function First(type) {
		local industries = GSIndustryList();
		industries.Valuate(GSIndustry.GetIndustryType);
		industries.KeepValue(type);
		return industries.Begin();
	}

	function Start() {
		local types = [];
		for (local number = 0; number < 9; number++) types.append(GSIndustryType.ResolveNewGRFID(0x4D414E59, number));
		foreach (type in types) {
			local industry = First(type);
			local made = function(cargo) : (industry) { return "=" + GSIndustry.GetLastMonthProduction(industry, cargo); };
			GSLog.Info(type + " " + GSIndustryType.GetName(type));
			GSLog.Info("  type:" + Labels(GSIndustryType.GetAcceptedCargo(type)) + " >" + Labels(GSIndustryType.GetProducedCargo(type)));
			GSLog.Info("  industry:" + Labels(GSCargoList_IndustryAccepting(industry)) + " >" + Labels(GSCargoList_IndustryProducing(industry), made));
		}
		foreach (month in [3, 5]) {
			while (GSDate.GetMonth(GSDate.GetCurrentDate()) != month) Sleep(74);
			foreach (type in types.slice(5, 8)) {
				local industry = First(type);
				local makes = function(cargo) : (industry) { return "=" + (GSIndustry.GetLastMonthProduction(industry, cargo) > 0); };
				GSLog.Info("month " + (month - 1) + " " + GSIndustryType.GetName(type) + Labels(GSCargoList_IndustryProducing(industry), makes));
			}
		}
		while (true) Sleep(100000);
	}
}
