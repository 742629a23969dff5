class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "economy_survey"; }
	function GetShortName()   { return "ECSV"; }
	function GetDescription() { return "Everything that can be read about cargoes, towns and industries."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
	function GetSettings() {
		AddSetting({ name = "as_14", description = "Also ask what OpenTTD 15 answers differently from 14",
			easy_value = 1, medium_value = 1, hard_value = 1, custom_value = 1, flags = CONFIG_BOOLEAN });
	}
}
RegisterGS(Info());
