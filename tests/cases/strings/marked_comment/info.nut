class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "marked_comment"; }
	function GetShortName()   { return "MARK"; }
	function GetDescription() { return "A byte order mark makes a string of a comment that has a colon."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
