class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "strings_plural_words"; }
	function GetShortName()   { return "STRS"; }
	function GetDescription() { return "The wrong number of plural words costs every string."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
