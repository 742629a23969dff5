class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "conform_metamethods"; }
	function GetShortName()   { return "LMET"; }
	function GetDescription() { return "Metamethods of classes and delegates. An error in one counts as its absence."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
