// Logs the answers of a class's methods for one set of arguments, on one line.
function row(label, owner, methods, ...) {
	local args = [owner];
	for (local i = 0; i < vargc; i++) args.push(vargv[i]);
	foreach (method in methods) label += " " + show(owner[method].acall(args));
	GSLog.Info(label);
}

function show(answer) {
	if (answer == null) return "null";
	if (typeof answer != "instance") return answer.tostring();
	local items = "[";
	foreach (item, _ in answer) items += item + ",";
	return items + "]";
}

// The items of a list, and some IDs that name nothing.
function with_strays(list, strays) {
	local ids = [];
	foreach (id, _ in list) ids.push(id);
	ids.extend(strays);
	return ids;
}

// Sums up an answer for every tile so that any one difference shows.
function checksum(answers) {
	local sum = 0;
	foreach (tile, answer in answers) if (answer != 0) sum = (sum + (tile + 1) * (answer + 7)) % 1000003;
	return sum;
}

class Main extends GSController {
	as_14 = true;

	function Save() { return {}; }

	function Start() {
		as_14 = GetSetting("as_14") != 0;
		GSGame.Pause();
		Cargoes();
		IndustryTypes();
		Towns();
		Industries();
		Tiles();
		GSLog.Info("done");
		while (true) Sleep(1000);
	}

	function Cargoes() {
		GSLog.Info("cargoes " + show(GSCargoList()) + " effects " + show(GSTownEffectList()));
		foreach (cargo in with_strays(GSCargoList(), [12, 63, 255, 256, -1])) {
			row("cargo " + cargo, GSCargo, ["IsValidCargo", "GetName", "GetCargoLabel", "IsFreight", "GetTownEffect",
				"GetDistributionType"], cargo);
			local line = "  classes";
			for (local bit = 0; bit < 10; bit++) if (GSCargo.HasCargoClass(cargo, 1 << bit)) line += " " + bit;
			line += " weight " + GSCargo.GetWeight(cargo, 1000) + " " + GSCargo.GetWeight(cargo, -1) + " income";
			foreach (days in [-5, 0, 10, 30, 60, 100, 200, 350, 500, 700, 1500, 200000]) {
				line += " " + GSCargo.GetCargoIncome(cargo, 4000, days);
			}
			if (GSCargo.IsValidCargo(cargo)) {
				line += " from " + show(GSIndustryList_CargoProducing(cargo)) + " to " + show(GSIndustryList_CargoAccepting(cargo));
			}
			GSLog.Info(line);
		}
		for (local effect = -1; effect < 7; effect++) row("effect " + effect, GSCargo, ["IsValidTownEffect"], effect);
	}

	function IndustryTypes() {
		foreach (type in with_strays(GSIndustryTypeList(), [2, 30, 37, 255])) {
			row("type " + type, GSIndustryType, ["IsValidIndustryType", "GetName", "IsRawIndustry", "IsProcessingIndustry",
				"ProductionCanIncrease", "GetConstructionCost", "GetProducedCargo", "GetAcceptedCargo", "CanBuildIndustry",
				"CanProspectIndustry", "IsBuiltOnWater", "HasHeliport", "HasDock"], type);
			local mode = GSCompanyMode(0);
			row("  for a company", GSIndustryType, ["CanBuildIndustry", "CanProspectIndustry"], type);
		}
		if (as_14) foreach (ids in [[0, 0], [0, 1], [0x12345678, 0], [0, 128]]) {
			row("resolve", GSIndustryType, ["ResolveNewGRFID"], ids[0], ids[1]);
		}
	}

