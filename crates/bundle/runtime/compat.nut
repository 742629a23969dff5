// The game gives the whole bundle the API that it declares. This gives a member of an older one the older methods.

local coupler = ::_coupler;

// Whether some member is from before a change that the bundle's API has.
local is_needed = function(api) : (coupler)
{
	foreach (member in coupler.members) {
		if (member.api < api && api <= coupler.manifest.api) return true;
	}
	return false;
}

// Gives a command's new parameters these values.
local append = function(api, name, values) : (coupler, is_needed)
{
	if (!is_needed(api)) return;
	coupler.Commands.Adapt(name, function(args) : (api, values) {
		if (::_coupler.current.api < api) args.extend(values);
	});
}

append(5, "GSNews.Create", [::GSNews.NR_NONE, 0]);
append(11, "GSCompany.ChangeBankBalance", [::GSMap.TILE_INVALID]);

// Zero used to hand growth back to the game.
if (is_needed(4)) {
	coupler.Commands.Adapt("GSTown.SetGrowthRate", function(args) {
		if (::_coupler.current.api < 4 && args[1] == 0) args[1] = ::_coupler.game.GSTown.TOWN_GROWTH_NORMAL;
	});
}

if (is_needed(9)) {
	coupler.Patch("GSBridge", "GetName", function(get_name) {
		return function(bridge, ...) : (get_name) {
			return get_name(bridge, ::_coupler.current.api < 9 ? ::_coupler.game.GSVehicle.VT_RAIL : vargv[0]);
		};
	});
}

// A road type used to stand for every road, and a tram type for every tramway.
if (is_needed(13)) {
	coupler.Patch("GSRoad", "HasRoadType", function(has_type) {
		return function(tile, wanted) : (has_type) {
			if (::_coupler.current.api >= 13) return has_type(tile, wanted);
			local game = ::_coupler.game;
			foreach (type, _ in game.GSRoadTypeList(game.GSRoad.GetRoadTramType(wanted))) {
				if (has_type(tile, type)) return true;
			}
			return false;
		};
	});
}

// OpenTTD 15.1's own adapters for these two throw on every call, so older members get working ones.
if ("SetTitleCompat14" in ::GSStoryPage) {
	local text = ::GSCompat14.Text, commands = coupler.Commands.by_name;
	local set_title = commands["GSStoryPage.SetTitle"], ask = commands["GSGoal.QuestionClient"];
	set_title.native = function(page, title) : (set_title, text) { return set_title.newest(page, text(title)); };
	ask.native = function(id, client, question, type, buttons) : (ask, text) {
		return ask.newest(id, client, text(question), type, buttons);
	};
}
