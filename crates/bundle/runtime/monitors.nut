// Gives each member its own cargo monitors. Reading the game's counter empties it, so whatever one member's read
// finds there is credited to every member that watches the same thing.

local coupler = ::_coupler;

// By company, then by monitor, then by member: the amount that it has not read yet.
coupler.state.monitors <- {};

coupler.Monitors <- {
	// The game's four methods. A monitor's key holds the position of its method here.
	readers = [],
	stop_all = ::GSCargoMonitor.StopAllMonitoring,

	function Read(method, company, cargo, site, keep)
	{
		local amount = this.readers[method](company, cargo, site, true);
		if (amount < 0) return amount;

		local state = ::_coupler.state, id = ::_coupler.current.id, key = (site << 8 | cargo) << 2 | method;
		if (!(company in state.monitors)) state.monitors[company] <- {};
		local monitors = state.monitors[company];
		if (!(key in monitors)) {
			// One that counts already is from before the bundle.
			monitors[key] <- amount > 0 ? { [state.heir] = 0 } : {};
		}
		local unread = monitors[key];
		if (amount > 0) {
			foreach (watcher, _ in unread) unread[watcher] += amount;
		}
		amount = id in unread ? unread[id] : 0;
		if (keep) unread[id] <- 0; else this.Leave(company, key, id);
		return amount;
	}

	// The game's counter stops with the last member that watches it.
	function Leave(company, key, id)
	{
		local monitors = ::_coupler.state.monitors[company];
		monitors[key].rawdelete(id);
		if (monitors[key].len() > 0) return;
		delete monitors[key];
		this.readers[key & 3](company, key >> 2 & 0xFF, key >> 10, false);
	}

	function StopAll()
	{
		local state = ::_coupler.state, id = ::_coupler.current.id, left = 0;
		foreach (company, monitors in clone state.monitors) {
			foreach (key, unread in clone monitors) {
				if (id in unread) this.Leave.call(this, company, key, id);
			}
			left += monitors.len();
		}
		// That ends those from before the bundle too.
		if (left == 0 && id == state.heir) this.stop_all();
	}
};

foreach (method, name in ["TownDelivery", "IndustryDelivery", "TownPickup", "IndustryPickup"]) {
	coupler.Patch("GSCargoMonitor", "Get" + name + "Amount", function(read) : (method) {
		::_coupler.Monitors.readers.push(read);
		return function(company, cargo, site, keep) : (method) {
			local coupler = ::_coupler;
			if (coupler.Events.is_waiting()) coupler.Events.Pump();
			// call() cannot be suspended, so a Save() never comes between reading and crediting.
			return coupler.Monitors.Read.call(coupler.Monitors, method, company, cargo, site, keep);
		};
	});
}

::GSCargoMonitor.StopAllMonitoring <- function()
{
	::_coupler.Events.Pump();
	::_coupler.Monitors.StopAll();
}

// The game forgets a company's monitors with the company.
coupler.Events.watchers[::GSEvent.ET_COMPANY_BANKRUPT] <- function(event)
{
	::_coupler.state.monitors.rawdelete(::_coupler.game.GSEventCompanyBankrupt.Convert(event).GetCompanyID());
}

coupler.Events.watchers[::GSEvent.ET_COMPANY_MERGER] <- function(event)
{
	::_coupler.state.monitors.rawdelete(::_coupler.game.GSEventCompanyMerger.Convert(event).GetOldCompanyID());
}
