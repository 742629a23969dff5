// Libraries load once, in a class of their own, and only in the version asked for.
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

OUTER_VERSION <- 2;
import("util.outer", "Outer", OUTER_VERSION);
import("util.inner", "Inner", 1);

function Run() {
	P("through two libraries", Outer().Ask());
	local plain = import("util.inner", "", 1);
	P("an alias is a subclass", (Inner == plain) + " " + (Inner.parent == plain));
	P("names ignore case", import("UTIL.Inner", "", 1) == plain);
	P("loads", ::loads);
	foreach (name in ["Hidden", "Required", "Borrowed", "_internalNA1", "_internalNA3", "_internalNA4"]) P(name + " is global", name in this);
	try { import("util.inner", "Newer", 2); } catch (e) { P("other version", e); }
	try { import("util.classless", "None", 1); } catch (e) { P("no class", e); }
	Ops("costs", function() { return typeof import("util.outer", "", 2); });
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
