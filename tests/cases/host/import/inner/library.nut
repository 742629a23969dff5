class Library extends GSLibrary {
	function GetAuthor()      { return "Coupler"; }
	function GetName()        { return "Inner library"; }
	function GetShortName()   { return "INNE"; }
	function GetDescription() { return "Part of a test case"; }
	function GetVersion()     { return 1; }
	function GetDate()        { return "2026-01-01"; }
	function CreateInstance() { return "Inner"; }
	function GetCategory()    { return "Util"; }
}
RegisterLibrary(Library());
