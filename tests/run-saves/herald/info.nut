class Info extends GSInfo {
	function GetAuthor() { return "test suite"; }
	function GetName() { return "herald"; }
	function GetShortName() { return "HERA"; }
	function GetDescription() { return "Part of the tests of run saves"; }
	function GetVersion() { return 1; }
	function GetDate() { return "2026-01-01"; }
	function GetAPIVersion() { return "14"; }
	function CreateInstance() { return "Main"; }
	function GetSettings() {
		AddSetting({ name = "goals", description = "Goals to keep", min_value = 1, max_value = 9, default_value = 3, flags = 0 });
	}
}
RegisterGS(Info());
