// Gives each member a root table of its own, as far as it can tell. There is only one, so the slots that another
// member might touch are taken out when their member's turn ends. The linker lists those names.

::_coupler.Names <- {
	// Null if a member computes names, and so might touch any.
	contested = ::_coupler.manifest.contested,

	// The slots that stay in the root table, and how many there are.
	common = {},
	size = 0,

	// Leaves what the root table holds now to everyone.
	function Settle()
	{
		foreach (name, _ in ::_coupler.root) this.common[name] <- true;
		this.size = ::_coupler.root.len();
	}

	// In the code of a member that changes a class of the game's, that class has been renamed to a subclass.
	function Subclass(member)
	{
		local game = ::_coupler.game;
		foreach (name, alias in member.patches) {
			if (name in game) ::_coupler.root[alias] <- class extends game[name] {};
		}
	}

	// Prepares for a member that replaces functions or classes of the game's.
	function Shadow(member)
	{
		local root = ::_coupler.root;
		foreach (name in member.shadows) {
			if (name in this.common) member.shadowed[name] <- root[name];
		}
		if (member.shadowed.len() > 0) member.has_extras = true;
	}

	// Puts a member's replacements in place of the game's, or the other way round.
	function Exchange(member)
	{
		local root = ::_coupler.root, shadowed = member.shadowed;
		foreach (name, value in shadowed) {
			shadowed[name] = root.rawdelete(name);
			root[name] <- value;
		}
	}

	// Finds the slots that a member has added or deleted in its turn.
	function Discover(member)
	{
		local root = ::_coupler.root;
		member.own_names = {};
		foreach (name, _ in root) {
			if (name in this.common) continue;
			if (this.contested == null || name in this.contested) {
				member.own_names[name] <- null;
			} else {
				this.common[name] <- true;
			}
		}
		this.size = root.len() - member.own_names.len();
		// A change shows in the number of slots, unless as many went as came. No number fits one that deletes.
		member.own_count = member.deletes_globals ? -this.size : member.own_names.len();
	}
};
