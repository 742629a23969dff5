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

	// The tick at which each member wakes, by its index.
	sleepers = null,
	busy = [],

	// Members whose Save() failed, with the error.
	doomed = [],

	// Puts one member's surroundings in place of another's. It runs under call(), which cannot be suspended, so
	// a Save() always finds one whole.
	function Switch(next)
	{
		local coupler = ::_coupler, root = coupler.root, last = coupler.current;
		if (last != null) {
			local names = last.own_names;
			if (root.len() != coupler.Names.size + names.len()) {
				coupler.Names.Discover(last);
				names = last.own_names;
			}
			foreach (name, _ in names) names[name] = root.rawdelete(name);
			if (last.modes.len()) coupler.Modes.Suspend(last);
			if (last.has_extras) {
				coupler.Personal.NoteError(last);
				coupler.Names.Exchange(last);
			}
		}
		coupler.current = next;
		if (next == null) return;
		foreach (name, value in next.own_names) root[name] <- value;
		if (next.modes.len()) coupler.Modes.Resume(next);
		if (next.has_extras) {
			coupler.Names.Exchange(next);
			coupler.Personal.Resume(next);
		}
	}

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
			if (this.sleepers.HasItem(member.index)) this.sleepers[member.index] += this.tick() - this.AFTER_GENERATION;
		}
	}

	function Run()
	{
		local coupler = ::_coupler, members = coupler.members, busy = this.busy, tick = this.tick;
		local pause = coupler.Twins.PAUSE;
		local sleepers = this.sleepers = coupler.game.GSList();
		sleepers.Sort(sleepers.SORT_BY_VALUE, sleepers.SORT_ASCENDING);
		// So that the list is never empty.
		sleepers.AddItem(members.len(), this.NEVER);
		foreach (member in members) {
			if (!member.has_ended) busy.push(member);
		}

		// Those that wake by this tick go before the next busy member.
		local round = 0;
		for (;;) {
			local member = null, index = sleepers.Begin(), wake = sleepers.GetValue(index);
			if (wake <= round) {
				member = members[index];
				sleepers.RemoveItem(index);
			} else if (this.is_generating && (busy.len() == 0 || !this.MayBeGenerating())) {
				this.EndGeneration();
				continue;
			} else if (busy.len() > 0) {
				member = busy.remove(0);
			} else {
				if (wake > tick()) this.sleep(coupler.game.min(wake - tick(), 0x7FFFFFFF));
				round = tick();
				continue;
			}
			if (this.doomed.len() > 0) this.Reap();
			if (member.has_ended) continue;

			if (member != coupler.current) this.Switch.call(this, member);
			if (coupler.is_hushed) coupler.Unhush(false);
			::_coupler_turn = tick();
			// A suspended `try` remembers its place on the stack, so members are resumed here and nowhere else.
			local signal = null;
			try {
				do {
					if (signal != null) member.thread = coupler.Twins.TakeOver();
					signal = resume member.thread;
				} while (signal != pause && signal == coupler.Twins.NEXT);
			} catch (error) {
				coupler.Life.End(member, error);
				continue;
			}

			if (signal != pause) {
				coupler.Life.Finish(member);
			} else if (member.nap > 0) {
				sleepers.AddItem(member.index, member.nap + (this.is_generating ? this.AFTER_GENERATION : tick()));
				member.nap = 0;
			} else {
				busy.push(member);
			}
			if (wake > round) round = tick();
		}
	}

	// Save() may give no commands, so a member that died there is cleared away here.
	function Reap()
	{
		while (this.doomed.len() > 0) ::_coupler.Life.End(this.doomed.pop(), null);
	}
};
