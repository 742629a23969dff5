class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "boards_goals"; }
	function GetShortName()   { return "BGOL"; }
	function GetDescription() { return "Goals and questions: IDs, preconditions, ticks and modes."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
