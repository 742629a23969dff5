// Stands between the members and every method that changes the game. Other parts hook in by the method's name.

::_coupler.Commands <- {
	by_name = {},

	// `adapter(args)` may change the arguments first. It returns true if the game is then sure to refuse them.
	function Adapt(name, adapter)
	{
		if (name in this.by_name) this.by_name[name].adapters.push(adapter);
	}

	// `handler(command, args)` takes the place of `Send`, which it may call.
	function Handle(name, handler)
	{
		if (name in this.by_name) this.by_name[name].handler = handler;
	}

	function Give(command, args)
	{
		local is_doomed = false;
		foreach (adapter in command.adapters) {
			if (adapter(args)) is_doomed = true;
		}
		if (command.needs != null && !::_coupler.Capabilities.Admit(command, args)) return command.refused;
		if (is_doomed) return this.Send(command, args);
		if (command.suspends) ::_coupler.RequireSuspendable(command.name);
		return command.handler == null ? this.Send(command, args) : command.handler(command, args);
	}

	// Calls the game's method. The member serves its command delay later, so that no other has to.
	function Send(command, args)
	{
		local member = ::_coupler.current, tick = ::_coupler_clock();
		local result = this.Apply(member.api >= 15 ? command.newest : command.native, args);
		if (member.command_delay > 1 && ::_coupler_clock() != tick) member.nap += member.command_delay - 1;
		if (command.suspends) ::_coupler.Personal.NoteCommand(member);
		return result;
	}

	// acall() would do, but a command cannot run under it.
	function Apply(f, a)
	{
		switch (a.len()) {
			case 2: return f(a[0], a[1]);
			case 3: return f(a[0], a[1], a[2]);
			case 1: return f(a[0]);
			case 4: return f(a[0], a[1], a[2], a[3]);
			case 5: return f(a[0], a[1], a[2], a[3], a[4]);
			case 0: return f();
			case 6: return f(a[0], a[1], a[2], a[3], a[4], a[5]);
			case 7: return f(a[0], a[1], a[2], a[3], a[4], a[5], a[6]);
			case 8: return f(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
			case 9: return f(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]);
			case 10: return f(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9]);
			case 11: return f(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10]);
			default: throw "wrong number of parameters";
		}
	}
};

local coupler = ::_coupler;
foreach (row in coupler.manifest.commands) {
	local api = row.classes[0] in coupler.game ? coupler.game[row.classes[0]] : null;
	if (api == null || !(row.method in api)) continue;
	local command = {
		name = row.classes[0] + "." + row.method,
		needs = row.needs,
		refused = row.refused,
		suspends = row.suspends,
		native = api[row.method],
		// OpenTTD 15 adapts some methods for older scripts, and keeps its own under this name.
		newest = api[row.method + "Compat14" in api ? row.method + "Compat14" : row.method],
		adapters = [],
		handler = null,
	};
	coupler.Commands.by_name[command.name] <- command;
	local wrapper = function(...) : (command) {
		local args = [];
		for (local i = 0; i < vargc; i++) args.push(vargv[i]);
		return ::_coupler.Commands.Give(command, args);
	};
	// A subclass has its own copy of each method.
	foreach (name in row.classes) coupler.Patch(name, row.method, function(_) : (wrapper) { return wrapper; });
}
