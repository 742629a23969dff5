class Info extends AIInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "pace"; }
	function GetShortName()   { return "PACE"; }
	function GetDescription() { return "An AI's ticks, budget and command delay against the calendar."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterAI(Info());
