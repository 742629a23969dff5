// When operands are read, and what assignments and operators evaluate to.
function P(label, v) { GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function J(items) {
	local s = "";
	foreach (v in items) s += (s == "" ? "" : " ") + (v == null ? "null" : v);
	return s;
}
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

seen <- [];
function S(v) { ::seen.append(v); return v; }
function Seen() { local s = ::J(::seen); ::seen = []; return s; }
function Three(a, b, c) { return ::J([a, b, c]); }

function Run() {
	T("local read late", function() { local a = 1; return a + (a = 5); });
	T("slot read early", function() { local t = { a = 1 }; return t.a + (t.a = 5); });
	T("steps", function() { local a = 1; return J([a++ + a++, a, a + a++, ++a * a]); });
	T("arguments are copied", function() { local a = 1; return Three(a, a++, a); });
	T("array items", function() { local a = 1; return J([a, a++, a]); });
	T("key read late", function() { local a = [0, 0, 0], i = 0; a[i] = ++i; return J(a); });
	T("stepped key", function() { local a = [0, 0, 0], i = 0; a[i++] = i; return J(a); });
	T("object read late", function() { local a = [1], b = [2], first = a; a[0] = (a = b)[0] + 1; return J([first[0], b[0]]); });
	T("compound reads late", function() { local t = { a = 1 }; t.a += (t.a = 10); return t.a; });
	T("left to right", function() { S(1) + S(2) * S(3); return Seen(); });
	T("target before value", function() { local t = {}; t[S("key")] <- S("value"); return Seen(); });
	T("function before arguments", function() { local t = { F = function(x) { return "old"; } }; return t.F(t.F = function(x) { return "new"; }); });
	T("local function after arguments", function() { local f = function(x) { return "old"; }; return f(f = function(x) { return "new"; }); });
	T("short circuit", function() { return J([S(0) && S(1), S(2) || S(3), S(null) || S(4) && S(5)]) + "," + Seen(); });
	T("ternary", function() { return J([S(0) ? S(1) : S(2) ? S(3) : S(4), Seen()]); });
	T("comma", function() { local a = (S(1), S(2)); return a + "," + Seen(); });
	T("chained", function() { local a, b, t = { c = 0 }; a = b = t.c = t.d <- 7; return J([a, b, t.c, t.d]); });
	T("in binds weakly", function() { local t = { a = 1, [3] = 1 }; return J([1 + 2 in t, 0 || "a" in t, !("b" in t), !"b" in t]); });
	T("comparisons are one level", function() { return J([1 == 1 < true, 3 > 2 == true, 1 & 3 == 3 ? 1 : 0]); });
	T("assigning to a condition", function() { local a = 0, b = 1, r = (a && b = 5); return J([r, a, b]); });
	T("optional commas", function() { return J([1 2 3]) + Three(4 5 6) + { a = 1 b = 2 }.len(); });
	T("shadowing", function() { local a = 1; { local a = a + 1; S(a); } local a = a + 10; return a + "," + Seen(); });
	T("a local as a case", function() { local k = 2; switch (2) { case k: break; } return k; });
	T("switch reads a local late", function() { local k = 1; switch (k) { case (k = 2) + 0: return "late"; } return "early"; });
	T("foreach follows a local", function() { local a = [1, 2, 3]; foreach (v in a) { S(v); a = [7, 8, 9, 10]; } return Seen(); });
	T("array grows while iterated", function() { local a = [1, 2]; foreach (v in a) if (v < 4) a.append(v + 2); return J(a); });
	T("array shrinks while iterated", function() { local a = [1, 2, 3, 4, 5]; foreach (i, v in a) { S(v); a.remove(i); } return Seen() + "," + J(a); });
	T("table grows while iterated", function() { local t = { [1] = 1, [2] = 2 }; foreach (k, v in t) { S(k); if (k < 40) t[k * 3] <- 1; } return Seen(); });
	T("table cleared while iterated", function() { local t = { a = 1, b = 2, c = 3 }; foreach (k, v in t) { S(k); t.clear(); } return Seen(); });
	T("continue in do", function() { local i = 0; do { if (++i < 3) continue; S(i); } while (i < 4); return Seen(); });
	T("continue in switch", function() { for (local i = 0; i < 3; i++) { switch (i) { case 1: continue; default: break; } S(i); } return Seen(); });
	T("leaving try", function() { for (local i = 0; i < 3; i++) try { try { if (i == 0) continue; if (i == 2) break; throw "in"; } catch (e) { throw e + "ner"; } } catch (e) { S(e); } throw Seen(); });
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
