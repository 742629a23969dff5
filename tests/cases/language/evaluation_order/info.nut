class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "conform_evaluation_order"; }
	function GetShortName()   { return "LORD"; }
	function GetDescription() { return "When operands are read, and what assignments and operators evaluate to."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
