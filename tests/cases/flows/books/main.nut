// The books of company 0 and its lorries over a whole year. Each figure must be near the one that the game gave.
function Expect(what, found, figure, margin) {
	GSLog.Info(what + " is " + (abs(found - figure) <= margin ? figure + " give or take " + margin : found));
}

class Main extends GSController {
	function Save() { return {}; }

	function NextYear() {
		local year = GSDate.GetYear(GSDate.GetCurrentDate());
		while (GSDate.GetYear(GSDate.GetCurrentDate()) == year) Sleep(1);
	}

	function Sum(measure) {
		local mode = GSCompanyMode(0), sum = 0;
		foreach (vehicle, _ in GSVehicleList()) sum += measure(vehicle);
		return sum;
	}

	function Start() {
		NextYear();
		local value = Sum(GSVehicle.GetCurrentValue);
		NextYear();
		local income = 0, expenses = 0;
		for (local quarter = 1; quarter <= 4; quarter++) {
			income += GSCompany.GetQuarterlyIncome(0, quarter);
			expenses += GSCompany.GetQuarterlyExpenses(0, quarter);
		}
		Expect("income", income, 8800, 450);
		Expect("expenses", expenses, -8584, 40);
		Expect("the lorries' value, in thousandths of that a year ago", Sum(GSVehicle.GetCurrentValue) * 1000 / value, 840, 6);
		Expect("their profit last year, less the income", Sum(GSVehicle.GetProfitLastYear) - income, -6320, 60);
		Expect("their profit this year", Sum(GSVehicle.GetProfitThisYear), 0, 10);
		Expect("company value", GSCompany.GetQuarterlyCompanyValue(0, 1), 245700, 1000);
		Expect("performance", GSCompany.GetQuarterlyPerformanceRating(0, 1), 47, 8);
		foreach (town, _ in GSTownList()) GSLog.Info("town " + town + " rates " + GSTown.GetRating(town, 0) + " and " + GSTown.GetRating(town, 1));
		while (true) Sleep(100000);
	}
}
