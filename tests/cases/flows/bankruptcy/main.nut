// Both companies sink into debt. The first is the player's and plays on. The second has one of everything.
function Today() {
	local date = GSDate.GetCurrentDate();
	return GSDate.GetYear(date) + "-" + GSDate.GetMonth(date) + "-" + GSDate.GetDayOfMonth(date);
}

function Describe(tile) {
	local tests = {
		rail = GSRail.IsRailTile, road = GSRoad.IsRoadTile, station = GSTile.IsStationTile, water = GSTile.IsWaterTile,
		canal = GSMarine.IsCanalTile, lock = GSMarine.IsLockTile, buoy = GSMarine.IsBuoyTile,
		bridge = GSBridge.IsBridgeTile, tunnel = GSTunnel.IsTunnelTile, free = GSTile.IsBuildable,
	};
	local text = "owner " + GSTile.GetOwner(tile);
	foreach (name in ["rail", "road", "station", "water", "canal", "lock", "buoy", "bridge", "tunnel", "free"]) {
		if (tests[name].call(GSTile, tile)) text += " " + name;
	}
	return text;
}

class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		GSRoad.SetCurrentRoadType(GSRoad.ROADTYPE_ROAD);
		local goals = [], pages = [];
		foreach (company in [0, 1]) {
			GSCompany.ChangeBankBalance(company, -900000000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID);
			goals.push(GSGoal.New(company, "goal", GSGoal.GT_NONE, 0));
			pages.push(GSStoryPage.New(company, "page"));
			GSIndustry.SetExclusiveConsumer(company, company);
		}
		local owned = [];
		for (local tile = 0; tile < GSMap.GetMapSize(); tile++) {
			if (GSTile.GetOwner(tile) == 1 || GSMarine.IsBuoyTile(tile)) owned.push([tile, Describe(tile)]);
		}

		for (local isOver = false; !isOver; Sleep(10)) while (GSEventController.IsEventWaiting()) {
			local event = GSEventController.GetNextEvent();
			if (event.GetEventType() == GSEvent.ET_COMPANY_IN_TROUBLE) {
				GSLog.Info(Today() + " in trouble: " + GSEventCompanyInTrouble.Convert(event).GetCompanyID());
			} else if (event.GetEventType() == GSEvent.ET_COMPANY_BANKRUPT) {
				GSLog.Info(Today() + " bankrupt: " + GSEventCompanyBankrupt.Convert(event).GetCompanyID());
				isOver = true;
			}
		}
		local changes = {}, lines = [];
		foreach (entry in owned) {
			local change = entry[1] + " -> " + Describe(entry[0]);
			if (!(change in changes)) lines.push(change);
			changes[change] <- change in changes ? changes[change] + 1 : 1;
		}
		foreach (change in lines) GSLog.Info(changes[change] + " x " + change);
		foreach (company in [0, 1]) {
			GSLog.Info("company " + GSCompany.ResolveCompanyID(company) + ", goal " + GSGoal.IsValidGoal(goals[company])
				+ ", page " + GSStoryPage.IsValidStoryPage(pages[company]) + ", consumer " + GSIndustry.GetExclusiveConsumer(company));
		}
		// In the game the signs of its stations stand for another month.
		for (local end = GSDate.GetCurrentDate() + 35; GSDate.GetCurrentDate() < end; ) Sleep(10);
		GSLog.Info(GSVehicleList().Count() + " vehicles, " + GSStationList(GSStation.STATION_ANY).Count() + " stations, "
			+ GSWaypointList(GSWaypoint.WAYPOINT_ANY).Count() + " buoys");
		while (true) Sleep(100000);
	}
}
