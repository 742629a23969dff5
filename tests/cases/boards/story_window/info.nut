class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "story_window"; }
	function GetShortName()   { return "STWI"; }
	function GetDescription() { return "Showing a page opens the story book of the player."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
