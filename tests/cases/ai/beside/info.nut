class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "beside"; }
	function GetShortName()   { return "GAME"; }
	function GetDescription() { return "A Game Script and three AIs: their turns, events and signs, and a pause."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
