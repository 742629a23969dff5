// Paths are relative to the file that calls, definitions go to the root table, and loading is free.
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

require("parts/first.nut");

class Holder {
	function Fetch() { require("counter.nut"); }
}

function Run() {
	P("nested", nested);
	P("constant from another file", FROM_FIRST);
	P("from a function in a folder", LoadSibling());
	Holder().Fetch();
	P("runs each time", count);
	Ops("costs", function() { return require("counter.nut") == null; });
	try { require("absent.nut"); } catch (e) { P("missing", e); }
	T("not a path", function() { require(1); });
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
