class Info extends GSInfo {
	function GetAuthor()      { return "Coupler"; }
	function GetName()        { return "settings"; }
	function GetShortName()   { return "CASE"; }
	function GetDescription() { return "A test case"; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
	function GetSettings() {
		AddSetting({ name = "levels", description = "d", min_value = 0, max_value = 9, easy_value = 1, medium_value = 2, hard_value = 3, custom_value = 4, flags = 0 });
		Add("plain", 5, CONFIG_NONE);
		AddLabels("plain", { _0 = "none", __1 = "less" });
		Add("high_fixed", 50, CONFIG_NONE);
		Add("high_in_game", 50, CONFIG_INGAME);
		Add("given", 1, CONFIG_INGAME);
		Add("given_high", 1, CONFIG_DEVELOPER);
		Add("a=b", 3.7, CONFIG_RANDOM);
		Add("wide", 1 << 40, CONFIG_INGAME);
		AddSetting({ name = "flag", description = "d", default_value = 1, flags = CONFIG_BOOLEAN });
		AddSetting({ name = "given_flag", description = "d", default_value = 0, flags = CONFIG_BOOLEAN });
	}
	function Add(name, value, flags) {
		AddSetting({ name = name, description = "d", min_value = -1, max_value = 9, default_value = value, flags = flags });
	}
}
RegisterGS(Info());
