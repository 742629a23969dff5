class Info extends GSInfo {
	function GetAuthor() { return "test suite"; }
	function GetName() { return "flows_books"; }
	function GetShortName() { return "FLBO"; }
	function GetDescription() { return "Running costs, values and profits of vehicles, and company ratings."; }
	function GetVersion() { return 1; }
	function GetDate() { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion() { return "14"; }
}
RegisterGS(Info());
