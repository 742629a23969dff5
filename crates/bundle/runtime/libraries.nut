// Gives each member its own copy of the libraries that it imports, since they keep state.

::_coupler.Libraries <- {
	// The class that a library is being loaded into. The first statement of its main.nut makes it `this`.
	home = null,

	// Returns the library's class.
	function Load(member, key)
	{
		local library = member.libraries[key];
		if (!(key in member.imported)) {
			local home = class {};
			this.home = home;
			::_coupler.Require(library.folder + "/main.nut");
			member.imported[key] <- home;
		}
		if (!(library.main_class in member.imported[key])) {
			throw "unable to find class '" + library.main_class + "' in the library '" + key + "'";
		}
		return member.imported[key][library.main_class];
	}

	// The path in the bundle for one that a member has computed. Such a member's files are in lower case.
	function Path(path)
	{
		if (typeof path != "string") return path;
		path = path.tolower();
		for (local at = path.find("\\"); at != null; at = path.find("\\")) {
			path = path.slice(0, at) + "/" + path.slice(at + 1);
		}
		return path;
	}
};

::import <- function(name, alias, version)
{
	local member = ::_coupler.current, key = name.tolower() + "." + version;
	local library = key in member.libraries
		? ::_coupler.Libraries.Load(member, key)
		// One that the linker could not foresee may still be installed.
		: ::_coupler.game["import"](name, "", version);
	if (alias != "") this[alias] <- class extends library {};
	return library;
}
