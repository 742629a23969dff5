class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "root_table"; }
	function GetShortName()   { return "ROOT"; }
	function GetDescription() { return "Every class of the API, with its parent, constants and methods."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
