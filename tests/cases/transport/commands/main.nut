function Show(what, result) {
	local books = GSCompany.GetBankBalance(1) + " " + GSCompany.GetQuarterlyIncome(1, 0) + " " + GSCompany.GetQuarterlyExpenses(1, 0);
	GSLog.Info(GSController.GetTick() + " " + what + ": " + result + " " + GSError.GetLastErrorString() + " " + books);
}

class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		Balances();
		Loans();
		Names();
		Engines();
		while (true) Sleep(100000);
	}

	function Balances() {
		for (local line = 0; line <= 13; line++) Show("line " + line, GSCompany.ChangeBankBalance(1, 1 << line, line, GSMap.TILE_INVALID));
		Show("at a tile", GSCompany.ChangeBankBalance(1, -5, 0, 777));
		Show("in the void", GSCompany.ChangeBankBalance(1, -5, 0, 0));
		Show("no company", GSCompany.ChangeBankBalance(5, -5, 0, -1));
		for (local n = 0; n < 2; n++) Show("riches", GSCompany.ChangeBankBalance(1, 0x7000000000000000, 0, -1));
		Show("back", GSCompany.ChangeBankBalance(1, 600000 - GSCompany.GetBankBalance(1), 0, -1));
		{
			local mode = GSTestMode();
			Show("test", GSCompany.ChangeBankBalance(1, 5, 0, -1));
		}
		local mode = GSCompanyMode(1);
		Show("as a company", GSCompany.ChangeBankBalance(1, 5, 0, -1));
	}

	function Loans() {
		Show("as the deity", GSCompany.SetLoanAmount(0));
		foreach (limit in [-1, 2000000001, 805000]) Show("limit " + limit, GSCompany.SetMaxLoanAmountForCompany(1, limit));
		{
			local mode = GSCompanyMode(1);
			foreach (loan in [-10000, 5, 810000, 800000, 800000, 0, 100000]) {
				Show("loan " + loan, GSCompany.SetLoanAmount(loan) + " " + GSCompany.GetLoanAmount() + " of " + GSCompany.GetMaxLoanAmount());
			}
			foreach (loan in [-1, 200001, 210000, 800001]) Show("least " + loan, GSCompany.SetMinimumLoanAmount(loan) + " " + GSCompany.GetLoanAmount());
			local test = GSTestMode();
			Show("tested", GSCompany.SetLoanAmount(300000) + " " + GSCompany.SetMinimumLoanAmount(300000));
		}
		GSCompany.ChangeBankBalance(1, -GSCompany.GetBankBalance(1), 0, -1);
		Show("reset", GSCompany.ResetMaxLoanAmountForCompany(1));
		local mode = GSCompanyMode(1);
		Show("repay without money", GSCompany.SetLoanAmount(0) + " " + GSCompany.GetMaxLoanAmount());
	}

	function Names() {
		local longest = "0123456789012345678901234567890";
		Show("as the deity", GSCompany.SetName("Gods"));
		{
			local mode = GSCompanyMode(1);
			Show("president", GSCompany.SetPresidentName("Ada") + " " + GSCompany.GetPresidentName(1) + ", " + GSCompany.GetName(1));
			foreach (name in ["", null, longest + "1", longest, longest]) Show("company", GSCompany.SetName(name) + " " + GSCompany.GetName(1));
			Show("another's station", GSBaseStation.SetName(0, "Mine"));
		}
		local mode = GSCompanyMode(0);
		Show("taken", GSCompany.SetName(longest));
		Show("taken", GSCompany.SetPresidentName("Ada"));
		foreach (name in ["Yard", longest + "1", "Corner"]) Show("station", GSBaseStation.SetName(0, name) + " " + GSBaseStation.GetName(0));
		local waypoints = GSWaypointList(GSWaypoint.WAYPOINT_ANY);
		foreach (id, _ in waypoints) Show("waypoint", GSBaseStation.SetName(id, "Corner") + " " + GSBaseStation.GetName(id));
	}

	function Offer(engine) {
		local mode = GSCompanyMode(1);
		return GSEngine.IsBuildable(engine) + " " + GSEngineList(GSVehicle.VT_RAIL).Count() + " " + GSRailTypeList().Count();
	}

	function Engines() {
		// A steam engine, a maglev that is not designed yet, and an engine of another climate.
		foreach (engine in [0, 84, 1]) {
			Show("enable " + engine, GSEngine.EnableForCompany(engine, 1) + " " + Offer(engine));
			Show("disable " + engine, GSEngine.DisableForCompany(engine, 1) + " " + Offer(engine));
		}
		Show("no company", GSEngine.EnableForCompany(0, 7));
		local mode = GSCompanyMode(1);
		Show("as a company", GSEngine.EnableForCompany(0, 1));
	}
}
