/*
 * A clock that only its script moves, for tools/check-bundles. Each look at it takes a tick, and Sleep() takes what it
 * asks for. On a paused game the script then does the same things however its turns fall. At the end it stops.
 */
_still <- {
	now = STILL_START, start = STILL_START, end = STILL_END, first_day = GSDate.GetCurrentDate(),

	function Move(ticks) {
		if (now < end && now + ticks >= end) ::GSLog.Info("(the clock stops)");
		now = now + ticks < end ? now + ticks : end;
		return now;
	}
	function Tick() { return Move(1) - start; }
	function Date() { return first_day + Move(1) / 74; }
	function Time() { return 1700000000 + Move(1) / 37; }
	function Ops() { return 10000; }
	function Paused() { return false; }

	/* How long to sleep in truth. */
	function Pass(ticks) {
		if (ticks <= 0) return ticks;
		return Move(ticks) < end ? 1 : 1000000;
	}
};
