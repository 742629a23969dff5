class IndustryWatchInfo extends GSInfo {
	function GetName()        { return "Industry Watch"; }
	function GetShortName()   { return "INDW"; }
	function GetDescription() { return "Lists each year the industries with the most cargo that nobody carries."; }
	function GetAuthor()      { return "The Coupler project"; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-12-31"; }
	function GetAPIVersion()  { return "13"; }
	function CreateInstance() { return "IndustryWatch"; }

	// Story pages, industry texts and news need no capability, so this script goes with any other.
	function GetCapabilities() { return {}; }

	function GetSettings() {
		AddSetting({
			name = "entries", description = "Industries on each year's page",
			min_value = 1, max_value = 20, flags = CONFIG_INGAME,
			easy_value = 3, medium_value = 3, hard_value = 3, custom_value = 3,
		});
	}
}

RegisterGS(IndustryWatchInfo());
