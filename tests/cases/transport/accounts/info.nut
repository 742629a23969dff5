class Info extends GSInfo {
	function GetAuthor()      { return "test suite"; }
	function GetName()        { return "accounts"; }
	function GetShortName()   { return "ACCT"; }
	function GetDescription() { return "Follows a company's books, prices and engines through the years."; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Main"; }
	function GetAPIVersion()  { return "14"; }
}
RegisterGS(Info());
