// The small things that the game keeps once for a script, kept for each member: its settings, log, last error,
// command delay, road and rail type, and random numbers.

local coupler = ::_coupler;

coupler.Personal <- {
	last_error = ::GSError.GetLastError,
	last_error_name = ::GSError.GetLastErrorString,

	// The game's last error, as far as it has been put down to a member.
	seen_error = 0,

	function SetError(member, error, name)
	{
		member.error = error;
		member.error_name = name;
		this.seen_error = this.last_error();
	}

	// A command always sets the last error.
	function NoteCommand(member)
	{
		if (member.reads_errors) this.SetError(member, this.last_error(), this.last_error_name());
	}

	// Other methods do so only when they fail, which shows as a change.
	function NoteError(member)
	{
		if (this.last_error() != this.seen_error) this.SetError(member, this.last_error(), this.last_error_name());
		return member;
	}

	function Resume(member)
	{
		if (member.road_type != null) ::_coupler.Original("GSRoad", "SetCurrentRoadType")(member.road_type);
		if (member.rail_type != null) ::_coupler.Original("GSRail", "SetCurrentRailType")(member.rail_type);
		this.seen_error = this.last_error();
	}

	// Starts each member's random numbers from one of the game's, and from its name.
	function Seed()
	{
		if (!::_coupler.has_several) return;
		local common = ::_coupler.Original("GSBase", "Rand")();
		foreach (member in ::_coupler.members) {
			member.seed = common;
			foreach (letter in member.id) member.seed = member.seed * 1099511628211 + letter;
		}
	}
};

coupler.Patch("GSController", "GetSetting", function(get_setting) {
	return function(name) : (get_setting) {
		local settings = ::_coupler.current.settings;
		if (name in settings) return get_setting(settings[name]);
		// The game raises the error for the wrong type.
		return typeof name == "string" ? -1 : get_setting(name);
	};
});

::GSController.SetCommandDelay <- function(ticks)
{
	if (ticks > 0) ::_coupler.current.command_delay = ticks;
}

::GSError.GetLastError <- function() { return ::_coupler.Personal.NoteError(::_coupler.current).error; }
::GSError.GetLastErrorString <- function() { return ::_coupler.Personal.NoteError(::_coupler.current).error_name; }
::GSError.GetErrorCategory <- function() { return ::_coupler.Personal.NoteError(::_coupler.current).error >> 8; }

// The rest makes a difference only beside another member.
if (!coupler.has_several) return;

local with_prefix = function(log) {
	return function(text) : (log) { log(::_coupler.current.prefix + text); };
};
foreach (level in ["Info", "Warning", "Error"]) coupler.Patch("GSLog", level, with_prefix);
::print <- with_prefix(::print);
coupler.Patch("GSController", "Print", function(log) {
	return function(is_error, text) : (log) {
		log(is_error, typeof text == "string" ? ::_coupler.current.prefix + text : text);
	};
});

foreach (way in [["Road", "road_type", ::GSRoad.ROADTYPE_INVALID], ["Rail", "rail_type", ::GSRail.RAILTYPE_INVALID]]) {
	local api = "GS" + way[0], field = way[1], invalid = way[2];
	local get = coupler.game[api]["GetCurrent" + way[0] + "Type"];
	coupler.Patch(api, "SetCurrent" + way[0] + "Type", function(set) : (get, field) {
		return function(type) : (set, get, field) {
			set(type);
			// The game ignores a type that is not available.
			if (get() != type) return;
			::_coupler.current[field] = type;
			::_coupler.current.has_extras = true;
		};
	});
	coupler.game[api]["GetCurrent" + way[0] + "Type"] <- function() : (field, invalid) {
		return ::_coupler.current[field] == null ? invalid : ::_coupler.current[field];
	};
}

// The top 32 bits of a linear congruential generator. The forms for valuators stay the game's, as every
// operation there counts towards a limit.
local draw = function()
{
	local member = ::_coupler.current;
	return (member.seed = member.seed * 6364136223846793005 + 1442695040888963407) >>> 32;
}
coupler.Patch("GSBase", "Rand", function(_) : (draw) { return draw; });
coupler.Patch("GSBase", "RandRange", function(native) : (draw) {
	return function(max) : (native, draw) {
		return typeof max == "integer" && max > 0 && max <= 0xFFFFFFFF ? draw() * max >>> 32 : native(max);
	};
});
coupler.Patch("GSBase", "Chance", function(native) {
	return function(out, max) : (native) {
		return out >= 0 && out <= max ? ::_coupler.game.GSBase.RandRange(max) < out : native(out, max);
	};
});
