class Info extends GSInfo {
	function GetName()        { return "Crier"; }
	function GetShortName()   { return "CRIE"; }
	function GetDescription() { return "Puts up a goal and a sign."; }
	function GetAuthor()      { return "The Coupler project"; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-12-31"; }
	function GetAPIVersion()  { return "14"; }
	function CreateInstance() { return "Main"; }
	function GetSettings() {
		AddSetting({
			name = "volume", description = "A number", min_value = 0, max_value = 9, default_value = 1,
			flags = CONFIG_INGAME,
		});
	}
}

RegisterGS(Info());
