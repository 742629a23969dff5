// Company 0's lorries carry wood from the forest to the sawmill, with a transfer on the way. They arrive on other
// days than flows do, so this logs how the figures relate, not what they are.
const WOOD = 7;
const GOODS = 5;

function Near(a, b, percent) { return abs(a - b) * 100 <= b * percent; }
function Show(what, result) { GSLog.Info("  " + what + ": " + result); }

class Main extends GSController {
	forest = GSIndustryList_CargoProducing(WOOD).Begin();
	mill = GSIndustryList_CargoAccepting(WOOD).Begin();
	town = null;

	function Save() { return {}; }

	function NextMonth() {
		local month = GSDate.GetMonth(GSDate.GetCurrentDate());
		while (GSDate.GetMonth(GSDate.GetCurrentDate()) == month) Sleep(1);
	}

	function Monitors() {
		return {
			pickup = GSCargoMonitor.GetIndustryPickupAmount(0, WOOD, forest, true),
			mill = GSCargoMonitor.GetIndustryDeliveryAmount(0, WOOD, mill, true),
			town = GSCargoMonitor.GetTownDeliveryAmount(0, WOOD, town, true),
			others = GSCargoMonitor.GetTownPickupAmount(0, WOOD, town, true)
				+ GSCargoMonitor.GetIndustryDeliveryAmount(1, WOOD, mill, true)
				+ GSCargoMonitor.GetIndustryDeliveryAmount(0, WOOD, forest, true),
		};
	}

	// Watches some whole quarters, from the start of one.
	function Watch(quarters) {
		Monitors();
		local sums = { produced = 0, transported = 0, goods = 0, received = 0, delivered = 0, income = 0 };
		for (local month = 0; month < 3 * quarters; month++) {
			NextMonth();
			sums.produced += GSIndustry.GetLastMonthProduction(forest, WOOD);
			sums.transported += GSIndustry.GetLastMonthTransported(forest, WOOD);
			sums.goods += GSIndustry.GetLastMonthProduction(mill, GOODS);
			sums.received += GSTown.GetLastMonthReceived(town, GSCargo.TE_NONE);
		}
		for (local quarter = 1; quarter <= quarters; quarter++) {
			sums.delivered += GSCompany.GetQuarterlyCargoDelivered(0, quarter);
			sums.income += GSCompany.GetQuarterlyIncome(0, quarter);
		}
		foreach (name, amount in Monitors()) sums[name] <- amount;
		return sums;
	}

	function Events() {
		while (GSEventController.IsEventWaiting()) {
			local event = GSEventController.GetNextEvent();
			if (event.GetEventType() != GSEvent.ET_SUBSIDY_AWARDED) continue;
			local id = GSEventSubsidyAwarded.Convert(event).GetSubsidyID();
			if (GSSubsidy.GetCargoType(id) != WOOD) continue;
			local days = GSSubsidy.GetExpireDate(id) - GSDate.GetCurrentDate();
			Show("awarded to company", GSSubsidy.GetAwardedTo(id));
			Show("until a year after the month of the award", days > 270 && days < 320);
		}
	}

	function Start() {
		GSCompany.ChangeBankBalance(1, 5000000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID);
		local stops = GSStationList(GSStation.STATION_TRUCK_STOP);
		stops.Valuate(GSStation.GetOwner);
		stops.KeepValue(0);
		stops.Valuate(GSStation.GetDistanceManhattanToTile, GSIndustry.GetLocation(mill));
		stops.Sort(GSList.SORT_BY_VALUE, true);
		town = GSStation.GetNearestTown(stops.Begin());
		do { NextMonth(); } while (GSDate.GetMonth(GSDate.GetCurrentDate()) % 3 != 1);

		GSLog.Info("an ordinary year");
		local year = Watch(4);
		Show("produced", year.produced);
		Show("transported, in tenths of that", (year.transported * 10 + year.produced / 2) / year.produced);
		Show("that arrives", Near(year.mill, year.transported, 10));
		Show("pickup and town monitors agree", year.pickup == year.mill && year.town == year.mill);
		Show("other monitors", year.others);
		Show("the town and the company count the same", year.received == year.mill && year.delivered == year.mill);
		Show("it becomes goods", Near(year.goods, year.mill, 5));
		Show("the mill took wood lately", GSDate.GetCurrentDate() - GSIndustry.GetCargoLastAcceptedDate(mill, WOOD) < 30);
		Show("paid for 28 tiles", Near(year.income, year.mill * GSCargo.GetCargoIncome(WOOD, 2800, 20) / 100, 4));

		GSLog.Info("a subsidy");
		GSSubsidy.Create(WOOD, GSSubsidy.SPT_INDUSTRY, forest, GSSubsidy.SPT_INDUSTRY, mill);
		local subsidised = Watch(1);
		Events();
		Show("pays three times", Near(subsidised.income * 100 / subsidised.mill, year.income * 300 / year.mill, 4));

		GSLog.Info("the mill takes only from company 1");
		GSIndustry.SetExclusiveSupplier(mill, 1);
		local refused = Watch(1);
		Show("still transported", refused.transported > 0);
		foreach (name in ["pickup", "mill", "town", "received", "delivered", "income"]) Show(name, refused[name]);
		GSIndustry.SetExclusiveSupplier(mill, 0);

		GSLog.Info("the forest gives only to company 1");
		GSIndustry.SetExclusiveConsumer(forest, 1);
		Watch(1);
		local starved = Watch(1);
		foreach (name in ["transported", "mill"]) Show(name, starved[name]);
		GSIndustry.SetExclusiveConsumer(forest, 0);
		Show("and then only to company 0", Watch(1).mill > 0);

		GSLog.Info("company 1 buys the rights of the forest's station's town");
		stops.Sort(GSList.SORT_BY_VALUE, false);
		{
			local licensor = GSStation.GetNearestTown(stops.Begin()), mode = GSCompanyMode(1);
			Show("bought", GSTown.PerformTownAction(licensor, GSTown.TOWN_ACTION_BUY_RIGHTS));
		}
		NextMonth();
		Show("transported", Watch(1).transported);
		while (true) Sleep(100000);
	}
}
