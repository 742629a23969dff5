// What a test is to the script API.
class TestInfo extends GSInfo {
	function GetName()        { return "the test"; }
	function GetShortName()   { return "test"; }
	function GetDescription() { return ""; }
	function GetAuthor()      { return ""; }
	function GetVersion()     { return 1; }
	function GetDate()        { return ""; }
	function GetAPIVersion()  { return "VERSION"; }
	function CreateInstance() { return "Test"; }
}

RegisterGS(TestInfo());
