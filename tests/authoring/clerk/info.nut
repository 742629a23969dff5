class Info extends GSInfo {
	function GetName()        { return "Clerk"; }
	function GetShortName()   { return "CLRK"; }
	function GetDescription() { return "Logs what players do."; }
	function GetAuthor()      { return "The Coupler project"; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-12-31"; }
	function GetAPIVersion()  { return "14"; }
	function CreateInstance() { return "Main"; }
	function GetSettings() {
		AddSetting({
			name = "level", description = "A number", min_value = 0, max_value = 9, default_value = 1,
			flags = CONFIG_INGAME,
		});
	}
}

RegisterGS(Info());
