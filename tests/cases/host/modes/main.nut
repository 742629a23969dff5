// Asynchronous commands, company modes and accounting.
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

function Goal() { return ::GSGoal.New(::GSCompany.COMPANY_INVALID, "g", ::GSGoal.GT_NONE, 0); }
function Ticks(f) { local before = ::GSController.GetTick(), result = f(); return result + " after " + (::GSController.GetTick() - before); }
function Who() { return ::GSCompanyMode.IsDeity() + " " + ::GSCompanyMode.IsValid(); }

function Run() {
	T("no argument", function() { return GSAsyncMode(); });
	T("an integer", function() { return GSAsyncMode(1); });
	Ops("asynchronous", function() { local m = GSAsyncMode(true), r = Ticks(Goal); return r; });
	Ops("asynchronous test", function() { local m = GSAsyncMode(true), t = GSTestMode(), r = Ticks(Goal); return r; });
	Ops("asynchronous refusal", function() { local m = GSAsyncMode(true), r = GSGoal.Remove(99); return r; });
	Ops("switched off again", function() { local m = GSAsyncMode(true), n = GSAsyncMode(false), r = Ticks(Goal); return r; });
	Ops("300 at once", function() {
		local m = GSAsyncMode(true), r = Ticks(function() { for (local i = 0; i < 300; i++) Goal(); return Goal(); });
		return r;
	});
	P("a command clears the error", GSError.GetLastErrorString());

	P("deity", Who());
	foreach (company in [0, 1, 15, 18, -1, 256, GSCompany.COMPANY_SELF]) {
		local mode = GSCompanyMode(company);
		P("company " + company, Who() + " " + GSSign.BuildSign(GSMap.GetTileIndex(5, 5), "s") + " " + GSError.GetLastErrorString());
	}
	local outer = GSCompanyMode(0), inner = GSCompanyMode(1);
	outer = null;
	P("outer ended first", Who());
	inner = null;
	P("then inner", Who());

	local all = GSAccounting();
	{
		local part = GSAccounting(), test = GSTestMode();
		GSTown.PerformTownAction(0, GSTown.TOWN_ACTION_ADVERTISE_SMALL);
		P("estimated", part.GetCosts() + " " + all.GetCosts());
		test = null;
		part = null;
	}
	P("outer account", all.GetCosts());
	all.ResetCosts();
	P("reset", all.GetCosts());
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
