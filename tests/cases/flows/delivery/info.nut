class Info extends GSInfo {
	function GetAuthor() { return "test suite"; }
	function GetName() { return "flows_delivery"; }
	function GetShortName() { return "FLDE"; }
	function GetDescription() { return "What follows from lorries delivering wood, and what stops them."; }
	function GetVersion() { return 1; }
	function GetDate() { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion() { return "14"; }
}
RegisterGS(Info());
