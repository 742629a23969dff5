class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "strings_too_few_in_15"; }
	function GetShortName()   { return "STRS"; }
	function GetDescription() { return "API 15 does not pad a text that lacks parameters."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "15"; }
}
RegisterGS(Info());
