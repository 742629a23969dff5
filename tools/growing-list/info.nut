class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "growing_list"; }
	function GetShortName()   { return "GROW"; }
	function GetDescription() { return "Works through one GSList of any length."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
	function GetSettings() {
		AddSetting({ name = "items", description = "Items", min_value = 0, max_value = 100000000, easy_value = 0,
			medium_value = 0, hard_value = 0, custom_value = 0, flags = CONFIG_NONE });
	}
}
RegisterGS(Info());
