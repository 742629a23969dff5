class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "bench_objects"; }
	function GetShortName()   { return "BOBJ"; }
	function GetDescription() { return "Classes, inheritance and short-lived instances."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
