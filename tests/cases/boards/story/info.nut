class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "boards_story"; }
	function GetShortName()   { return "BSTO"; }
	function GetDescription() { return "Story pages, their elements, buttons and lists."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
