class Library extends GSLibrary {
	function GetAuthor()      { return "Coupler"; }
	function GetName()        { return "Outer library"; }
	function GetShortName()   { return "OUTE"; }
	function GetDescription() { return "Part of a test case"; }
	function GetVersion()     { return 2; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Outer"; }
	function GetCategory()    { return "Util"; }
}
RegisterLibrary(Library());
