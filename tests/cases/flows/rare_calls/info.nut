class Info extends GSInfo {
	function GetAuthor() { return "test suite"; }
	function GetName() { return "flows_rare_calls"; }
	function GetShortName() { return "FLRC"; }
	function GetDescription() { return "How often cargo arrives where few vehicles call."; }
	function GetVersion() { return 1; }
	function GetDate() { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion() { return "14"; }
}
RegisterGS(Info());
