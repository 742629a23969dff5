class Info extends GSInfo {
	function GetAuthor() { return "test suite"; }
	function GetName() { return "Recorder"; }
	function GetShortName() { return "PROD"; }
	function GetDescription() { return "Logs each industry's monthly production, and deliveries on their ticks."; }
	function GetVersion() { return 1; }
	function GetDate() { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion() { return "14"; }
	function GetSettings() {
		AddSetting({ name = "trees", description = "How trees spread, which shifts the game's random numbers",
			min_value = 0, max_value = 3, default_value = 2, flags = 0 });
		AddSetting({ name = "watch", description = "The industry whose deliveries are logged, or -1",
			min_value = -1, max_value = 64000, default_value = -1, flags = 0 });
	}
}
RegisterGS(Info());
