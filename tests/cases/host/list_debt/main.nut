// Operations that a valuator overspends are repaid over later ticks.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

function List(n) { local l = ::GSList(); for (local i = 0; i < n; i++) l.AddItem(i, 0); return l; }
function Visit(item, other) { local n = 0; foreach (_, __ in other) n++; return n; }
function Now(label) { ::P(label, "tick " + (::GSController.GetTick() - ::start) + ", " + ::GSController.GetOpsTillSuspend() + " left"); }

function Run() {
	local a = List(385), b = List(385);
	GSController.Sleep(1);
	::start <- GSController.GetTick();
	Now("before");
	a.Valuate(Visit, b);
	Now("after 385 x 385");
	foreach (n in [1990, 1997, 1998, 1999, 2000, 4001]) {
		local list = List(n);
		GSController.Sleep(1);
		list.Valuate(GSMap.GetTileX);
		Now("after " + n);
	}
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
