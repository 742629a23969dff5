class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		// Without new streets, every step of growth shows as a house.
		GSGameSettings.SetValue("economy.allow_town_roads", 0);
		GSGameSettings.SetValue("economy.town_growth_rate", 2);
		local towns = [0, 2, 4, 6, 8, 10];
		foreach (town in towns) GSTown.SetGrowthRate(town, GSTown.TOWN_GROWTH_NONE);
		foreach (town in towns) GSTown.SetCargoGoal(town, GSCargo.TE_MAIL, 0);
		// These two are saved part of the way to their next step, and keep that share through every change of rate.
		foreach (town in [0, 10]) GSTown.SetGrowthRate(town, 140);
		Sleep(1000);
		// 35 days are 37 of the 70-tick periods after which a failed step is tried again, so chance cannot shift the phase.
		foreach (town in towns) GSTown.SetGrowthRate(town, 35);
		GSTown.SetCargoGoal(4, GSCargo.TE_GOODS, 1);
		Watch("one town has a goal", towns);
		GSTown.SetCargoGoal(4, GSCargo.TE_GOODS, 0);
		GSTown.SetGrowthRate(6, GSTown.TOWN_GROWTH_NONE);
		Watch("one town is stopped", towns);
		GSGameSettings.SetValue("economy.town_growth_rate", 0);
		Sleep(31 * 74);
		Watch("growth is off", towns);
		while (true) Sleep(1000);
	}

	function Watch(label, towns) {
		local houses = {}, phases = {};
		foreach (town in towns) {
			houses[town] <- GSTown.GetHouseCount(town);
			phases[town] <- {};
		}
		for (local i = 0; i < 9000; i++) {
			Sleep(1);
			foreach (town in towns) {
				local now = GSTown.GetHouseCount(town);
				if (now > houses[town]) phases[town][GetTick() % 70] <- true;
				houses[town] = now;
			}
		}
		foreach (town in towns) {
			label += " | " + town + ":";
			foreach (phase, _ in phases[town]) label += " " + phase;
		}
		GSLog.Info(label);
	}
}
