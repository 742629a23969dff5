class Info extends GSInfo {
	function GetName()        { return "Toolworks Watch"; }
	function GetShortName()   { return "TOOL"; }
	function GetDescription() { return "Logs the tools that each works of the demo made in February."; }
	function GetAuthor()      { return "The Coupler project"; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-12-31"; }
	function GetAPIVersion()  { return "13"; }
	function CreateInstance() { return "Main"; }
}

RegisterGS(Info());
