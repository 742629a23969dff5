class %CLASS%Info extends GSInfo {
	function GetName()        { return "%TITLE%"; }
	function GetShortName()   { return "%SHORT%"; } // four characters that no other script has
	function GetDescription() { return "Towns grow quickly once enough passengers have come to them."; }
	function GetAuthor()      { return "Your name"; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function GetAPIVersion()  { return "13"; }
	function CreateInstance() { return "%CLASS%"; }

	// What the script changes that another script might change too. Coupler refuses to run two
	// scripts that would undo each other's work. OpenTTD itself ignores this function.
	function GetCapabilities() { return { TownGrowth = "exclusive" }; }

	function GetSettings() {
		AddSetting({
			name = "passengers", description = "Passengers that a town needs",
			min_value = 10, max_value = 10000, flags = CONFIG_INGAME,
			easy_value = 100, medium_value = 100, hard_value = 100, custom_value = 100,
		});
	}
}

RegisterGS(%CLASS%Info());
