class Info extends AIInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "builder"; }
	function GetShortName()   { return "BLDR"; }
	function GetDescription() { return "Builds a little of everything, for the test savegames."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterAI(Info());
