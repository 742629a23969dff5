class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "keeper"; }
	function GetShortName()   { return "KEEP"; }
	function GetDescription() { return "Leaves data and texts in the test savegames."; }
	function GetVersion()     { return 7; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
	function GetSettings() {
		AddSetting({ name = "level", description = "Level", min_value = 0, max_value = 9, easy_value = 1,
			medium_value = 1, hard_value = 1, custom_value = 1, flags = 0 });
	}
}
RegisterGS(Info());
