class Info extends GSInfo {
	function GetAuthor() { return "test suite"; }
	function GetName() { return "Deliveries"; }
	function GetShortName() { return "DLVR"; }
	function GetDescription() { return "Logs what a year brings: deliveries, town growth and company figures."; }
	function GetVersion() { return 1; }
	function GetDate() { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion() { return "13"; }
	function GetSettings() {
		AddSetting({ name = "growth", description = "The town growth rate to set, or 0 to leave it", min_value = 0, max_value = 4,
			easy_value = 0, medium_value = 0, hard_value = 0, custom_value = 0, flags = 0 });
		AddSetting({ name = "pause", description = "Pause at the end",
			easy_value = 0, medium_value = 0, hard_value = 0, custom_value = 0, flags = CONFIG_BOOLEAN });
	}
}
RegisterGS(Info());
