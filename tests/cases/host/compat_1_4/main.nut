// The methods that have changed, as API 1.4 has them, and what they cost.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}
function Ops(label, f) {
	::GSController.Sleep(1);
	local before = ::GSController.GetOpsTillSuspend();
	local result = f();
	::P(label, result + ", " + (before - ::GSController.GetOpsTillSuspend()) + " operations");
}

function Run() {
	local test = GSTestMode();
	foreach (form in [
		["SetGrowthRate(0, 0)", function() { return GSTown.SetGrowthRate(0, 0); }],
		["SetGrowthRate(0, 9)", function() { return GSTown.SetGrowthRate(0, 9); }],
		["Create with 3", function() { return GSNews.Create(GSNews.NT_GENERAL, "n", GSCompany.COMPANY_INVALID); }],
		["Create with 5", function() { return GSNews.Create(GSNews.NT_GENERAL, "n", GSCompany.COMPANY_INVALID, GSNews.NR_NONE, 0); }],
		["ChangeBankBalance with 3", function() { return GSCompany.ChangeBankBalance(0, 5, GSCompany.EXPENSES_OTHER); }],
		["ChangeBankBalance with 4", function() { return GSCompany.ChangeBankBalance(0, 5, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID); }],
		["HasRoadType in a town", function() { return GSRoad.HasRoadType(GSTown.GetLocation(0), GSRoad.ROADTYPE_ROAD); }],
		["HasRoadType at the edge", function() { return GSRoad.HasRoadType(GSMap.GetTileIndex(1, 1), GSRoad.ROADTYPE_ROAD); }],
	]) {
		try { Ops(form[0], form[1]); } catch (e) { P(form[0], "refused"); }
	}
	P("bridge names take a vehicle type", !("_GetName" in GSBridge));
	test = null;
	GSTown.SetGrowthRate(0, 0);
	P("rate 0 stays", GSTown.GetGrowthRate(0) <= 1);
}

class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1); // leave map generation
		::Run();
		GSLog.Info("DONE");
		while (true) Sleep(100000);
	}
}
