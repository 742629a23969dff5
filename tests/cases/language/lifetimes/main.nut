// When leftover copies in registers let an object die.
function P(label, v) { GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function J(items) {
	local s = "";
	foreach (v in items) s += (s == "" ? "" : " ") + (v == null ? "null" : v);
	return s;
}
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

weak <- null;
function Make() { local t = {}; ::weak = t.weakref(); return t; }
function Take(a, b, c) {}
function Nothing() {}
function Holds() { { local t = Make(); yield 1; } yield ::weak != null; yield ::weak != null; }
class Watched { constructor() { ::weak = this.weakref(); } function M() {} }

function Run() {
	T("unused result", function() { Make(); return ::weak != null; });
	T("deep in an expression", function() { 1 + (2 + (3 + (Make() ? 1 : 0))); return ::weak != null; });
	T("cleared by a call", function() { 1 + (2 + (3 + (Make() ? 1 : 0))); Nothing(); return ::weak != null; });
	T("not by a native", function() { 1 + (2 + (3 + (4 + (5 + (Make() ? 1 : 0))))); abs(1); return ::weak != null; });
	T("argument", function() { Take(1, 2, Make()); return ::weak != null; });
	T("argument of a native", function() { local a = []; a.insert(0, Make()); a.clear(); return ::weak != null; });
	T("appended", function() { local a = []; a.append(Make()); a.clear(); return ::weak != null; });
	T("argument of call", function() { Take.call(this, 1, 2, Make()); return ::weak != null; });
	T("thrown", function() { try { throw Make(); } catch (e) {} Nothing(); return ::weak != null; });
	T("small block", function() { { local a, b, t = Make(); } return ::weak != null; });
	T("block at the top of the frame", function() { { local a, b, c, d, e, t = Make(), f, g, h; } return ::weak != null; });
	T("body without braces", function() { for (local a, b, t = Make(); false; ) ; return ::weak != null; });
	T("foreach value", function() { foreach (v in [Make()]) {} return ::weak != null; });
	T("break", function() { while (true) { local a, b, t = Make(); break; } return ::weak != null; });
	T("case", function() { switch (1) { case 1: local a, b, t = Make(); } return ::weak != null; });
	T("caught in the same function", function() { try { local a, b, c, t = Make(); throw 1; } catch (e) { return ::weak != null; } });
	T("caught from a call", function() { try { (function() { local a, b, c, d, e, f, t = Make(); throw 1; })(); } catch (e) { return ::weak != null; } });
	T("this of a constructor", function() { local a, b; Watched(); return ::weak != null; });
	T("generator", function() { local g = Holds(); resume g; return J([resume g, resume g]); });
	T("dropped generator", function() { local g = Holds(); resume g; g = null; Nothing(); return ::weak != null; });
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
