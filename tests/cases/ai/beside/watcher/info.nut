class Info extends AIInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "watcher"; }
	function GetShortName()   { return "WTCH"; }
	function GetDescription() { return "Logs its events."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "1.2"; }
}
RegisterAI(Info());
