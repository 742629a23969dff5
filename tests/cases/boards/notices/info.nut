class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "boards_notices"; }
	function GetShortName()   { return "BNOT"; }
	function GetDescription() { return "News, monitors, the pause, the admin port, the viewport and windows."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
