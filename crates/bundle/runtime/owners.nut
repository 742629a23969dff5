// Goals, story pages, league tables and signs belong to the member that made them. Where a member names another's,
// the game is given an invalid ID instead, and so refuses in its own way.

local coupler = ::_coupler;

// For each kind of object, its owners by ID. One that is not listed was there before the bundle, or is a player's.
coupler.state.owners <- { goal = {}, page = {}, element = {}, table = {}, row = {}, sign = {} };
// The tile of each listed sign, since a player can remove one and build another with its ID.
coupler.state.sign_tiles <- {};
// The elements of pages that show a goal.
coupler.state.goal_elements <- {};

coupler.Owners <- {
	// Below `listed`, every object has a listed owner.
	kinds = {
		goal    = { is_valid = ::GSGoal.IsValidGoal,                      invalid = 0xFFFF, listed = 0 },
		page    = { is_valid = ::GSStoryPage.IsValidStoryPage,            invalid = 0xFFFF, listed = 0 },
		element = { is_valid = ::GSStoryPage.IsValidStoryPageElement,     invalid = 0xFFFF, listed = 0 },
		table   = { is_valid = ::GSLeagueTable.IsValidLeagueTable,        invalid = 0xFF,   listed = 0 },
		row     = { is_valid = ::GSLeagueTable.IsValidLeagueTableElement, invalid = 0xFFFF, listed = 0 },
		sign    = { is_valid = ::GSSign.IsValidSign,                      invalid = 0xFFFF },
	},
	sign_tile = ::GSSign.GetLocation,
	sign_company = ::GSSign.GetOwner,

	// The `kind`, the `args` and the `owner` of the object that is being made. A command that throws leaves them here.
	pending = null,

	function Of(kind, id)
	{
		local owners = ::_coupler.state.owners[kind];
		return id in owners ? owners[id] : ::_coupler.state.heir;
	}

	// Whether an object exists for the running member.
	function Sees(kind, id)
	{
		if (!this.kinds[kind].is_valid(id)) return false;
		id = id & this.kinds[kind].invalid;
		if (kind == "sign" && !this.IsListedSign(id)) {
			// Every member sees the players' signs.
			if (this.sign_company(id) >= 0 && this.sign_company(id) < ::_coupler.game.GSCompany.COMPANY_LAST) return true;
			return ::_coupler.state.heir == ::_coupler.current.id;
		}
		return this.Of(kind, id) == ::_coupler.current.id;
	}

	function IsListedSign(id)
	{
		local tiles = ::_coupler.state.sign_tiles;
		return id in tiles && tiles[id] == this.sign_tile(id);
	}

	// Makes an argument invalid unless the running member sees that object. Returns whether it did.
	function Screen(kind, args, at)
	{
		if (this.Sees(kind, args[at])) return false;
		args[at] = this.kinds[kind].invalid;
		return true;
	}

	function Record(kind, id, args, owner)
	{
		local state = ::_coupler.state;
		state.owners[kind][id] <- owner;
		if (kind == "sign") state.sign_tiles[id] <- args[0];
		if (kind == "element") state.goal_elements[id] <- args[1] == ::_coupler.game.GSStoryPage.SPET_GOAL;
	}

	function Create(kind, command, args)
	{
		local coupler = ::_coupler;
		if (coupler.Modes.IsOn("test")) return coupler.Commands.Send(command, args);
		// In a network game an asynchronous command does not tell the ID.
		local waits = coupler.Modes.IsOn("async") && coupler.game.GSGame.IsMultiplayer() ? coupler.game.GSAsyncMode(false) : null;
		if (kind != "sign") this.ListInherited(kind);

		this.pending = { kind = kind, args = args, owner = coupler.current.id };
		local id = coupler.Commands.Send(command, args);
		if (id >= 0 && id != this.kinds[kind].invalid) this.Record(kind, id, args, coupler.current.id);
		this.pending = null;
		return id;
	}

	// The game gives a new object the lowest free ID. Listing all below that makes it the first unlisted one.
	function ListInherited(kind)
	{
		local facts = this.kinds[kind], owners = ::_coupler.state.owners[kind];
		for (; facts.is_valid(facts.listed); facts.listed++) {
			if (!(facts.listed in owners)) owners[facts.listed] <- ::_coupler.state.heir;
		}
	}

	// A game can be saved after a command has made its object and before the script hears of it. This generator
	// finds that object, and yields often.
	function RecordPending()
	{
		if (this.pending == null || this.pending.args.len() < 2) return;
		local kind = this.pending.kind, args = this.pending.args, owner = this.pending.owner;
		if (kind == "sign") {
			foreach (id, _ in this.AllSigns()) {
				if (this.sign_tile(id) == args[0] && !this.IsListedSign(id)) this.Record(kind, id, args, owner);
				yield;
			}
			return;
		}
		local owners = ::_coupler.state.owners[kind], id = 0;
		for (; id in owners && this.kinds[kind].is_valid(id); id++) yield;
		if (this.kinds[kind].is_valid(id)) this.Record(kind, id, args, owner);
	}

	function Remove(kind, command, args)
	{
		local state = ::_coupler.state;
		local elements = kind == "page" ? this.AllElements(args[0]) : null;
		local is_removed = ::_coupler.Commands.Send(command, args);
		if (this.kinds[kind].is_valid(args[0])) return is_removed;
		state.owners[kind].rawdelete(args[0]);
		if (kind == "sign") state.sign_tiles.rawdelete(args[0]);
		if (elements != null) {
			foreach (id, _ in elements) state.owners.element.rawdelete(id);
		}
		return is_removed;
	}

	// The game's lists, before they are filtered below.
	AllSigns = class extends ::GSSignList {},
	AllElements = class extends ::GSStoryPageElementList {},

	function Filter(kind, list)
	{
		local unseen = [];
		foreach (id, _ in list) {
			if (!this.Sees(kind, id)) unseen.push(id);
		}
		foreach (id in unseen) list.RemoveItem(id);
	}
};

