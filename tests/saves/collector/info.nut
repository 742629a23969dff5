class Info extends AIInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "collector"; }
	function GetShortName()   { return "COLL"; }
	function GetDescription() { return "Buys whatever NewGRFs put on sale."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterAI(Info());
