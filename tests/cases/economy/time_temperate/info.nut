class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "economy_time"; }
	function GetShortName()   { return "ECTM"; }
	function GetDescription() { return "Two years of what does not depend on chance: output, building sites, ratings."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
