class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "arguments_in_15"; }
	function GetShortName()   { return "AR15"; }
	function GetDescription() { return "What a script that declares API 15 finds changed."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "15"; }
}
RegisterGS(Info());
