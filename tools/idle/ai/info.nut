class Info extends AIInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "idle"; }
	function GetShortName()   { return "IDLE"; }
	function GetDescription() { return "Stands in for the player, whom a headless game lacks."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterAI(Info());
