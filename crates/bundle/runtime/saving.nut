// Saves every member's data, and the runtime's, as one table.
//
// The game allows only so many levels, and a member may need them all. So the entries of each member's table lie
// directly in the bundle's, as a run of keys and values under consecutive integers. The runtime's own state is
// under one further key, and its `members` say where each run is.

::_coupler.Saving <- {
	MAX_LEVELS = 25,
	MAX_STRING = 253,
	MAX_VALUES = 4194304,
	// A step ends when it has fewer operations left, and makes noise when it has next to none.
	RESERVE = 20000,

	// Where the loaded data came from: "none", "bundle", or "adopted" from another script.
	origin = "none",
	received = null,

	// The `version`, `data` and `acquired` capabilities of scripts that are not members now, by their IDs.
	absent = {},

	// The generator that is saving.
	job = null,

	// Load() has few operations, so Start() does the work.
	function Receive(version, data)
	{
		this.received = { version = version, data = data };
	}

	function Unpack()
	{
		local coupler = ::_coupler, manifest = coupler.manifest, data = this.received == null ? {} : this.received.data;
		if (manifest.saved_key in data) {
			this.origin = "bundle";
			local state = data[manifest.saved_key];
			if (state.format > coupler.state.format) {
				throw "this game was saved with a bundle from a newer Coupler. Do not save it: build the bundle with that Coupler.";
			}
			foreach (id, run in delete state.members) this.absent[id] <- this.Gather(data, run);
			foreach (name, value in state) coupler.state[name] <- value;
		} else if (manifest.adoption_key in data) {
			this.origin = "adopted";
			local script = delete data[manifest.adoption_key];
			coupler.state.heir = script.name.tolower();
			this.absent[coupler.state.heir] <- { version = script.version, data = script.has_data ? data : null, acquired = [] };
		}
		if (this.origin != "bundle") {
			// A script that runs alone inherits everything, as in the game.
			if (!coupler.has_several) coupler.state.heir = coupler.members[0].id;
			// If the pause is a player's, releasing it does nothing.
			if (coupler.game.GSGame.IsPaused()) coupler.state.pausers[coupler.state.heir] <- true;
		}
		this.received = null;

		foreach (member in coupler.members) {
			member.saved = this.absent.rawdelete(member.id);
			if (member.saved == null || member.saved.version != member.version) continue;
			foreach (capability in member.saved.acquired) coupler.Capabilities.Request(member, capability);
		}
	}

	function Gather(data, run)
	{
		local gathered = run.first == null ? null : {};
		for (local at = run.first; gathered != null && at < run.end; at += 2) gathered[data[at]] <- data[at + 1];
		return { version = run.version, data = gathered, acquired = run.acquired };
	}

	// Save() has 100,000 operations in all, but each file that it requires has as many again. So it requires a
	// small one over and over, which calls `Step`.
	function Save()
	{
		local coupler = ::_coupler, result = {}, was_hushed = coupler.Hush();
		this.job = this.Job(result);
		while (this.job.getstatus() != "dead") {
			try {
				coupler.Require("runtime/step.nut");
			} catch (overspent) {
			}
		}
		coupler.Unhush(was_hushed);
		return result;
	}

	// Goes on with the job until it yields true or the operations run low.
	function Step()
	{
		local left = ::_coupler.Life.ops_left;
		while (this.job.getstatus() != "dead" && left() > this.RESERVE) {
			if (resume this.job) break;
		}
		// Running out in the file would wreck the suspended script. An error leaves it without another operation.
		if (left() < 100) throw "Save() took more operations than the game allows one script";
	}

	function Job(result)
	{
		local coupler = ::_coupler, running = coupler.current, records = clone this.absent;
		foreach (_ in coupler.Owners.RecordPending()) yield false;
		coupler.Events.Pump();

		foreach (member in coupler.members) {
			if (member.saved != null) {
				// It never started, so its data stays as it was loaded.
				records[member.id] <- member.saved;
			} else if (member.thread != null && !member.has_ended) {
				coupler.Switch(member);
				yield true;
				records[member.id] <- { version = member.version, data = this.Ask(member), acquired = member.acquired };
				yield true;
			}
		}
		coupler.Switch(running);

		local state = clone coupler.state;
		state.members <- {};
		local next = 0;
		foreach (id, record in records) {
			local run = { version = record.version, acquired = record.acquired, first = null, end = null };
			local check = { fault = null };
			if (record.data != null) {
				foreach (_ in this.Check(record.data, check)) yield false;
			}
			if (check.fault != null) {
				if (id in coupler.members_by_id) this.Condemn(coupler.members_by_id[id], check.fault);
				continue;
			}
			if (record.data != null) {
				run.first = next;
				foreach (key, value in record.data) {
					result[next++] <- key;
					result[next++] <- value;
					yield false;
				}
				run.end = next;
			}
			state.members[id] <- run;
		}
		result[coupler.manifest.saved_key] <- state;
	}

	// What a member's Save() returns, or null.
	function Ask(member)
	{
		if (!("Save" in member.controller)) return member.Log("Warning", "Save function is not implemented");
		try {
			local data = ::_coupler.Life.Call("Save()", member.controller.Save, member.controller, []);
			if (::_coupler.game.type(data) == "table") return data;
			this.Condemn(member, "Save() must return a table, not " + ::_coupler.game.type(data));
		} catch (error) {
			this.Condemn(member, error);
		}
		return null;
	}

	// As in the game, a script whose Save() fails dies.
	function Condemn(member, error)
	{
		if (member.has_ended) return;
		::_coupler.Life.Mourn(member, error);
		::_coupler.Scheduler.doomed.push(member);
	}

	// One value that the game cannot save would lose everyone's data. This generator looks for one, and yields often.
	function Check(data, check)
	{
		local game = ::_coupler.game, type = game.type, count = 0;
		local pending = [data], levels = [1];
		while (pending.len() > 0) {
			local container = pending.pop(), level = levels.pop(), is_table = type(container) == "table";
			foreach (key, value in container) {
				if (++count % 200 == 0) yield;
				local is_plain = type(value) == "integer" && (!is_table || type(key) == "integer");
				if (is_plain && level < this.MAX_LEVELS) continue;
				foreach (part in is_table ? [key, value] : [value]) {
					local kind = type(part), depth = 1;
					if (kind == "table" || kind == "array") {
						pending.push(part);
						levels.push(level + 1);
					} else if (kind == "instance" && ::_coupler.release >= 15 && part instanceof game.GSList) {
						// It is saved as a table inside an array.
						depth = 4;
					} else if (kind == "string" && part.len() > this.MAX_STRING) {
						check.fault = "Save() returns a string of more than " + this.MAX_STRING + " bytes";
					} else if (kind != "string" && kind != "integer" && kind != "bool" && kind != "null") {
						check.fault = "Save() returns a value of type " + kind;
					}
					if (level + depth > this.MAX_LEVELS) check.fault = "Save() returns more than " + this.MAX_LEVELS + " levels";
				}
				if (check.fault != null) return;
			}
			if (count > this.MAX_VALUES) return check.fault = "Save() returns more than " + this.MAX_VALUES + " values";
		}
	}
};
