// Chooses commands, mostly on and around what has been built.

NAMES <- ["Alpha", "Beta", "Gamma", "", null, "A name that is too long by a letter"];
SETTINGS <- [
	["construction.autoslope", [1, 1, 1, 0]], ["construction.build_on_slopes", [1, 1, 1, 0]],
	["construction.extra_dynamite", [1, 1, 0]], ["difficulty.town_council_tolerance", [0, 1, 2, 3]],
	["construction.max_bridge_height", [12, 2]], ["vehicle.disable_elrails", [0, 0, 1]],
	["construction.terraform_frame_burst", [4096, 4096, 4096, 9]], ["construction.clear_frame_burst", [4096, 4096, 4096, 0]],
	["construction.tree_frame_burst", [4096, 4096, 5]], ["construction.build_object_frame_burst", [2048, 2048, 2048, 0]],
];

class Moves {
	companies = null;
	vehicles = null;
	// Lists of tiles of one sort each, so that rare sorts are chosen as often as common ones.
	sorts = null;
	here = 0;
	touched = null;

	function Prepare() {
		companies = [];
		touched = GSTileList();
		vehicles = Items(GSVehicleList(), [99999]);
		for (local id = 0; id < 15; id++) if (GSCompany.ResolveCompanyID(id) == id) companies.push(id);
		// A company that was founded on loading has a colour and a president that chance chose.
		foreach (company in companies) if (GSCompany.GetName(company) == "Unnamed") {
			local mode = GSCompanyMode(company);
			for (local colour = 0; !GSCompany.SetPrimaryLiveryColour(GSCompany.LS_DEFAULT, colour); colour++) {}
			GSCompany.SetSecondaryLiveryColour(GSCompany.LS_DEFAULT, 0);
			GSCompany.SetPresidentGender(GSCompany.GENDER_FEMALE);
		}
		local all = GSTileList(), last = GSMap.GetMapSize() - GSMap.GetMapSizeX() - 2;
		all.AddRectangle(GSMap.GetTileIndex(1, 1), last);
		sorts = [Items(all), [0, 1, GSMap.GetMapSizeX() + 1, 2 * GSMap.GetMapSizeX() - 2, last, last + 1, last - 9]];
		foreach (test in [GSRoad.IsRoadTile, GSRail.IsRailTile, GSRail.IsLevelCrossingTile, GSTile.IsStationTile,
				GSBridge.IsBridgeTile, GSTunnel.IsTunnelTile, GSTile.IsCoastTile, GSTile.IsRiverTile, GSMarine.IsCanalTile,
				GSMarine.IsLockTile, GSTile.IsFarmTile, GSTile.IsRockTile, GSTile.IsSnowTile, GSRail.IsRailDepotTile]) {
			local found = GSTileList();
			all.Valuate(test);
			found.AddList(all);
			found.KeepValue(1);
			if (!found.IsEmpty()) sorts.push(Items(found));
		}
		foreach (source in [[GSTownList(), GSTown], [GSIndustryList(), GSIndustry], [GSVehicleList(), GSVehicle]]) {
			local places = [];
			foreach (id in Items(source[0])) places.push(source[1].GetLocation(id));
			if (places.len() > 0) sorts.push(places);
		}
	}

	function Near(reach) {
		local tile = here + Below(2 * reach + 1) - reach + (Below(2 * reach + 1) - reach) * GSMap.GetMapSizeX();
		touched.AddTile(tile);
		return tile;
	}

	function Next() {
		if (Below(4) == 0) here = Pick(Pick(sorts));
		if (Below(20) == 0) Rule();
		local actor = Below(20);
		if (actor == 0) return Act();
		local owner = GSTile.GetOwner(here);
		local mode = GSCompanyMode(actor == 1 ? 14 : actor > 9 && owner >= 0 ? owner : Pick(companies));
		Act();
	}

	// The deity changes the rules, a company's means or a town's mood.
	function Rule() {
		local company = Pick(companies), setting = Pick(SETTINGS);
		Give("GSGameSettings", "SetValue", [setting[0], Pick(setting[1])]);
		local change = Pick([300, 5000, 9000000, 9000000]) - GSCompany.GetBankBalance(company);
		GSCompany.ChangeBankBalance(company, change, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID);
		GSTown.ChangeRating(GSTile.GetClosestTown(here), company, Pick([-300, 100, 900]));
	}

