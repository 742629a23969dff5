class GrowthPlanInfo extends GSInfo {
	function GetName()        { return "Growth Plan"; }
	function GetShortName()   { return "GROW"; }
	function GetDescription() { return "Builds up the smallest towns, a few at a time, until they are worth serving."; }
	function GetAuthor()      { return "The Coupler project"; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-12-31"; }
	function GetAPIVersion()  { return "13"; }
	function CreateInstance() { return "GrowthPlan"; }

	// Two scripts that both steer growth would undo each other's work, so Coupler lets only one
	// hold TownGrowth. OpenTTD itself ignores this function.
	function GetCapabilities() { return { TownGrowth = "exclusive" }; }

	function GetSettings() {
		AddSetting({
			name = "towns", description = "Towns in the plan at one time",
			min_value = 1, max_value = 20, flags = CONFIG_INGAME,
			easy_value = 3, medium_value = 3, hard_value = 3, custom_value = 3,
		});
		AddSetting({
			name = "gain", description = "Inhabitants that each town is to gain",
			min_value = 50, max_value = 5000, flags = CONFIG_INGAME,
			easy_value = 200, medium_value = 200, hard_value = 200, custom_value = 200,
		});
		AddSetting({
			name = "days", description = "Days between new houses in those towns",
			min_value = 1, max_value = 200, flags = CONFIG_INGAME,
			easy_value = 20, medium_value = 20, hard_value = 20, custom_value = 20,
		});
	}
}

RegisterGS(GrowthPlanInfo());
