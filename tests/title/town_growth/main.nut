class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		GSGame.Pause();
		for (local speed = 0; speed <= 4; speed++) {
			GSGameSettings.SetValue("economy.town_growth_rate", speed);
			local line = "speed " + speed + ":";
			foreach (town, _ in GSTownList()) {
				GSTown.SetGrowthRate(town, GSTown.TOWN_GROWTH_NORMAL);
				line += " " + GSTown.GetGrowthRate(town);
			}
			GSLog.Info(line);
		}
		while (true) Sleep(1000);
	}
}
