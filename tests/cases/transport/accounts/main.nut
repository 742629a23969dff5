class Main extends GSController {
	function Save() { return {}; }

	function Books() {
		local line = "money " + GSCompany.GetBankBalance(0) + ", limit " + GSCompany.GetMaxLoanAmount();
		foreach (quarter in [0, 1, 5]) {
			line += " | " + GSCompany.GetQuarterlyIncome(0, quarter) + " " + GSCompany.GetQuarterlyExpenses(0, quarter)
				+ " " + GSCompany.GetQuarterlyCompanyValue(0, quarter) + " " + GSCompany.GetQuarterlyPerformanceRating(0, quarter);
		}
		return line;
	}

	function Market() {
		local on_sale = 0, reliability = 0;
		for (local engine = 0; engine < 256; engine++) {
			if (GSEngine.IsBuildable(engine)) on_sale++;
			reliability += GSEngine.GetReliability(engine);
		}
		return "price " + GSTile.GetBuildCost(GSTile.BT_CLEAR_WATER) + ", engines " + on_sale + " " + reliability;
	}

	function Start() {
		GSCompany.ChangeBankBalance(0, 70000, GSCompany.EXPENSES_TRAIN_INC, GSMap.TILE_INVALID);
		for (local turn = 0; turn < 60; turn++) {
			// An overdraft costs interest, and one past the loan limit brings a warning.
			if (turn == 20) GSCompany.ChangeBankBalance(0, -GSCompany.GetBankBalance(0) - 2000000, GSCompany.EXPENSES_PROPERTY, GSMap.TILE_INVALID);
			if (turn == 27) GSCompany.ChangeBankBalance(0, 2500000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID);
			Sleep(1777);
			local today = GSDate.GetCurrentDate();
			GSLog.Info(GSDate.GetYear(today) + "-" + GSDate.GetMonth(today) + "-" + GSDate.GetDayOfMonth(today) + " " + Books() + ", " + Market());
			while (GSEventController.IsEventWaiting()) {
				local event = GSEventController.GetNextEvent();
				if (event.GetEventType() == GSEvent.ET_COMPANY_IN_TROUBLE) {
					GSLog.Info("in trouble: " + GSEventCompanyInTrouble.Convert(event).GetCompanyID());
				}
			}
		}
		while (true) Sleep(100000);
	}
}
