class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "reach"; }
	function GetShortName()   { return "RECH"; }
	function GetDescription() { return "Asks what airports and stations reach under other settings."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
