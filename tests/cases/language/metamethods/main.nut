// Metamethods of classes and delegates. An error in one counts as its absence.
function P(label, v) { GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function J(items) {
	local s = "";
	foreach (v in items) s += (s == "" ? "" : " ") + (v == null ? "null" : v);
	return s;
}
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

class Num {
	n = 0;
	constructor(n) { this.n = n; }
	function _add(o) { return ::Num(n + o); }
	function _sub(o) { return "sub " + o; }
	function _mul(o) { return "mul " + o; }
	function _div(o) { return "div " + o; }
	function _modulo(o) { throw "no"; }
	function _unm() { return ::Num(-n); }
	function _cmp(o) { return n - o.n; }
	function _tostring() { return "Num" + n; }
	function _typeof() { return "number"; }
	function _call(caller, a) { return ::J([n, typeof caller, a]); }
	function _cloned(from) { n = from.n + 100; }
}
class Bag {
	log = null;
	constructor() { log = []; }
	function _get(k) { if (typeof k != "integer") throw null; return k * 10; }
	function _set(k, v) { log.append("set " + k + " " + v); }
	function _newslot(k, v) { log.append("new " + k + " " + v); }
	function _delslot(k) { return "deleted " + k; }
	function _nexti(k) { return k == null ? 0 : k < 2 ? k + 1 : null; }
	function Global() { return global; }
}
global <- "root";
hooks <- [];
class Hooked {
	function _inherited(attributes) { ::hooks.append("inherited " + (attributes == null ? "null" : attributes.tag)); }
	function _newmember(k, v, attributes, is_static) { ::hooks.append(::J([k, attributes == null, is_static])); if (k == "kept") throw 1; }
}
function With(methods) { return delegate methods : {}; }

function Run() {
	T("arithmetic", function() { local a = Num(1); return J([a + 2, a - 2, a * 2, a / 2, -a]); });
	T("only the left operand", function() { return 2 + Num(1); });
	T("text wins", function() { return Num(1) + "!"; });
	T("throwing", function() { return Num(1) % 2; });
	T("compound", function() { local a = Num(1), t = { a = Num(5) }; a += 1; return J([a++, ++a, t.a--, t.a]); });
	T("compare", function() { return J([Num(1) < Num(2), Num(2) <= Num(2), Num(1) > Num(2), Num(1) == Num(1), null < Num(1)]); });
	T("compare with a number", function() { return Num(1) < 2; });
	T("compare gives a float", function() { return Num(1.5) < Num(1); });
	T("sort", function() { local a = [Num(3), Num(1), Num(2)]; a.sort(); return J(a); });
	T("typeof", function() { return J([typeof Num(1), type(Num(1)), typeof With({ function _typeof() { return 5; } })]); });
	T("tostring", function() { return Num(1).tostring() + With({ function _tostring() { return "table"; } }); });
	T("tostring gives a number", function() { return With({ function _tostring() { return 1; } }).tostring().slice(0, 11); });
	T("call", function() { local a = Num(1); return a(2); });
	T("call with too few", function() { return Num(1)(); });
	T("call of a table", function() { return With({ function _call(caller, ...) { return vargc; } })(1, 2, 3); });
	T("cloned", function() { return J([clone Num(1), (clone With({ function _cloned(from) { this.rawset("x", 1); } })).x]); });
	T("no member", function() { return J(["_add" in Num, "_add" in Num(1), "n" in Num]); });
	T("inherited", function() { return (class extends Num {})(4) + 1; });
	T("get", function() { local b = Bag(); return J([b[3], 3 in b, b.rawin(3), b.Global()]); });
	T("get throws", function() { return Bag().other; });
	T("set, new and delete", function() { local b = Bag(); b.x = 1; b.y <- 2; b[4] += 1; return J(b.log) + " " + delete b.z; });
	T("foreach", function() { return J(Bag()); });
	T("foreach with a bad key", function() { return J((class { function _nexti(k) { return "x"; } })()); });
	T("table get", function() { local t = With({ function _get(k) { return "got " + k; } }); return J([t.a, t[1], typeof t.len, "a" in t]); });
	T("instance get hides methods", function() { return (class { function _get(k) { return "got " + k; } })().getclass; });
	T("far delegate first", function() { local t = delegate (delegate { function _get(k) { return "far"; } } : { function _get(k) { return "near"; } }) : {}; return t.x; });
	T("operators need the near delegate", function() { return (delegate With({ function _add(o) { return 1; } }) : {}) + 1; });
	T("table set", function() { local t = With({ function _set(k, v) { this.rawset(k, v * 2); } }); t.a = 2; local first = t.a; t.a = 3; return J([first, t.a]); });
	T("table new slot", function() { local t = With({ function _newslot(k, v) { this.rawset(k, v * 2); } }); t.a <- 2; local first = t.a; t.a <- 3; return J([first, t.a]); });
	T("table new slot throws", function() { local t = With({ function _newslot(k, v) { throw 1; } }); t.a <- 2; return t.a; });
	T("table delete", function() { local t = With({ function _delslot(k) { return "kept"; } }); t.a <- 1; return J([delete t.a, t.len()]); });
	T("endless get", function() { return With({ function _get(k) { return this[k]; } }).x; });
	T("class hooks", function() { local c = class extends Hooked </ tag = "t" /> { </ a = 1 /> lost = 1; static kept = 2; }; return J(hooks) + " " + J(["lost" in c, c.kept]); });
	T("field over method", function() { local a = class { function F() {} }, b = class extends a { F = 1; }, o = b(); o.F = 2; return o.F; });
	T("method over field", function() { local a = class { F = 1; }, b = class extends a { function F() { return 2; } }, o = b(); o.F = 3; return J([b().F(), o.F]); });
	T("static stepped", function() { local o = (class { static n = 1; })(); return J([++o.n, o.n]); });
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
