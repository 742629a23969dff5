class Info extends GSInfo {
	function GetAuthor() { return "test suite"; }
	function GetName() { return "no_streets"; }
	function GetShortName() { return "NOST"; }
	function GetDescription() { return "How many houses towns find room for when they may lay no streets."; }
	function GetVersion() { return 1; }
	function GetDate() { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion() { return "14"; }
}
RegisterGS(Info());
