// The order in which several modes end, seen in the company mode that is left behind.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

function Outer() { return ::GSCompanyMode(0); }
function Inner() { return ::GSCompanyMode(9); }
class Holder { a = null; b = null; constructor() { a = ::Outer(); b = ::Inner(); } }
function Two(a, b) {}
function Walk() { local a = ::Outer(), b = ::Inner(); yield 1; }

// Each mode restores what it found, so company 0 remains only if the inner mode ended last.
function Ends(label, f) {
	local guard = ::GSCompanyMode(9);
	try { f(); } catch (e) {}
	::P(label, ::GSCompanyMode.IsValid() ? "outer first" : "inner first");
}

function Run() {
	Ends("return", function() { local a = Outer(), b = Inner(); });
	Ends("block", function() { { local a = Outer(), b = Inner(); } });
	Ends("nested blocks", function() { { local a = Outer(); { local b = Inner(); } } });
	Ends("break", function() { while (true) { local a = Outer(), b = Inner(); break; } });
	Ends("throw", function() { local a = Outer(), b = Inner(); throw 1; });
	Ends("throw through two calls", function() { local a = Outer(), f = function() { local b = Inner(); throw 1; }; f(); });
	Ends("reassigned", function() { local a = Outer(); a = Inner(); });
	Ends("arguments", function() { Two(Outer(), Inner()); });
	Ends("tail call", function() { local a = Outer(), b = Inner(); return Two(1, 2); });
	Ends("array", function() { local both = [Outer(), Inner()]; });
	Ends("cleared array", function() { local both = [Outer(), Inner()]; both.clear(); });
	Ends("table", function() { local both = { [0] = Outer(), [1] = Inner() }; });
	Ends("instance", function() { local both = Holder(); });
	Ends("containers", function() { local both = [[Outer()], Inner()]; });
	Ends("two containers", function() { local both = [[Outer()], { m = Inner() }]; });
	Ends("containers the other way", function() { local both = [Outer(), [Inner()]]; });
	Ends("closure", function() { local a = Outer(), b = Inner(), f = function():(a, b) {}; a = null; b = null; });
	Ends("generator", function() { local g = Walk(); resume g; });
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
