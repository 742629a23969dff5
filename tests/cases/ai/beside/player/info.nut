class Info extends AIInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "player"; }
	function GetShortName()   { return "PLAY"; }
	function GetDescription() { return "Acts as a company."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterAI(Info());
