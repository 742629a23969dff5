class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "random-commands"; }
	function GetShortName()   { return "RCMD"; }
	function GetDescription() { return "Gives a seeded sequence of commands in a paused game."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
	function GetSettings() {
		AddSetting({ name = "seed", description = "Chooses the sequence",
			min_value = 0, max_value = 1000000, default_value = 1, flags = CONFIG_NONE });
		AddSetting({ name = "commands", description = "How many to give",
			min_value = 0, max_value = 1000000, default_value = 2000, flags = CONFIG_NONE });
		AddSetting({ name = "each", description = "Log every command and tile, to find the one that differs",
			default_value = 0, flags = CONFIG_BOOLEAN });
	}
}
RegisterGS(Info());
