class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "nature"; }
	function GetShortName()   { return "NATR"; }
	function GetDescription() { return "Digs at the coast and inland, and watches the sea, snow and sand come back."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
