class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "boards_signs"; }
	function GetShortName()   { return "BSIG"; }
	function GetDescription() { return "Signs: names, owners and who sees them."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
