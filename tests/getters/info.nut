class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "getters"; }
	function GetShortName()   { return "GETT"; }
	function GetDescription() { return "Asks every getter about many things in a paused game."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
	function GetSettings() {
		AddSetting({ name = "each", description = "Log every answer, where otherwise there are checksums",
			default_value = 0, flags = CONFIG_BOOLEAN });
		AddSetting({ name = "once", description = "Ask each question about one thing only",
			default_value = 0, flags = CONFIG_BOOLEAN });
	}
}
RegisterGS(Info());
