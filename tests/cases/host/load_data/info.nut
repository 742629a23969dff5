class Info extends GSInfo {
	function GetAuthor()      { return "Coupler"; }
	function GetName()        { return "load_data"; }
	function GetShortName()   { return "CASE"; }
	function GetDescription() { return "A test case"; }
	function GetVersion()     { return 3; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
	function GetSettings() {
		AddSetting({ name = "level", description = "d", min_value = 0, max_value = 9, default_value = 1, flags = 0 });
	}
}
RegisterGS(Info());