// For each class: the methods whose first argument is an object of some kind, and those that make or remove one.
local classes = [
	{ name = "GSGoal", kind = "goal", make = "New", remove = "Remove",
	  getters = ["IsValidGoal", "IsCompleted"],
	  commands = ["Remove", "SetDestination", "SetText", "SetProgress", "SetCompleted"] },
	{ name = "GSStoryPage", kind = "page", make = "New", remove = "Remove",
	  getters = ["IsValidStoryPage", "GetPageSortValue", "GetCompany", "GetDate"],
	  commands = ["Remove", "NewElement", "SetDate", "SetTitle", "Show"] },
	{ name = "GSStoryPage", kind = "element", make = "NewElement", remove = "RemoveElement",
	  getters = ["IsValidStoryPageElement", "GetPageElementSortValue"],
	  commands = ["RemoveElement", "UpdateElement"] },
	{ name = "GSLeagueTable", kind = "table", make = "New", remove = null,
	  getters = ["IsValidLeagueTable"],
	  commands = ["NewElement"] },
	{ name = "GSLeagueTable", kind = "row", make = "NewElement", remove = "RemoveElement",
	  getters = ["IsValidLeagueTableElement"],
	  commands = ["RemoveElement", "UpdateElementData", "UpdateElementScore"] },
	{ name = "GSSign", kind = "sign", make = "BuildSign", remove = "RemoveSign",
	  getters = ["IsValidSign", "GetName", "GetOwner", "GetLocation"],
	  commands = ["RemoveSign", "SetName"] },
];

foreach (row in classes) {
	local kind = row.kind, invalid = coupler.Owners.kinds[kind].invalid;
	foreach (name in row.getters) {
		coupler.Patch(row.name, name, function(getter) : (kind, invalid) {
			return function(id) : (getter, kind, invalid) { return getter(::_coupler.Owners.Sees(kind, id) ? id : invalid); };
		});
	}
	foreach (name in row.commands) {
		coupler.Commands.Adapt(row.name + "." + name, function(args) : (kind) { return ::_coupler.Owners.Screen(kind, args, 0); });
	}
	coupler.Commands.Handle(row.name + "." + row.make, function(command, args) : (kind) {
		return ::_coupler.Owners.Create(kind, command, args);
	});
	if (row.remove == null) continue;
	coupler.Commands.Handle(row.name + "." + row.remove, function(command, args) : (kind) {
		return ::_coupler.Owners.Remove(kind, command, args);
	});
}

// Commands that can refer to a further object: where their type of reference is, and what one type refers to.
local references = [
	{ name = "GSGoal.New",                      at = 2, type = ::GSGoal.GT_STORY_PAGE,          kind = "page" },
	{ name = "GSGoal.SetDestination",           at = 1, type = ::GSGoal.GT_STORY_PAGE,          kind = "page" },
	{ name = "GSLeagueTable.NewElement",        at = 5, type = ::GSLeagueTable.LINK_STORY_PAGE, kind = "page" },
	{ name = "GSLeagueTable.UpdateElementData", at = 3, type = ::GSLeagueTable.LINK_STORY_PAGE, kind = "page" },
	{ name = "GSStoryPage.NewElement",          at = 1, type = ::GSStoryPage.SPET_GOAL,         kind = "goal" },
];
foreach (row in references) {
	coupler.Commands.Adapt(row.name, function(args) : (row) {
		return args[row.at] == row.type && ::_coupler.Owners.Screen(row.kind, args, row.at + 1);
	});
}
coupler.Commands.Adapt("GSStoryPage.UpdateElement", function(args) {
	local shows_goal = ::_coupler.state.goal_elements;
	return args[0] in shows_goal && shows_goal[args[0]] && ::_coupler.Owners.Screen("goal", args, 1);
});
coupler.Patch("GSGoal", "IsValidGoalDestination", function(is_valid) {
	return function(company, type, destination) : (is_valid) {
		local is_page = type == ::_coupler.game.GSGoal.GT_STORY_PAGE;
		return is_valid(company, type, destination) && (!is_page || ::_coupler.Owners.Sees("page", destination));
	};
});

foreach (name, kind in { GSSignList = "sign", GSStoryPageList = "page", GSStoryPageElementList = "element" }) {
	coupler.Patch(name, "constructor", function(construct) : (kind) {
		return function(...) : (construct, kind) {
			local args = [this];
			for (local i = 0; i < vargc; i++) args.push(vargv[i]);
			construct.acall(args);
			::_coupler.Owners.Filter(kind, this);
		};
	});
}
