class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "strings_codes"; }
	function GetShortName()   { return "STRS"; }
	function GetDescription() { return "Every kind of code that shows a number."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
