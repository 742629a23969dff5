class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "strings_gender_pragma"; }
	function GetShortName()   { return "STRS"; }
	function GetDescription() { return "Scripts have no genders, and asking for them costs every string."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "13"; }
}
RegisterGS(Info());
