class Info extends GSInfo {
	function GetAuthor() { return "test suite"; }
	function GetName() { return "haulier"; }
	function GetShortName() { return "HAUL"; }
	function GetDescription() { return "Builds a feeder line from a forest to a sawmill for company 0."; }
	function GetVersion() { return 1; }
	function GetDate() { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion() { return "13"; }
}
RegisterGS(Info());
