class TradeCycleInfo extends GSInfo {
	function GetName()        { return "Trade Cycle"; }
	function GetShortName()   { return "CYCL"; }
	function GetDescription() { return "Booms, slumps and new technology for the Toolworks NewGRF."; }
	function GetAuthor()      { return "The Coupler project"; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-12-31"; }
	function GetAPIVersion()  { return "13"; }
	function CreateInstance() { return "TradeCycle"; }

	// Only one script can announce a format, while any number may send triggers.
	function GetCapabilities() { return { ["NewGRFBoard/economy"] = "exclusive", NewGRFTrigger = "shared" }; }

	function GetSettings() {
		AddSetting({
			name = "months", description = "Months in each phase of the cycle",
			min_value = 1, max_value = 120, flags = CONFIG_INGAME,
			easy_value = 9, medium_value = 9, hard_value = 9, custom_value = 9,
		});
		AddSetting({
			name = "tools", description = "Crates of tools that earn a works its first upgrade",
			min_value = 10, max_value = 100000, flags = CONFIG_NONE,
			easy_value = 1000, medium_value = 1000, hard_value = 1000, custom_value = 1000,
		});
	}
}

RegisterGS(TradeCycleInfo());
