class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "conform_op_costs"; }
	function GetShortName()   { return "LOPS"; }
	function GetDescription() { return "What each construct costs in operations."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
