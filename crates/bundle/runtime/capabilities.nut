// Decides whether a member may change something that all share. The linker has settled what each one holds.

::_coupler.Capabilities <- {
	// Whether two names mean one capability. A setting can be named with or without its group, and `*` is any.
	function Match(a, b)
	{
		if (a == b) return true;
		local family = "Setting/";
		if (a.find(family) != 0 || b.find(family) != 0) return false;
		if (a == family + "*" || b == family + "*") return true;
		local short = "." + (a.len() < b.len() ? a : b).slice(family.len()), full = a.len() < b.len() ? b : a;
		return full.slice(full.len() - short.len()) == short;
	}

	function IsAmong(capability, names)
	{
		foreach (name in names) {
			if (this.Match(name, capability)) return true;
		}
		return false;
	}

	// A setting's capability as the linker has it, if some member holds or is denied it.
	function InFull(capability)
	{
		foreach (member in ::_coupler.members) {
			local names = clone member.denied;
			foreach (name, _ in member.holds) names.push(name);
			foreach (name in names) {
				if (name.len() > capability.len() && this.Match(name, capability)) return name;
			}
		}
		return capability;
	}

	// "shared", "exclusive", or null if the member does not hold it.
	function ModeOf(member, capability)
	{
		if (member.denied.len() > 0 && this.IsAmong(capability, member.denied)) return null;
		if (capability in member.holds) return member.holds[capability];
		foreach (name, mode in member.holds) {
			if (this.Match(name, capability)) return mode;
		}
		return null;
	}

	// Returns null if the member holds the capability or can have it now, and otherwise the reason.
	function Request(member, capability)
	{
		if (this.ModeOf(member, capability) != null) return null;
		local manifest = ::_coupler.manifest;
		if (this.IsAmong(capability, member.denied)) return manifest.denial;
		if (member.limit != null) return member.limit;

		local mode = this.IsAmong(capability, manifest.exclusive) ? "exclusive" : "shared";
		if (!this.IsAmong(capability, manifest.shared)) {
			foreach (rival in ::_coupler.members) {
				local held = this.ModeOf(rival, capability);
				if (held == "exclusive" || held != null && mode == "exclusive") return rival.name + " holds";
			}
		}
		member.holds[capability] <- mode;
		member.acquired.push(capability);
		return null;
	}

	// Whether the running member may give a command. If not, it gets the error and one warning for the method.
	function Admit(command, args)
	{
		local member = ::_coupler.current, capability = command.needs;
		if (capability == "Setting/") {
			// A call for no setting fails anyway.
			if (args.len() == 0 || !::_coupler.game.GSGameSettings.IsValid(args[0])) return true;
			capability = this.InFull(capability + args[0]);
		}
		local reason = this.Request(member, capability);
		if (reason == null) return true;
		::_coupler.Personal.SetError(member, ::_coupler.manifest.missing_capability, "ERR_CAPABILITY_MISSING");
		member.WarnOnce(command.name,
			command.name + " fails with ERR_CAPABILITY_MISSING: it needs " + capability + ", which " + reason);
		return false;
	}
};

::GSError.ERR_CAPABILITY_MISSING <- ::_coupler.manifest.missing_capability;
