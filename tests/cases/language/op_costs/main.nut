// What each construct costs in operations.

const SMALL = 1;
const NEGATIVE = -1;
const TEXT = "t";
enum Kind { A, B }
g <- 1;
function F(...) {}
function Tail() { return F(); }
function Guarded() { try { return F(); } catch (e) {} }
function Gen() { yield 1; yield 2; }
class Box {
	x = 1;
	constructor() {}
	function M() { return x; }
	function _add(o) { return 1; }
	function _get(k) { return 1; }
	function _cmp(o) { return ::GSController.GetOpsTillSuspend(); }
}

function Cost(label, f) {
	::GSController.Sleep(1);
	local before = ::GSController.GetOpsTillSuspend();
	try { f(); } catch (e) {}
	::GSLog.Info(label + " = " + (before - ::GSController.GetOpsTillSuspend()));
}

function Run() {
	Cost("nothing", function() { ; });
	Cost("nulls", function() { local a, b, c = null; local d; });
	Cost("strings", function() { local a = "a", b = "b", c = "c"; });
	Cost("large numbers", function() { local a = 5000000000, b = 6000000000, c = 1, d = 2, e = -1, f = 1.5; });
	Cost("constants", function() { local a = TEXT, b = NEGATIVE, c = SMALL, d = Kind.B; });
	Cost("copies", function() { local a = 1, b = a, c = a, d = a; });
	Cost("assignments", function() { local a = 1, b = 2; a = b; a = b + 1; a = b & 1; a = b < 1; a = -b; a = b = 3; });
	Cost("globals", function() { g = g + 1; ::g = ::g; g++; g += 1; g <- 1; });
	Cost("fields", function() { local t = { x = 1, y = "y" }, k = "x", v; v = t.x; v = t[k]; v = t["x"]; t.x = 2; t.x = "s"; t[k] = v; delete t.y; });
	Cost("equality", function() { local a = "a"; a == "a"; "a" == a; "a" != "b"; a == 1; a == null; });
	Cost("logic", function() { local a = 1, z = 0; a && a; z && a; a || z; z || z || a; a && z && a; g && g && g; });
	Cost("ternary", function() { local a = 1, b; b = a ? a : 0; b = a ? a + 1 : 0; b = !a ? 0 : g; });
	Cost("arguments", function() { local a = 1; F(); F(a); F(a, a); F(a, a, a); F("a", "b"); F("a", g); F(null, null); });
	Cost("local function", function() { local f = F, a = 1; f(); f(a); f(a, a); });
	Cost("arrays", function() { local a = 1; [1, "s", a, g, "s" + "t"]; });
	Cost("if", function() { if (g) {}; if (!g) {} else {}; if (g) g; else if (g) g;; if (!g) g; else if (!g) g; else g; });
	Cost("while", function() { local i = 0; while (i < 3) i++; do { i--; } while (i); });
	Cost("break and continue", function() { for (local i = 0; ; i++) { if (i < 2) continue; break; } while (true) break; });
	Cost("foreach", function() { foreach (v in [1, 2]) ; foreach (k, v in { a = 1 }) {} foreach (c in "ab") continue; });
	Cost("switch", function() { switch ("b") { case "a": case "b": g = 1; case "c": break; default: } switch (3) { case 1: break; default: break; } });
	Cost("try", function() { try {} catch (e) {} try { throw 1; } catch (e) {} while (true) try { break; } catch (e) {} });
	Cost("failing", function() { local a = {}; if (a < 1) F(); });
	Cost("tail call", function() { Tail(); Guarded(); });
	Cost("generator", function() { local x = Gen(); resume x; resume x; resume x; foreach (v in Gen()) ; });
	Cost("instance", function() { local b = Box(); b.M(); b + 1; b.other; b instanceof Box; clone b; });
	Cost("definitions", function() { local a = 1, f = function(b = a, c = 2):(a) {}; local c = class extends Box </ n = 1 /> { </ n = 2 /> y = 1; static function N() {} }; });
	Cost("math", function() { sqrt(2); pow(2, 2); floor(1.5); abs(1); min(1, 2); });
	Cost("native callers", function() { F.call(this); [2, 1, 3].sort(function(a, b) { return a - b; }); });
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
