class Info extends AIInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "engines"; }
	function GetShortName()   { return "ENGS"; }
	function GetDescription() { return "An AI hears of each engine that goes on sale."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterAI(Info());
