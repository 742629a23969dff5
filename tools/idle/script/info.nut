class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "idle"; }
	function GetShortName()   { return "IDLE"; }
	function GetDescription() { return "Does nothing while a map is made."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
