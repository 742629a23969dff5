class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "watcher"; }
	function GetShortName()   { return "WAKE"; }
	function GetDescription() { return "Asks to wake at every tick, and logs each new record of lateness."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "1.2"; }
}
RegisterGS(Info());
