// Cargoes, towns and industries.

function Cargoes(cargoes) {
	Ask(null, ["GSCargoList", "GSTownEffectList", "GSIndustryTypeList"]);
	Ask("GSCargo", ["IsValidCargo", "IsValidTownEffect", "GetName", "GetCargoLabel", "IsFreight", "GetTownEffect",
		"GetDistributionType"], cargoes);
	Ask("GSCargo", ["HasCargoClass", "GetWeight"], cargoes, [0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512]);
	Ask("GSCargo", ["GetCargoIncome"], cargoes, [10, 400], [0, 20, 90, 350, 1500]);
	Ask(null, ["GSIndustryList_CargoAccepting", "GSIndustryList_CargoProducing"], cargoes);
	Ask("GSIndustryType", ["IsValidIndustryType", "GetName", "GetProducedCargo", "GetAcceptedCargo", "IsRawIndustry",
		"IsProcessingIndustry", "ProductionCanIncrease", "GetConstructionCost", "IsBuiltOnWater", "HasHeliport", "HasDock"], industry_types);
	Ask("GSIndustryType", ["ResolveNewGRFID"], [0, 7], WithKnown([0, 1], [128]));
}

function TownsAndIndustries(cargoes, tiles) {
	local towns = Items(GSTownList(), [999]), industries = Items(GSIndustryList(), [999]), few = Every(40, tiles);
	Ask(null, ["GSTownList", "GSIndustryList"]);
	Ask("GSTown", ["GetTownCount"]);
	Ask("GSTown", ["IsValidTown", "GetName", "GetPopulation", "GetHouseCount", "GetLocation", "GetGrowthRate", "IsCity",
		"GetRoadReworkDuration", "GetFundBuildingsDuration", "GetExclusiveRightsDuration", "GetAllowedNoise", "GetRoadLayout"], towns);
	Ask("GSTown", ["GetLastMonthProduction", "GetLastMonthSupplied", "GetLastMonthTransportedPercentage"], towns, cargoes);
	Ask("GSTown", ["GetLastMonthReceived", "GetCargoGoal"], towns, Range(0, 6));
	Ask("GSTown", ["GetDistanceManhattanToTile", "GetDistanceSquareToTile"], towns, [-1, 777]);
	Ask("GSTown", ["IsWithinTownInfluence"], towns, few);
	Ask("GSTile", ["IsWithinTownInfluence"], few, towns);
	Ask("GSTile", ["GetTownAuthority", "GetClosestTown"], tiles);
	Ask("GSTile", ["GetCargoAcceptance", "GetCargoProduction"], few, cargoes, [1], [2], [0, 4]);

	Ask("GSIndustry", ["GetIndustryCount"]);
	Ask("GSIndustry", ["GetIndustryID"], tiles);
	Ask("GSIndustry", ["IsValidIndustry", "GetName", "GetConstructionDate", "GetLocation", "GetAmountOfStationsAround",
		"IsBuiltOnWater", "HasHeliport", "GetHeliportLocation", "HasDock", "GetDockLocation", "GetIndustryType",
		"GetLastProductionYear", "GetControlFlags", "GetExclusiveSupplier", "GetExclusiveConsumer", "GetProductionLevel"], industries);
	Ask("GSIndustry", ["IsCargoAccepted", "GetStockpiledCargo", "GetLastMonthProduction", "GetLastMonthTransported",
		"GetLastMonthTransportedPercentage", "GetCargoLastAcceptedDate"], industries, cargoes);
	Ask("GSIndustry", ["GetDistanceManhattanToTile", "GetDistanceSquareToTile"], industries, [-1, 777]);
	Ask(null, ["GSCargoList_IndustryAccepting", "GSCargoList_IndustryProducing"], industries);
	Ask(null, ["GSTileList_IndustryAccepting", "GSTileList_IndustryProducing"], industries, [0, 1, 4]);
}

// What depends on who asks.
function Dealings() {
	local towns = Items(GSTownList(), [999]);
	Ask("GSTown", ["HasStatue", "GetExclusiveRightsCompany"], towns);
	Ask("GSTown", ["IsActionAvailable"], towns, Range(0, 8));
	Ask("GSTown", ["GetRating", "GetDetailedRating"], towns, [0, 1, 14, GSCompany.COMPANY_SELF]);
	Ask("GSIndustryType", ["CanBuildIndustry", "CanProspectIndustry"], industry_types);
}
