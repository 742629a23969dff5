class Info extends GSInfo {
	function GetAuthor() { return "test suite"; }
	function GetName() { return "Many cargoes"; }
	function GetShortName() { return "MANY"; }
	function GetDescription() { return "Logs the cargoes of a set of industries."; }
	function GetVersion() { return 1; }
	function GetDate() { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion() { return "13"; }
}
RegisterGS(Info());
