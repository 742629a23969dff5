class Library extends GSLibrary {
	function GetAuthor()      { return "Coupler"; }
	function GetName()        { return "Classless library"; }
	function GetShortName()   { return "CLAS"; }
	function GetDescription() { return "Part of a test case"; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Classless"; }
	function GetCategory()    { return "Util"; }
}
RegisterLibrary(Library());
