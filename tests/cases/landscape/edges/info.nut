class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "edges"; }
	function GetShortName()   { return "EDGE"; }
	function GetDescription() { return "Fixes and frees the edges of the map, and works next to them."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
