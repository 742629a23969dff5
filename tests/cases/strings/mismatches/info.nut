class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "strings_mismatches"; }
	function GetShortName()   { return "STRS"; }
	function GetDescription() { return "Parameters that do not fit their codes are logged, and the script lives."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
