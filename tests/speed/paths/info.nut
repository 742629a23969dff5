class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "bench_paths"; }
	function GetShortName()   { return "BPAT"; }
	function GetDescription() { return "A* over the map, with a heap and nodes written in Squirrel."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
