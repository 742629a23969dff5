class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "operators"; }
	function GetShortName()   { return "OPER"; }
	function GetDescription() { return "Every operator of a switch in every size, and what chains do at their edges."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