	function Act() {
		switch (Below(16)) {
			case 0: case 1: case 2: return Give("GSTile", "RaiseTile", [Near(1), Corners()]);
			case 3: case 4: case 5: return Give("GSTile", "LowerTile", [Near(1), Corners()]);
			case 6: return Give("GSTile", "LevelTiles", [Near(2), Near(3)]);
			case 7: case 8: return Demolish(Near(Below(2)));
			case 9: return Below(2) ? Give("GSTile", "PlantTree", [Near(1)]) :
				Give("GSTile", "PlantTreeRectangle", [Near(2), Below(5), 1 + Below(3)]);
			case 10: return Below(2) ? Give("GSCompany", "BuildCompanyHQ", [Near(1)]) :
				Give("GSObjectType", "BuildObject", [Pick([3, 3, 3, 3, 4, 2]), Below(9) / 8, Near(1)]);
			case 11: return Company();
			case 12: return Vehicle();
		}
		Group();
	}

	function Corners() {
		return Below(2) ? 1 << Below(4) : Below(32);
	}

	// Coupler does not remove a company's stations and depots, or buoys.
	function Demolish(tile) {
		local is_own = GSTile.GetOwner(tile) == GSCompany.ResolveCompanyID(GSCompany.COMPANY_SELF);
		local is_depot = false;
		for (local kind = 0; kind < 2; kind++) is_depot = is_depot || GSDepotList(kind).HasItem(tile);
		local is_building = GSTile.IsStationTile(tile) || GSMarine.IsWaterDepotTile(tile) || is_depot;
		if (!(is_own && is_building) && !GSMarine.IsBuoyTile(tile)) Give("GSTile", "DemolishTile", [tile]);
	}

	function Colour() {
		return Pick([Below(16), Below(16), 16, 255]);
	}

	function Company() {
		switch (Below(7)) {
			case 0: return Give("GSCompany", "SetPresidentGender", [Below(3)]);
			case 1: return Give("GSCompany", "SetAutoRenewStatus", [Below(2) == 0]);
			case 2: return Give("GSCompany", "SetAutoRenewMonths", [Pick([-99999, -13, -3, 12, 65540])]);
			case 3: return Give("GSCompany", "SetAutoRenewMoney", [Pick([-1, 0, 777, 2000001, 0xFFFFFFFF, 1 << 32])]);
			case 4: return Give("GSGroup", "EnableWagonRemoval", [Below(2) == 0]);
		}
		Give("GSCompany", Pick(["SetPrimaryLiveryColour", "SetSecondaryLiveryColour"]), [Pick([0, 0, 1, 22, 23]), Colour()]);
	}

	function Vehicle() {
		local vehicle = Pick(Below(4) ? Items(GSVehicleList(), [0]) : vehicles);
		switch (Below(4)) {
			case 0: return Give("GSVehicle", "SetName", [vehicle, Pick(NAMES)]);
			case 1: return Give("GSStation", "OpenCloseAirport", [Pick(Items(GSStationList(GSStation.STATION_AIRPORT), [0]))]);
		}
		Give("GSVehicle", "StartStopVehicle", [vehicle]);
	}

	function Group() {
		local groups = Items(GSGroupList(), [Pick([0, 99, GSGroup.GROUP_ALL, GSGroup.GROUP_DEFAULT])]);
		local group = Pick(groups), kind = GSGroup.IsValidGroup(group) && Below(6) ? GSGroup.GetVehicleType(group) : Below(5);
		local engines = Items(GSEngineList(kind), [Pick([0, 300])]);
		local first = engines[Below(min(3, engines.len()))];
		switch (Below(14)) {
			case 0: case 1: return Give("GSGroup", "CreateGroup", [kind, group]);
			case 2: return Give("GSGroup", "DeleteGroup", [group]);
			case 3: return Give("GSGroup", "SetName", [group, Pick(NAMES)]);
			case 4: case 5: return Give("GSGroup", "SetParent", [group, Pick(groups)]);
			case 6: return Give("GSGroup", "EnableAutoReplaceProtection", [group, Below(2) == 0]);
			case 7: return Give("GSGroup", Pick(["SetPrimaryColour", "SetSecondaryColour"]), [group, Colour()]);
			case 8: case 9: return Give("GSGroup", "MoveVehicle", [group, Pick(Items(GSVehicleList(), [0]))]);
			case 10: return Give("GSGroup", "StopAutoReplace", [group, first]);
		}
		// Coupler knows nothing of the engines of other climates.
		local from = Below(2) ? first : Pick(engines);
		if (from == 300 || GSEngine.IsValidEngine(from)) Give("GSGroup", "SetAutoReplace", [group, from, Pick(engines)]);
	}
}
