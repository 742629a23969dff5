class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "bench_strings"; }
	function GetShortName()   { return "BSTR"; }
	function GetDescription() { return "Building, splitting, searching and comparing strings."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
