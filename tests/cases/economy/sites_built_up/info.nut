class Info extends GSInfo {
	function GetAuthor()      { return "Coupler"; }
	function GetName()        { return "sites_built_up"; }
	function GetShortName()   { return "CASE"; }
	function GetDescription() { return "A test case"; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
