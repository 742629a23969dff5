class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "strings_translated_typo"; }
	function GetShortName()   { return "STRS"; }
	function GetDescription() { return "An unknown code in a translated string costs every string."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
