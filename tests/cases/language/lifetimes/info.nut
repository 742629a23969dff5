class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "conform_lifetimes"; }
	function GetShortName()   { return "LLIF"; }
	function GetDescription() { return "When leftover copies in registers let an object die."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
