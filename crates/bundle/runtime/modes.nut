// GSCompanyMode, GSTestMode, GSExecMode, GSAsyncMode and GSAccounting change the whole VM for as long as they live.
// So a member's object is only a stand-in that holds the game's. That one is dropped when the member's turn ends,
// and made anew when the next begins.
//
// The game's objects of one family must end in the reverse order of their making. A stand-in therefore holds a
// link: the game's object, and the link of the one before it in its family.

::_coupler.Modes <- {
	// The member's newest living stand-in of a family, or null.
	function Innermost(member, family)
	{
		for (local i = member.modes.len() - 1; i >= 0; i--) {
			local mode = member.modes[i];
			if (mode != null && mode._kind.family == family) return mode;
		}
		return null;
	}

	function IsOn(family)
	{
		local mode = this.Innermost(::_coupler.current, family);
		return mode != null && (family == "test" ? mode._kind.name == "GSTestMode" : mode._argument);
	}

	// Makes the game's object for a stand-in, and puts the stand-in last among the member's.
	function Open(member, mode)
	{
		local outer = this.Innermost(member, mode._kind.family), native = mode._kind.native;
		mode._link = [mode._argument == null ? native() : native(mode._argument), outer == null ? null : outer._link];
		member.modes.push(mode.weakref());
	}

	function Add(mode)
	{
		local modes = ::_coupler.current.modes;
		for (local i = modes.len() - 1; i >= 0; i--) {
			if (modes[i] == null) modes.remove(i);
		}
		::_coupler.current.has_extras = true;
		this.Open(::_coupler.current, mode);
	}

	function Suspend(member)
	{
		for (local i = member.modes.len() - 1; i >= 0; i--) {
			local mode = member.modes[i];
			if (mode == null) continue;
			if (mode._kind.family == "costs") mode._carried += mode._link[0].GetCosts();
			mode._link = null;
		}
	}

	function Resume(member)
	{
		local modes = member.modes;
		member.modes = [];
		foreach (mode in modes) {
			if (mode != null) this.Open(member, mode);
		}
	}
};

local coupler = ::_coupler;
local families = {
	GSCompanyMode = "company", GSTestMode = "test", GSExecMode = "test", GSAsyncMode = "async", GSAccounting = "costs"
};
foreach (name, family in families) {
	if (!(name in coupler.game)) continue;
	local api = coupler.game[name];
	// The game's class becomes the stand-in. A subclass made before that keeps the game's methods.
	local kind = { name = name, family = family, native = class extends api {} };
	foreach (field in ["_kind", "_argument", "_link"]) api[field] <- null;
	api._carried <- 0;
	api.constructor <- function(...) : (kind) {
		this._kind = kind;
		if (vargc > 0) this._argument = vargv[0];
		// call() cannot be suspended, so a Save() never finds the job half done.
		::_coupler.Modes.Add.call(::_coupler.Modes, this);
	};
}

// As in the game, every GSAccounting answers for the innermost one.
::GSAccounting.GetCosts <- function()
{
	local mode = ::_coupler.Modes.Innermost(::_coupler.current, "costs");
	return (function() { return this._link[0].GetCosts() + this._carried; }).call(mode);
}

::GSAccounting.ResetCosts <- function()
{
	local mode = ::_coupler.Modes.Innermost(::_coupler.current, "costs");
	(function() { this._link[0].ResetCosts(); this._carried = 0; }).call(mode);
}
