class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "api_15"; }
	function GetShortName()   { return "AP15"; }
	function GetDescription() { return "Calls the getters that API 15 adds."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "15"; }
}
RegisterGS(Info());
