class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "economy_growth"; }
	function GetShortName()   { return "ECGR"; }
	function GetDescription() { return "The ticks on which towns grow, and what stops them."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
