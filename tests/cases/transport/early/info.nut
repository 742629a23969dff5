class Info extends GSInfo {
	function GetAuthor() { return "test suite"; }
	function GetName() { return "transport_early"; }
	function GetShortName() { return "TREA"; }
	function GetDescription() { return "Roads and catchments before the first vehicle."; }
	function GetVersion() { return 1; }
	function GetDate() { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion() { return "14"; }
}
RegisterGS(Info());
