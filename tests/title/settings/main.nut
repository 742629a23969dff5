require("names.nut");

class Main extends GSController {
	function Save() { return {}; }

	function Try(name, value) {
		local worked = GSGameSettings.SetValue(name, value);
		return " " + (worked ? "" : "refused:") + GSGameSettings.GetValue(name);
	}

	function Start() {
		if (!GSGame.IsPaused()) GSGame.Pause();
		foreach (name in ["town_growth_rate", "type", "yapf.max_search_nodes", "economy", "", "rate", "Economy.bribe", "max_loan"]) {
			GSLog.Info(name + ": " + GSGameSettings.IsValid(name) + " " + GSGameSettings.GetValue(name));
		}
		foreach (name in NAMES) {
			local line = name + " " + GSGameSettings.GetValue(name);
			foreach (value in [-1, 0, 1 << 40]) line += Try(name, value);
			GSLog.Info(line);
		}
		GSLog.Info("done");
		while (true) Sleep(100000);
	}
}
