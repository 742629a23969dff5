// Squirrel here has no threads, but a generator can stop and go on. So each function that may have to wait has a
// twin: a generator with the same code, which takes `this` as its first parameter. A twin that calls a function
// looks for that function's twin, and yields whenever that one does.
//
// A twin yields PAUSE to end its member's turn. It returns NEXT to be replaced by `handed_over`, which is its
// form of a tail call. Anything else that it returns is the function's result.

// The twin of each function, by the function itself.
::_coupler_twins <- {};

// A twin's loops yield once `_coupler_clock()` differs from `_coupler_turn`.
::_coupler_clock <- ::GSController.GetTick;
::_coupler_turn <- 0;

::_coupler.Twins <- {
	PAUSE = ::_coupler.manifest.pause_signal,
	NEXT = ::_coupler.manifest.next_signal,
	handed_over = null,

	// For each function that has a twin, by its number: a function that makes the twin from its free variables
	// and its default arguments.
	makers = {},

	// Default arguments that wait for their function's `Pair`.
	kept = [],

	// Weak references to functions that were made inside others, and so can be made without end.
	passing = [],
	sweep_at = 64,

	// Notes a default argument, so that a function and its twin share the one value.
	function Keep(value)
	{
		this.kept.push(value);
		return value;
	}

	// Gives a new function its twin, and returns the function.
	function Pair(number, original, captured, default_count)
	{
		local first = this.kept.len() - default_count;
		if (default_count > 0) captured.extend(this.kept.slice(first));
		this.kept.resize(first);
		if (number in this.makers) ::_coupler_twins[original] <- this.makers[number](captured);
		return original;
	}

	function PairPassing(number, original, captured, default_count)
	{
		if (this.passing.len() >= this.sweep_at) this.Sweep.call(this);
		this.passing.push(original.weakref());
		return this.Pair(number, original, captured, default_count);
	}

	// Forgets the functions that nothing else refers to.
	function Sweep()
	{
		local living = [];
		for (local i = 0; i < this.passing.len(); i++) {
			local twin = this.Unpair(i);
			if (this.passing[i] == null || twin == null) continue;
			::_coupler_twins[this.passing[i]] <- twin;
			living.push(this.passing[i].weakref());
		}
		this.passing = living;
		this.sweep_at = 64 + 2 * living.len();
	}

	// A function of its own, so that no register keeps the original alive.
	function Unpair(i)
	{
		return ::_coupler_twins.rawdelete(this.passing[i]);
	}

	// The constructor of a class, if it has a twin. Anything else is returned as it is.
	function Entry(callee)
	{
		// A member named `instance` hides the only way to make an object without its constructor.
		if (typeof callee != "class" || !("constructor" in callee) || "instance" in callee) return callee;
		return callee.constructor in ::_coupler_twins ? callee.constructor : callee;
	}

	function TakeOver()
	{
		local generator = this.handed_over;
		this.handed_over = null;
		return generator;
	}
};

// Sleep() is where the waiting starts. Code without a twin still gets the game's, which makes every member wait.
::_coupler.Patch("GSController", "Sleep", function(sleep) {
	local original = function(ticks) : (sleep) {
		::_coupler.RequireSuspendable("Sleep()");
		sleep(ticks);
	};
	local pause = ::_coupler.Twins.PAUSE;
	::_coupler_twins[original] <- function(self, ticks) : (sleep, pause) {
		if (typeof ticks != "integer" || ticks <= 0) {
			// The game's own error for the wrong type.
			if (typeof ticks != "integer") sleep(ticks);
			::_coupler.current.Log("Warning", "Sleep() value should be > 0. Assuming value 1.");
			ticks = 1;
		}
		::_coupler.current.nap += ticks;
		yield pause;
	};
	return original;
});
