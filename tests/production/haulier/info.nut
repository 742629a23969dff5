class Info extends AIInfo {
	function GetAuthor() { return "test suite"; }
	function GetName() { return "Haulier"; }
	function GetShortName() { return "HAUL"; }
	function GetDescription() { return "Supplies one industry by lorry, over level land."; }
	function GetVersion() { return 1; }
	function GetDate() { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion() { return "14"; }
}
RegisterAI(Info());
