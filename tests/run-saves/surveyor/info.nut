class Info extends GSInfo {
	function GetAuthor() { return "test suite"; }
	function GetName() { return "surveyor"; }
	function GetShortName() { return "SURV"; }
	function GetDescription() { return "Part of the tests of run saves"; }
	function GetVersion() { return 1; }
	function GetDate() { return "2026-01-01"; }
	function GetAPIVersion() { return "14"; }
	function CreateInstance() { return "Main"; }
}
RegisterGS(Info());