	function Towns() {
		GSLog.Info("towns " + GSTown.GetTownCount() + ", cities " + show(GSTownList(GSTown.IsCity)));
		foreach (town in with_strays(GSTownList(), [999, -1])) {
			row("town " + town, GSTown, ["IsValidTown", "GetName", "GetPopulation", "GetHouseCount", "GetLocation", "IsCity",
				"GetGrowthRate", "GetRoadLayout", "GetRoadReworkDuration", "GetFundBuildingsDuration",
				"GetExclusiveRightsDuration", "GetAllowedNoise", "HasStatue", "GetExclusiveRightsCompany"], town);
			local line = "  supply";
			foreach (cargo in [0, 1, 2, 40]) {
				line += " " + GSTown.GetLastMonthProduction(town, cargo) + "/" + GSTown.GetLastMonthSupplied(town, cargo);
				if (as_14) line += "/" + GSTown.GetLastMonthTransportedPercentage(town, cargo);
			}
			line += " goals";
			for (local effect = 0; effect < 7; effect++) {
				line += " " + GSTown.GetLastMonthReceived(town, effect) + "/" + GSTown.GetCargoGoal(town, effect);
			}
			line += " ratings";
			foreach (company in [0, 1, 14, as_14 ? 256 : 15, GSCompany.COMPANY_SELF]) {
				line += " " + GSTown.GetRating(town, company) + "/" + GSTown.GetDetailedRating(town, company);
			}
			line += " distance " + GSTown.GetDistanceManhattanToTile(town, 3000) + " " +
				GSTown.GetDistanceSquareToTile(town, 3000) + " " + GSTown.GetDistanceSquareToTile(town, -1) + " " +
				GSTown.IsWithinTownInfluence(town, -1) + " " + GSTown.IsWithinTownInfluence(town, GSTown.GetLocation(town));
			local mode = GSCompanyMode(0);
			line += " company " + GSTown.HasStatue(town) + " " + GSTown.GetExclusiveRightsCompany(town) + " ";
			for (local action = 0; action < 9; action++) line += GSTown.IsActionAvailable(town, action) ? "+" : "-";
			GSLog.Info(line);
		}
	}

	function Industries() {
		GSLog.Info("industries " + GSIndustry.GetIndustryCount() + ", at sea " + show(GSIndustryList(GSIndustry.HasDock)));
		foreach (id in with_strays(GSIndustryList(), as_14 ? [999, -1] : [])) {
			row("industry " + id, GSIndustry, ["IsValidIndustry", "GetName", "GetIndustryType", "GetLocation",
				"GetConstructionDate", "GetLastProductionYear", "GetControlFlags", "GetProductionLevel", "GetExclusiveSupplier",
				"GetExclusiveConsumer", "GetAmountOfStationsAround", "IsBuiltOnWater", "HasHeliport", "HasDock",
				"GetHeliportLocation", "GetDockLocation"], id);
			row("  distance", GSIndustry, ["GetDistanceManhattanToTile", "GetDistanceSquareToTile"], id, 3000);
			local cargoes = GSCargoList_IndustryAccepting(id);
			cargoes.AddList(GSCargoList_IndustryProducing(id));
			foreach (cargo in with_strays(cargoes, as_14 ? [40, GSCargo.CT_INVALID] : [40])) {
				row("  cargo " + cargo, GSIndustry, ["IsCargoAccepted", "GetStockpiledCargo", "GetCargoLastAcceptedDate",
					"GetLastMonthProduction", "GetLastMonthTransported", "GetLastMonthTransportedPercentage"], id, cargo);
			}
		}
	}

	function Tiles() {
		local all = GSList(), built = GSList(), width = GSMap.GetMapSizeX();
		for (local tile = 0; tile < GSMap.GetMapSize(); tile += 3) all.AddItem(tile, 0);
		foreach (valuator in [GSTile.GetClosestTown, GSTile.GetTownAuthority, GSIndustry.GetIndustryID]) {
			all.Valuate(valuator);
			GSLog.Info("tiles " + checksum(all));
		}
		local line = "influence";
		foreach (town, _ in GSTownList()) {
			local reach = 0, centre = GSTown.GetLocation(town);
			for (local step = 0; step < 200; step++) {
				if (GSTile.IsWithinTownInfluence(centre + step % 20 + step / 20 * width, town)) reach++;
			}
			line += " " + reach;
			built.AddItem(centre, 0);
		}
		GSLog.Info(line);
		foreach (id, _ in GSIndustryList()) built.AddItem(GSIndustry.GetLocation(id), 0);
		foreach (cargo in with_strays(GSCargoList(), [40])) {
			line = "around " + cargo;
			foreach (measure in [GSTile.GetCargoAcceptance, GSTile.GetCargoProduction]) {
				foreach (shape in [[1, 1, 0], [2, 3, 1], [1, 1, 4], [0, 1, 1], [1, 1, -1]]) {
					built.Valuate(measure, cargo, shape[0], shape[1], shape[2]);
					line += " " + checksum(built);
				}
				line += " whole map " + measure(width + 1, cargo, width - 2, GSMap.GetMapSizeY() - 2, 0) + ",";
			}
			GSLog.Info(line);
		}
	}
}
