class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "economy_commands"; }
	function GetShortName()   { return "ECCM"; }
	function GetDescription() { return "Results, errors, costs, delays and events of the commands for towns and industries."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
