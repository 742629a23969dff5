class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "depot_names"; }
	function GetShortName()   { return "DPOT"; }
	function GetDescription() { return "Puts the names of depots on signs."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
