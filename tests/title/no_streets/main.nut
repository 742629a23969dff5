// What the real game built in the temperate, the tropic and the toyland title game.
MEASURED <- {[0] = 537, [2] = 70, [3] = 334};

function houses() {
	local sum = 0;
	foreach (town, _ in GSTownList()) sum += GSTown.GetHouseCount(town);
	return sum;
}

class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		GSGameSettings.SetValue("economy.allow_town_roads", 0);
		local before = houses(), measured = MEASURED[GSGame.GetLandscape()];
		foreach (town, _ in GSTownList()) GSTown.ExpandTown(town, 30);
		local built = houses() - before;
		GSLog.Info(abs(built - measured) <= measured * 3 / 10 ? "within 30% of " + measured : "out of range: " + built);
		while (true) Sleep(1000);
	}
}
