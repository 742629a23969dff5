class TownCensusInfo extends GSInfo {
	function GetName()        { return "Town Census"; }
	function GetShortName()   { return "CENS"; }
	function GetDescription() { return "Ranks the towns by population and reports which one grew most each year."; }
	function GetAuthor()      { return "The Coupler project"; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-12-31"; }
	function GetAPIVersion()  { return "13"; }
	function CreateInstance() { return "TownCensus"; }

	// League tables, town texts and news need no capability, so this script goes with any other.
	function GetCapabilities() { return {}; }

	function GetSettings() {
		AddSetting({
			name = "places", description = "Towns in the league table",
			min_value = 3, max_value = 50, flags = CONFIG_INGAME,
			easy_value = 10, medium_value = 10, hard_value = 10, custom_value = 10,
		});
		AddSetting({
			name = "months", description = "Months between counts",
			min_value = 1, max_value = 12, flags = CONFIG_INGAME,
			easy_value = 3, medium_value = 3, hard_value = 3, custom_value = 3,
		});
	}
}

RegisterGS(TownCensusInfo());
