class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "economy_chance"; }
	function GetShortName()   { return "ECCH"; }
	function GetDescription() { return "Totals that depend on chance lie in the same ranges as in the game."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
