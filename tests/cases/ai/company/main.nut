ROOT <- this;

function P(label, v) { ::AILog.Info(label + " = " + (v == null ? "null" : v)); }
function Items(list) {
	local text = "";
	list.Sort(::AIList.SORT_BY_ITEM, true);
	foreach (item, _ in list) text += item + " ";
	return text;
}

class Main extends AIController {
	function Start() {
		local self = AICompany.COMPANY_SELF;
		P("level", GetSetting("level"));
		P("company", AICompany.ResolveCompanyID(self));
		P("name", AICompany.GetName(self));
		P("money", AICompany.GetBankBalance(self) + " of which " + AICompany.GetLoanAmount() + " borrowed");
		P("value", AICompany.GetQuarterlyCompanyValue(self, 0));
		P("renewal", AICompany.GetAutoRenewStatus(self) + " " + AICompany.GetAutoRenewMonths(self) + " " + AICompany.GetAutoRenewMoney(self));
		P("events", AIEventController.IsEventWaiting());
		P("random", AIBase.Rand() + " " + AIBase.RandRange(1000) + " " + AIBase.Chance(1, 2));
		for (local company = 0; company < 4; company++) {
			P("company " + company, AICompany.IsMine(company) + " " + (AICompany.GetBankBalance(company) > 0));
		}
		P("vehicles", Items(AIVehicleList()) + AIVehicle.IsValidVehicle(0));
		P("stations", Items(AIStationList(AIStation.STATION_ANY)) + AIStation.IsValidStation(0));
		P("groups", Items(AIGroupList()));
		P("engines", Items(AIEngineList(AIVehicle.VT_ROAD)));
		P("rail types", Items(AIRailTypeList()));
		P("rating", AITown.GetRating(0, self));
		P("road pieces", AIInfrastructure.GetInfrastructurePieceCount(self, AIInfrastructure.INFRASTRUCTURE_ROAD));
		foreach (name in ["GSTown", "AIGoal", "AICompanyMode", "AIText"]) P(name, name in ::ROOT);

		local costs = AIAccounting();
		P("advertising", AITown.PerformTownAction(0, AITown.TOWN_ACTION_ADVERTISE_SMALL) + " " + costs.GetCosts());
		P("founding a town", AITown.FoundTown(AIMap.GetTileIndex(9, 9), 0, false, 0, "x") + " " + AIError.GetLastErrorString());
		P("president", AICompany.SetPresidentName("Ada") + " " + AICompany.GetName(self));
		P("repaying", AICompany.SetLoanAmount(0) + " " + AIError.GetLastErrorString());
		while (true) Sleep(100000);
	}
}
