class Info extends GSInfo {
	function GetAuthor() { return "test suite"; }
	function GetName() { return "flows_bankruptcy"; }
	function GetShortName() { return "FLBA"; }
	function GetDescription() { return "Two companies in debt, of which the second is closed."; }
	function GetVersion() { return 1; }
	function GetDate() { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion() { return "14"; }
}
RegisterGS(Info());
