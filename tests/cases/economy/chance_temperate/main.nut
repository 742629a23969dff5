function total(figure) {
	local sum = 0;
	foreach (town, _ in GSTownList()) sum += figure(town);
	return sum;
}

// What OpenTTD 14.1 gave on the temperate and the arctic savegame, which differ in how houses make cargo.
MEASURED <- [[145, 65, 161, 231], [207, 37, 148, 210]];

function near(what, figure, measured, percent) {
	local low = measured * (100 - percent) / 100, high = measured * (100 + percent) / 100;
	GSLog.Info(what + (low <= figure && figure <= high ? " is from " + low + " to " + high : " is out of range: " + figure));
}

class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		GSGameSettings.SetValue("economy.town_growth_rate", 2);
		local houses = total(GSTown.GetHouseCount), passengers = 0, mail = 0, people = 0;
		foreach (town, _ in GSTownList()) {
			foreach (effect, _ in GSTownEffectList()) GSTown.SetCargoGoal(town, effect, 0);
			GSTown.SetGrowthRate(town, 10);
		}
		for (local month = 0; month < 12; month++) {
			Sleep(2250);
			passengers += total(function(town) { return GSTown.GetLastMonthProduction(town, 0); });
			mail += total(function(town) { return GSTown.GetLastMonthProduction(town, 2); });
			people += total(GSTown.GetPopulation);
		}
		local measured = MEASURED[GSGame.GetLandscape()];
		near("passengers a month for 1000 people", 1000 * passengers / people, measured[0], 10);
		near("mail a month for 1000 people", 1000 * mail / people, measured[1], 10);
		near("houses built in a year", total(GSTown.GetHouseCount) - houses, measured[2], 30);
		houses = total(GSTown.GetHouseCount);
		foreach (town, _ in GSTownList()) GSTown.ExpandTown(town, 40);
		near("houses from expanding", total(GSTown.GetHouseCount) - houses, measured[3], 30);
		while (true) Sleep(1000);
	}
}
