class Info extends AIInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "resumed"; }
	function GetShortName()   { return "RSMD"; }
	function GetDescription() { return "An AI of the savegame gets its company, settings and data back."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
	function GetSettings() {
		AddSetting({ name = "level", description = "", min_value = 0, max_value = 9, easy_value = 1, medium_value = 1,
			hard_value = 1, custom_value = 1, flags = AICONFIG_INGAME });
	}
}
RegisterAI(Info());
