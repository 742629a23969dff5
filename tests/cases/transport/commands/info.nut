class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "commands"; }
	function GetShortName()   { return "CMDS"; }
	function GetDescription() { return "Changes money, loans, names and the engines on sale."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
