class Info extends AIInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "old_api"; }
	function GetShortName()   { return "OLDA"; }
	function GetDescription() { return "What the version of the API adds to that of 14.1, and what it costs."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "0.7"; }
}
RegisterAI(Info());
