// One script of the bundle.

class ::_coupler.Member {
	// From the manifest.
	name = null;
	id = null;                // its name in saved data
	folder = null;
	version = 0;
	oldest_loadable = 0;
	api = 0;                  // 2 for API 1.2, 14 for API 14
	main_class = null;
	settings = null;          // the bundle's name for each of its settings
	libraries = null;
	shadows = null;           // names of the game's that it may define anew
	patches = null;           // its own name for each class of the game's that it changes
	holds = null;             // its capabilities, each "shared" or "exclusive"
	denied = null;
	limit = null;             // why it gets no further capability, if so
	deletes_globals = false;
	reads_events = false;
	reads_errors = false;
	awaits_companies = false;
	records_texts = false;    // whether it may give towns or industries a text

	index = 0;
	prefix = "";              // of its lines in the log
	controller = null;        // the instance of its main class
	thread = null;            // the generator that runs its Start()
	has_ended = false;
	nap = 0;                  // ticks that it has to wait after this turn
	saved = null;             // its `version`, `data` and `acquired` from the savegame, until it has started
	warned = null;

	// What is set aside while another member runs.
	own_names = null;
	own_count = 0;
	shadowed = null;
	modes = null;
	has_extras = false;       // whether it has more to set aside than its own names

	// What the game keeps once for the whole script.
	events = null;
	imported = null;
	acquired = null;
	command_delay = 1;
	error = 0;
	error_name = "ERR_NONE";
	road_type = null;
	rail_type = null;
	seed = 0;

	constructor(index, facts, has_company)
	{
		foreach (name, value in facts) this[name] = value;
		this.index = index;
		if (!has_company) this.prefix = "";
		this.has_extras = this.reads_errors;
		this.warned = {};
		this.own_names = {};
		this.shadowed = {};
		this.modes = [];
		this.events = [];
		this.imported = {};
		this.acquired = [];
	}

	function Log(level, text)
	{
		::_coupler.Original("GSLog", level)(this.prefix + text);
	}

	function WarnOnce(topic, text)
	{
		if (topic in this.warned) return;
		this.warned[topic] <- true;
		this.Log("Warning", text);
	}
}

local coupler = ::_coupler;
coupler.has_several <- coupler.manifest.members.len() > 1;
coupler.members <- [];
coupler.members_by_id <- {};
foreach (index, facts in coupler.manifest.members) {
	local member = coupler.Member(index, facts, coupler.has_several);
	coupler.members.push(member);
	coupler.members_by_id[member.id] <- member;
}
