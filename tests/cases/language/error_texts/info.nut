class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "conform_error_texts"; }
	function GetShortName()   { return "LERR"; }
	function GetDescription() { return "The text of each error that a script can catch."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
