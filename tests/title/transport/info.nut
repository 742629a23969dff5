class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "transport"; }
	function GetShortName()   { return "TRSP"; }
	function GetDescription() { return "Asks every getter about the map, companies, stations and vehicles."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
	function GetSettings() {
		AddSetting({ name = "each", description = "Log every answer, to find the one that differs",
			default_value = 0, flags = CONFIG_BOOLEAN });
		AddSetting({ name = "changed", description = "Also ask what OpenTTD 15 answers differently",
			default_value = 1, flags = CONFIG_BOOLEAN });
	}
}
RegisterGS(Info());
