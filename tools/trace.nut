/*
 * Loaded before a script's own code, in the game and in Coupler alike. On a paused game it leaves nothing to chance,
 * so that the two logs must be equal: random numbers and the date are made here, and commands whose effect is
 * random are only tested. Each traced call logs its arguments, its result, the tick and the operations left, which
 * gives away any difference in the path that the script took.
 */
_trace <- { seed = 1, lines = 0, start = GSDate.GetCurrentDate() };

function _trace::Draw(limit) {
	seed = (seed * 1103515245 + 12345) & 0x7FFFFFFF;
	return limit <= 0 ? 0 : (seed >> 4) % limit;
}

GSBase.Rand <- function() { return ::_trace.Draw(1 << 27); };
GSBase.RandItem <- function(item) { return ::_trace.Draw(1 << 27); };
GSBase.RandRange <- function(limit) { return ::_trace.Draw(limit); };
GSBase.RandRangeItem <- function(item, limit) { return ::_trace.Draw(limit); };
GSBase.Chance <- function(hits, limit) { return ::_trace.Draw(limit) < hits; };
GSBase.ChanceItem <- function(item, hits, limit) { return ::_trace.Draw(limit) < hits; };
GSDate.GetSystemTime <- function() { return 1700000000 + ::GSController.GetTick() / 37; };
GSDate.GetCurrentDate <- function() { return ::_trace.start + ::GSController.GetTick() / 74; };
GSGame.IsPaused <- function() { return false; };

/* The game leaves the unused bytes of a button's reference uninitialised. */
if ("MakePushButtonReference" in GSStoryPage) {
	local push = GSStoryPage.MakePushButtonReference, tile = GSStoryPage.MakeTileButtonReference;
	GSStoryPage.MakePushButtonReference <- function(a, b) : (push) { return push(a, b) & ~0xFFFF00; };
	GSStoryPage.MakeTileButtonReference <- function(a, b, c) : (tile) { return tile(a, b, c) & ~0xFF0000; };
}

function _trace::Show(value) {
	local kind = typeof value;
	return kind == "integer" || kind == "bool" || kind == "float" || kind == "string" ? "" + value : kind;
}

/* A command cannot be given under acall(). */
function _trace::Call(f, a) {
	switch (a.len()) {
		case 0: return f();
		case 1: return f(a[0]);
		case 2: return f(a[0], a[1]);
		case 3: return f(a[0], a[1], a[2]);
		case 4: return f(a[0], a[1], a[2], a[3]);
		case 5: return f(a[0], a[1], a[2], a[3], a[4]);
		case 6: return f(a[0], a[1], a[2], a[3], a[4], a[5]);
		case 7: return f(a[0], a[1], a[2], a[3], a[4], a[5], a[6]);
	}
	return f(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
}

function _trace::Watch(owner, method, name, is_random) {
	local real = owner[method];
	owner[method] <- function(...) : (real, name, is_random) {
		local args = [];
		for (local i = 0; i < vargc; i++) args.append(vargv[i]);
		local mode = is_random ? ::GSTestMode() : null;
		local result = ::_trace.Call(real, args);
		if (++::_trace.lines > 50000) return result;
		local line = "@" + name + "(";
		foreach (i, arg in args) line += (i > 0 ? ", " : "") + ::_trace.Show(arg);
		/* Sleep() leaves whatever was on the stack as its result. */
		if (name == "GSController.Sleep") result = null;
		line += ") = " + ::_trace.Show(result) + " " + ::GSError.GetLastErrorString();
		::print(line + " t" + ::GSController.GetTick() + " o" + ::GSController.GetOpsTillSuspend());
		return result;
	};
}
