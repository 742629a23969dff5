function is_house(tile) {
	return GSTile.GetCargoAcceptance(tile, 0, 1, 1, 0) > 0 && GSIndustry.GetIndustryID(tile) == 0xFFFF && GSTile.GetOwner(tile) == -1;
}

function cost_of(tile) {
	local mode = GSTestMode(), costs = GSAccounting();
	return GSTile.DemolishTile(tile) ? costs.GetCosts() : -GSError.GetLastError();
}

class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		GSGame.Pause();
		GSCompany.ChangeBankBalance(0, 9000000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID);
		local sum = 0, houses = [], trees = [];
		for (local tile = 0; tile < GSMap.GetMapSize(); tile++) {
			local is_land = GSTile.IsBuildable(tile) && !GSTile.IsCoastTile(tile) && !GSRoad.IsRoadTile(tile);
			if (is_land || is_house(tile)) sum += (tile % 97 + 1) * cost_of(tile);
			if (GSTile.GetTownAuthority(tile) == 4 && is_house(tile)) houses.push(tile);
			if (GSTile.GetTownAuthority(tile) == 6 && GSTile.HasTreeOnTile(tile)) trees.push(tile);
		}
		GSLog.Info("costs " + sum + ", industry " + cost_of(GSIndustry.GetLocation(1) + 1) + ", off the map " + cost_of(-1));
		GSTown.ChangeRating(4, 0, 2000);
		foreach (tile in houses.slice(0, 4)) Demolish(tile, 4);
		local mode = GSCompanyMode(0);
		foreach (tile in houses.slice(4, 20)) Demolish(tile, 4);
		foreach (tile in trees.slice(0, 3)) Demolish(tile, 6);
		while (true) Sleep(1000);
	}

	function Demolish(tile, town) {
		local costs = GSAccounting(), result = GSTile.DemolishTile(tile);
		GSLog.Info(result + " " + GSError.GetLastErrorString() + " costs " + costs.GetCosts() + ", again " + cost_of(tile) + ", " +
			GSTown.GetHouseCount(town) + " houses, " + GSTown.GetPopulation(town) + " people, rating " + GSTown.GetDetailedRating(town, 0));
	}
}
