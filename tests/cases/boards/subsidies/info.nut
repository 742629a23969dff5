class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "boards_subsidies"; }
	function GetShortName()   { return "BSUB"; }
	function GetDescription() { return "Subsidies: offering, reading, events and expiry."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
