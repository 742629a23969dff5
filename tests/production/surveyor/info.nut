class Info extends GSInfo {
	function GetAuthor() { return "test suite"; }
	function GetName() { return "Surveyor"; }
	function GetShortName() { return "SURV"; }
	function GetDescription() { return "Logs where a company could build each type of industry, and what the industries accept."; }
	function GetVersion() { return 1; }
	function GetDate() { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion() { return "14"; }
}
RegisterGS(Info());
