class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "getters_in_15"; }
	function GetShortName()   { return "GE15"; }
	function GetDescription() { return "The getters that OpenTTD 15 answers differently from 14.1."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "15"; }
}
RegisterGS(Info());
