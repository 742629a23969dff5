// Logs what commands can change.

function Log(title, answers) {
	local sum = 0, all = "";
	foreach (answer in answers) {
		sum = Mix(sum, answer);
		if (::each) all += " " + (answer == null ? "null" : answer);
	}
	GSLog.Info(title + (::each ? all : " #" + sum));
}

// The answers of each of a class's methods about each of some things.
function Answers(owner, names, things) {
	local answers = [];
	foreach (thing in things) foreach (name in names) answers.push(owner[name](thing));
	return answers;
}

// What demolishing would cost tells how many trees there are, and how thick the grass is.
function ClearingCost(tile) {
	local mode = GSTestMode(), costs = GSAccounting();
	if (!GSMarine.IsBuoyTile(tile)) GSTile.DemolishTile(tile);
	return costs.GetCosts();
}

function LogTiles(touched) {
	local tiles = GSTileList(), answers = [];
	foreach (tile, _ in touched) foreach (step in [0, 1, -1, GSMap.GetMapSizeX(), -GSMap.GetMapSizeX()]) tiles.AddTile(tile + step);
	foreach (tile in Items(tiles)) {
		local row = Answers(GSTile, ["GetSlope", "GetMinHeight", "GetOwner", "IsBuildable", "IsWaterTile", "IsRiverTile",
			"IsCoastTile", "HasTreeOnTile", "IsFarmTile", "GetTerrainType"], [tile]);
		row.extend([GSRail.GetRailTracks(tile), GSRoad.IsRoadTile(tile), GSBridge.GetOtherBridgeEnd(tile),
			GSTile.GetCargoAcceptance(tile, 0, 1, 1, 0), ClearingCost(tile)]);
		if (::each) Log("tile " + tile, row);
		else answers.extend(row);
	}
	Log(tiles.Count() + " tiles", answers);
	local all = GSTileList(), heights = 0;
	all.AddRectangle(GSMap.GetTileIndex(1, 1), GSMap.GetMapSize() - GSMap.GetMapSizeX() - 2);
	all.Valuate(GSTile.GetMaxHeight);
	foreach (tile, height in all) heights += tile * height;
	Log("heights", [heights]);
	Log("towns", Answers(GSTown, ["GetPopulation", "GetHouseCount"], Items(GSTownList())));
}

function LogCompany(company) {
	local mode = GSCompanyMode(company), title = "company " + company + " ";
	local answers = Answers(GSCompany, ["GetBankBalance", "GetCompanyHQ", "GetPresidentGender", "GetAutoRenewStatus",
		"GetAutoRenewMonths", "GetAutoRenewMoney"], [company]);
	answers.extend(Answers(GSCompany, ["GetPrimaryLiveryColour", "GetSecondaryLiveryColour"], [0, 1, 2, 22]));
	answers.push(GSGroup.HasWagonRemoval());
	for (local kind = 0; kind < 6; kind++) answers.push(GSInfrastructure.GetInfrastructurePieceCount(company, kind));
	foreach (town in Items(GSTownList())) answers.push(GSTown.GetDetailedRating(town, company));
	answers.extend(Items(GSRailTypeList()));
	answers.extend(Answers(GSStation, ["IsAirportClosed"], Items(GSStationList(GSStation.STATION_AIRPORT))));
	Log(title + "itself", answers);
	Log(title + "vehicles", Answers(GSVehicle, ["GetName", "GetState", "GetCurrentSpeed", "IsStoppedInDepot", "GetGroupID"],
		Items(GSVehicleList())));
	local groups = Items(GSGroupList(), [GSGroup.GROUP_ALL, GSGroup.GROUP_DEFAULT]);
	answers = Answers(GSGroup, ["GetName", "GetParent", "GetVehicleType", "GetAutoReplaceProtection", "GetPrimaryColour",
		"GetSecondaryColour", "GetProfitLastYear", "GetCurrentUsage"], groups);
	foreach (group in groups) for (local engine = 0; engine < 256; engine++) {
		local replacement = GSGroup.GetEngineReplacement(group, engine);
		if (replacement != 0xFFFF) answers.push(group + ":" + engine + ">" + replacement);
	}
	Log(title + "groups", answers);
}
