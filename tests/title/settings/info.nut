class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "settings"; }
	function GetShortName()   { return "STNG"; }
	function GetDescription() { return "Reads every game setting, and tries to push each past its limits."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
