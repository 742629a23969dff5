// What every other part uses: the shared state, patching the API, error traces, and knowing when it is safe to suspend.

local coupler = ::_coupler;

// The member whose code is running, or null.
coupler.current <- null;

// The release of OpenTTD, such as 14.
coupler.release <- (::GSController.GetVersion() >> 24) - 16;

// What the runtime itself saves. Each part adds its own slots, and keeps them in a form that the game can save.
// Members are known here by their `id`, so the records of an absent member stay its own.
coupler.state <- {
	format = 1,

	// The member to which everything belongs that was in the game before the bundle.
	heir = "",
};

// The game's methods that have been replaced, by names such as "GSGoal.New".
coupler.originals <- {};

// Replaces a method of the API with what `make` returns for it, unless this release lacks the method.
coupler.Patch <- function(class_name, name, make)
{
	if (!(class_name in this.game) || !(name in this.game[class_name])) return;
	local api = this.game[class_name];
	if (!(class_name + "." + name in this.originals)) this.originals[class_name + "." + name] <- api[name];
	api[name] <- make(api[name]);
}

// The game's own form of a method, whether or not it has been replaced.
coupler.Original <- function(class_name, name)
{
	local full_name = class_name + "." + name;
	return full_name in this.originals ? this.originals[full_name] : this.game[class_name][name];
}

// The game prints the file and line of an error only if nothing will catch it, or if it is told to print every
// error. The scheduler catches them all, so it asks for every one. A member's own `try` hushes that meanwhile.
coupler.is_hushed <- true;

// Returns what to give to `Unhush`.
coupler.Hush <- function()
{
	if (this.is_hushed) return true;
	this.game.notifyallexceptions(false);
	this.is_hushed = true;
	return false;
}

coupler.Unhush <- function(was_hushed)
{
	if (was_hushed) return;
	this.is_hushed = false;
	this.game.notifyallexceptions(true);
}

// A command or a Sleep() under a native function, such as Valuate() or call(), would end the whole bundle.
// The game does not say whether one is running, but it limits how deep they nest. This is a chain of acall()s
// as long as fits under Start(), so it fails anywhere deeper.
coupler.probe <- { acall = (function() {}).acall, chain = null };

coupler.Fits <- function(chain)
{
	local was_hushed = this.Hush(), fits = true;
	try {
		this.probe.acall.acall(chain);
	} catch (overflow) {
		fits = false;
	}
	this.Unhush(was_hushed);
	return fits;
}

// Start() calls this.
coupler.Calibrate <- function()
{
	// The innermost link calls a native function that does nothing.
	local chain = [this.game.type, [null, null]];
	for (local links = 0; links < 1000 && this.Fits(chain); links++) {
		this.probe.chain = chain;
		chain = [this.probe.acall, chain];
	}
}

coupler.RequireSuspendable <- function(method)
{
	if (this.Fits(this.probe.chain)) return;
	throw method + " is not allowed while a file loads, in a constructor, Save(), Load() or a valuator, or under call()";
}
