ROOT <- this;

function Sorted(container) {
	local keys = [];
	foreach (key, _ in container) keys.push(key);
	keys.sort();
	return keys;
}

/* No release of the game has the bridge to NewGRFs. */
function IsOfBridge(member) {
	foreach (part in ["NewGRFInfo", "_UNDECLARED", "NEWGRF_INVALID_INPUT", "NEWGRF_CALLBACK_FAILED"]) {
		if (member.find(part) != null) return true;
	}
	return false;
}

/* The number of members, and those that are adapters or have one. */
function Describe(name, type) {
	local text = "";
	local members = [];
	foreach (member in Sorted(type)) if (!IsOfBridge(member)) members.push(member);
	foreach (member in members) {
		local is_old = member.find("AI") == 0 || member[0] == '_' || member == "HasNext" || member == "ChangeItem";
		if (is_old) text += " " + member + (typeof type[member] == "integer" ? "=" + type[member] : "");
	}
	return name + " " + members.len() + text;
}

function Ops(label, f) {
	::AIController.Sleep(1);
	try {
		local before = ::AIController.GetOpsTillSuspend();
		local result = f();
		print(label + " = " + (result == null ? "null" : result) + ", " + (before - ::AIController.GetOpsTillSuspend()) + " operations");
	} catch (e) {
		print(label + " is refused");
	}
}

function Run() {
	local line = "";
	foreach (name in Sorted(::ROOT)) {
		if (typeof ::ROOT[name] != "class" || name.find("AI") == null) continue;
		line += Describe(name, ::ROOT[name]) + "; ";
		if (line.len() < 200) continue;
		print(line);
		line = "";
	}
	print(line);

	local town = AITown.GetLocation(0);
	AISign.BuildSign(town, "a");
	AISign.BuildSign(town, "b");
	local test = AITestMode();
	Ops("GetMaxSignID", function() { return AISign.GetMaxSignID(); });
	Ops("GetHeight", function() : (town) { return AITile.GetHeight(town) + " " + AITile.GetHeight(-1); });
	Ops("GetMaxProduction", function() { return AITown.GetMaxProduction(99, 0); });
	Ops("GetLastMonthTransported", function() { return AITown.GetLastMonthTransported(0, 0); });
	Ops("GetCompanyValue", function() { return AICompany.GetCompanyValue(AICompany.COMPANY_SELF); });
	Ops("IsCargoAccepted", function() { return AIIndustry.IsCargoAccepted(0, 1) + " " + AIIndustry.IsCargoAccepted(0, 0); });
	Ops("WaypointList", function() { return AIWaypointList().Count(); });
	Ops("HasNext", function() { local list = AITownList(); list.Begin(); return list.HasNext(); });
	Ops("ChangeItem", function() { local list = AIAbstractList(); list.AddItem(1, 2); list.ChangeItem(1, 3); return list[1]; });
	Ops("old constants", function() { return AIRail.ERR_NONUNIFORM_STATIONS_DISABLED + " " + AIWaypoint.WAYPOINT_INVALID; });
	Ops("bridge name", function() { return AIBridge.GetName(0); });
	Ops("HasRoadType", function() : (town) { return AIRoad.HasRoadType(town, AIRoad.ROADTYPE_ROAD); });
	Ops("CreateGroup", function() { return AIGroup.CreateGroup(AIVehicle.VT_ROAD); });
	foreach (name in ["SourceIsTown", "DestinationIsTown", "GetSource", "GetDestination"]) {
		Ops(name, function() : (name) { return AISubsidy[name](200); });
	}
	foreach (name in Sorted(AIEngine)) {
		if (!("_" + name in AIEngine) && name != "IsValidEngine") continue;
		local has_two = name.find("Can") == 0 || name == "HasPowerOnRail";
		// A bus that is on sale, and one that is not yet.
		foreach (engine in [116, 119]) {
			Ops(name + "(" + engine + ")", function() : (name, engine, has_two) {
				return has_two ? AIEngine[name](engine, 0) : AIEngine[name](engine);
			});
		}
	}
}

class Main extends AIController {
	function Start() {
		::Run();
		print("done");
		while (true) Sleep(100000);
	}
}
