class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "economy_town_growth"; }
	function GetShortName()   { return "ECTG"; }
	function GetDescription() { return "The growth rates that towns get from their served stations."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
