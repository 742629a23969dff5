// Lets the members take turns. A turn ends when its member sleeps, or soon after the tick in which it began.
//
// Members that wake go first, in the order of their times. Between two rounds of those, one member gets a turn
// that was interrupted earlier. So a sleeper waits for at most one busy member, and nobody starves.

::_coupler.Scheduler <- {
	NEVER = 1 << 60,
	// Where naps start from while the map is generated.
	AFTER_GENERATION = 1 << 40,
	// The game gives a script this many ticks during map generation.
	GENERATION_TICKS = 2500,

	tick = ::GSController.GetTick,
	sleep = ::_coupler.Original("GSController", "Sleep"),
	first_date = null,

	// In a new game, scripts run inside map generation until they first sleep. Every member gets that chance.
	is_generating = false,

	// The tick at which each member wakes, by its index. It is NEVER for those that are busy or have ended.
	sleepers = null,
	busy = [],

	// Members whose Save() failed.
	doomed = [],

	// Nothing tells a script that the map is being generated. But then there is no company, and no day passes.
	function MayBeGenerating()
	{
		local game = ::_coupler.game;
		if (this.first_date == null) this.first_date = game.GSDate.GetCurrentDate();
		for (local company = 0; company < game.GSCompany.COMPANY_LAST; company++) {
			if (game.GSCompany.ResolveCompanyID(company) != game.GSCompany.COMPANY_INVALID) return false;
		}
		return game.GSDate.GetCurrentDate() == this.first_date && this.tick() < this.GENERATION_TICKS;
	}

	function EndGeneration()
	{
		this.is_generating = false;
		foreach (member in ::_coupler.members) {
			if (this.sleepers[member.index] != this.NEVER) this.sleepers[member.index] += this.tick() - this.AFTER_GENERATION;
		}
	}

	// Every operation here is spent at each turn, so what can be a local is one.
	function Run()
	{
		local coupler = ::_coupler, members = coupler.members, busy = this.busy, tick = this.tick, never = this.NEVER;
		local pause = coupler.Twins.PAUSE, next = coupler.Twins.NEXT, switch_to = coupler.Switch;
		local nap_start = this.is_generating ? function() { return ::_coupler.Scheduler.AFTER_GENERATION; } : tick;
		local sleepers = this.sleepers = coupler.game.GSList();
		sleepers.Sort(sleepers.SORT_BY_VALUE, sleepers.SORT_ASCENDING);
		foreach (member in members) {
			sleepers.AddItem(member.index, never);
			busy.push(member);
		}

		// Those that wake by `round` go before the next busy member.
		local round = 0, index, member, signal;
		for (;;) {
			index = sleepers.Begin();
			if (sleepers[index] <= round) {
				member = members[index];
			} else {
				this.Reap();
				if (this.is_generating && (busy.len() == 0 || !this.MayBeGenerating())) {
					this.EndGeneration();
					nap_start = tick;
					continue;
				}
				local now = tick();
				if (round < 0 || busy.len() == 0 && sleepers[index] <= now) {
					round = now;
					continue;
				}
				if (busy.len() == 0) {
					this.sleep(coupler.game.min(sleepers[index] - now, 0x7FFFFFFF));
					round = tick();
					continue;
				}
				member = busy.remove(0);
				index = member.index;
				// The next round starts when this turn is over.
				round = -1;
			}
			if (member.has_ended) {
				sleepers[index] = never;
				continue;
			}

			if (member != coupler.current) switch_to.call(coupler, member);
			if (coupler.is_hushed) coupler.Unhush(false);
			::_coupler_turn = tick();
			// A suspended `try` remembers its place on the stack, so members are resumed here and nowhere else.
			try {
				while ((signal = resume member.thread) == next) member.thread = coupler.Twins.TakeOver();
			} catch (error) {
				coupler.Life.End(member, error);
				continue;
			}

			if (signal != pause) {
				coupler.Life.Finish(member);
			} else if (member.nap) {
				sleepers[index] = nap_start() + member.nap;
				member.nap = 0;
			} else {
				sleepers[index] = never;
				busy.push(member);
			}
		}
	}

	// Save() may give no commands, so a member that died there is cleared away here.
	function Reap()
	{
		while (this.doomed.len() > 0) ::_coupler.Life.End(this.doomed.pop(), null);
	}
};

// Puts one member's surroundings in place of another's. It is run by call(), which cannot be suspended, so a
// Save() always finds one whole.
local root = ::_coupler.root, names = ::_coupler.Names;
::_coupler.Switch <- function(next) : (root, names)
{
	local table = root, last = this.current;
	if (last) {
		if (table.len() != names.size + last.own_count) names.Discover(last);
		local own = last.own_names;
		foreach (name, _ in own) own[name] = table.rawdelete(name);
		if (last.has_extras) {
			this.Modes.Suspend(last);
			this.Personal.NoteError(last);
			names.Exchange(last);
		}
	}
	if (!(this.current = next)) return;
	foreach (name, value in next.own_names) table[name] <- value;
	if (next.has_extras) {
		names.Exchange(next);
		this.Modes.Resume(next);
		this.Personal.Resume(next);
	}
}
