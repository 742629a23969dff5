// Takes each member through loading and starting in the game's order, and through its end.

::_coupler.Life <- {
	// Ten times what the game allows a constructor, Load() or Save(), so that wrappers never make the difference.
	MAX_OPS = 1000000,

	ops_left = ::GSController.GetOpsTillSuspend,

	function Begin()
	{
		local coupler = ::_coupler;
		coupler.Saving.Unpack.call(coupler.Saving);
		coupler.Calibrate();
		coupler.Personal.Seed();
		foreach (member in coupler.members) {
			this.DefineStrings(member);
			coupler.Names.Subclass(member);
		}
		coupler.Names.Settle();
		foreach (member in coupler.members) coupler.Names.Shadow(member);
		coupler.Scheduler.is_generating = coupler.Saving.origin == "none" && coupler.Scheduler.MayBeGenerating();

		foreach (id, _ in clone coupler.state.pausers) {
			if (!(id in coupler.members_by_id)) coupler.Pause.Release(id);
		}
		foreach (member in coupler.members) {
			coupler.Switch.call(coupler, member);
			try {
				this.Load(member);
			} catch (error) {
				this.End(member, error);
			}
		}
	}

	// In a member's code, GSText has been renamed to a subclass that has its own strings under their own names.
	function DefineStrings(member)
	{
		local coupler = ::_coupler;
		coupler.Require(member.folder + "/strings.nut");
		local strings = delete coupler.strings;
		coupler.root[strings.name] <- strings.Define(member.records_texts ? coupler.RecordedText : ::GSText);
		if (!member.records_texts) return;
		local codes = strings.Codes(), first = strings.first;
		coupler.Texts.codes[member.id] <- function(number) : (codes, first) {
			return number >= first && number - first < codes.len() ? codes[number - first] : "";
		};
	}

	function Load(member)
	{
		local coupler = ::_coupler, saved = member.saved;
		if (member.api > coupler.release) throw "it needs OpenTTD " + member.api;
		coupler.Require(member.folder + "/script/main.nut");
		if (!(member.main_class in coupler.root)) throw "there is no class named " + member.main_class;
		local controller = this.Call("The constructor", coupler.root[member.main_class], coupler.root, []);
		member.controller = controller;

		if (saved != null && (saved.version < member.oldest_loadable || saved.version > member.version)) {
			member.Log("Warning", "Version " + member.version + " cannot load the data of version " + saved.version + ", and starts afresh.");
			saved = null;
		}
		if (saved == null) {
			local is_joining = coupler.has_several || coupler.Saving.origin != "none";
			if (member.awaits_companies && is_joining) coupler.Events.Introduce(member);
		} else if (saved.data != null) {
			this.Restore(member, saved);
		}
		if (!("Start" in controller)) throw "the class " + member.main_class + " has no Start()";
		local start = controller.Start;
		member.thread = start in ::_coupler_twins ? ::_coupler_twins[start](controller) : this.Plain(controller);
		member.saved = null;
	}

	function Restore(member, saved)
	{
		if ("Load" in member.controller) {
			this.Call("Load()", member.controller.Load, member.controller, [saved.version, saved.data]);
		} else {
			member.Log("Warning", "Loading failed: there was data for the script to load, but the script does not have a Load() function.");
		}
	}

	// Runs a Start() that has no twin.
	function Plain(controller)
	{
		controller.Start();
		return;
		yield;
	}

	// Calls a member's constructor, Load() or Save(), where it may not wait, and stops it if it does not end.
	function Call(what, callee, self, args)
	{
		local call = { what = what, callee = callee, self = self, args = args, result = null, error = null };
		this.Guard.call(this, call);
		if (call.error != null) throw call.error[0];
		return call.result;
	}

	// Runs under call(), so nothing sees the changed clock.
	function Guard(call)
	{
		local clock = ::_coupler_clock, floor = this.ops_left() - this.MAX_OPS;
		// Save() may have interrupted a tail call.
		local handed_over = ::_coupler.Twins.TakeOver();
		::_coupler_clock = function() : (floor) { return ::_coupler.Life.ops_left() > floor ? ::_coupler_turn : -1; };
		// From OpenTTD 14, Valuate() stops even a loop that has no twin.
		local once = ::_coupler.game.GSList();
		once.AddItem(0, 0);
		try {
			once.Valuate(function(_, call) { ::_coupler.Life.Drive(call); return 0; }, call);
		} catch (error) {
			call.error = [error];
		}
		::_coupler_clock = clock;
		::_coupler.Twins.handed_over = handed_over;
	}

	function Drive(call)
	{
		local twins = ::_coupler.Twins, entry = twins.Entry(call.callee), args = call.args;
		if (!(entry in ::_coupler_twins)) {
			call.result = (typeof entry == "class" ? entry() : args.len() == 0 ? call.self.Save() : call.self.Load(args[0], args[1]));
			return;
		}
		local self = entry == call.callee ? call.self : call.callee.instance(), twin = ::_coupler_twins[entry];
		local generator = args.len() == 0 ? twin(self) : twin(self, args[0], args[1]), nap = ::_coupler.current.nap;
		local result = resume generator;
		for (; result == twins.NEXT; result = resume generator) generator = twins.TakeOver();
		if (result == twins.PAUSE) throw call.what + (::_coupler.current.nap > nap ? " may not sleep" : " took too long");
		call.result = entry == call.callee ? result : self;
	}

	// For a member that has died of `error`. Only the scheduler calls this, since it gives commands.
	function End(member, error)
	{
		local coupler = ::_coupler;
		this.Mourn(member, error);
		this.Bury(member);
		// The game would open its debug window for a dead script.
		local news = coupler.Original("GSNews", "Create"), type = coupler.game.GSNews.NT_GENERAL;
		local text = "The game script " + member.name + " has stopped with an error. Its log has the details.";
		local everyone = coupler.game.GSCompany.COMPANY_INVALID;
		if (coupler.manifest.api < 5) news(type, text, everyone); else news(type, text, everyone, coupler.game.GSNews.NR_NONE, 0);
	}

	function Mourn(member, error)
	{
		if (member.has_ended) return;
		member.has_ended = true;
		// An object's own _tostring() could fail in turn.
		local is_plain = typeof error == "string" || typeof error == "integer";
		member.Log("Error", member.name + " died: " + (is_plain ? error : "it threw a value of type " + typeof error));
	}

	function Finish(member)
	{
		member.has_ended = true;
		member.Log("Info", member.name + " has finished");
		this.Bury(member);
	}

	// Its goals and texts stay. What would hold up the others goes.
	function Bury(member)
	{
		local coupler = ::_coupler;
		coupler.Switch.call(coupler, null);
		member.thread = member.controller = null;
		member.own_names.clear();
		member.reads_events = false;
		member.events = [];
		coupler.Pause.Release(member.id);
	}
};
