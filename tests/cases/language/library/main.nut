// Built-in methods at their edges.
function P(label, v) { GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function J(items) {
	local s = "";
	foreach (v in items) s += (s == "" ? "" : " ") + (v == null ? "null" : v);
	return s;
}
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

function Keys(t) { local keys = []; foreach (k, v in t) keys.append(k); return ::J(keys); }

function Run() {
	T("array", function() { return J(array(2)) + "," + J(array(2.9, "x")) + "," + array(0).len(); });
	T("array negative", function() { return array(-1); });
	T("results", function() { local a = [1]; return J([a.append(2), a.push(3), a.extend([4]), a.insert(0, 0), a.reverse(), a.resize(6, 9), a.top(), a.pop(), a.remove(1), J(a), a.clear(), a.len()]); });
	T("pop empty", function() { [].pop(); });
	T("top empty", function() { [].top(); });
	T("insert past end", function() { [1].insert(2, 0); });
	T("remove past end", function() { [1].remove(1); });
	T("remove negative", function() { [1].remove(-1); });
	T("slice", function() { local a = [1, 2, 3, 4]; return J(a.slice(1)) + "," + J(a.slice(-2)) + "," + J(a.slice(1, -1)) + "," + a.slice(4).len(); });
	T("slice before the start", function() { return J([1, 2].slice(-4)); });
	T("slice past end", function() { [1].slice(0, 2); });
	T("slice reversed", function() { [1].slice(2); });
	T("sort with more arguments", function() { local a = [1, 3, 2]; a.sort(function(x, y) { return y - x; }, 0); return J(a); });
	T("weak items", function() { local t = {}, a = [t.weakref(), t.weakref()]; return J([typeof a.top(), typeof a.slice(0).top(), typeof (clone a).top(), typeof a.remove(0), typeof a.pop()]); });
	T("raw", function() { local t = { a = 1 }; return J([t.rawset("b", 2), t.rawget("b"), t.rawin("c"), t.rawdelete("a"), t.rawdelete("a"), t.len()]); });
	T("rawget missing", function() { return {}.rawget("a"); });
	T("rawset null", function() { return {}.rawset(null, 1); });
	T("order after clear", function() { local t = {}; for (local i = 0; i < 40; i++) t[i] <- 1; t.clear(); foreach (k in [70, 33, 5, 18]) t[k] <- 1; return Keys(t); });
	T("mixed keys", function() { return Keys({ [1.5] = 0, [true] = 0, [1] = 0, [false] = 0, [-2.5] = 0, [0] = 0, ["1"] = 0 }); });
	T("churn", function() { local t = {}, x = 1; for (local i = 0; i < 600; i++) { x = (x * 75 + 74) % 65537; local k = x % 53 * 8; if (k in t) delete t[k]; else t[k] <- 1; } return Keys(t); });
	T("attributes", function() { local c = class { x = 1; }; return J([c.setattributes("x", 5), c.setattributes("x", 6), c.setattributes(null, 7), c.getattributes(null), (class extends c {}).getattributes("x")]); });
	T("find", function() { return J(["abcabc".find("c", 3), "abc".find("a", -1), "".find(""), "abc".find("bc", 1.0)]); });
	T("zero bytes", function() { local s = "a\0b"; return J([s.len(), s.find("b"), s.find("b", 2), s == "a\0c", s < "a\0c", s <= "a", s[2]]); });
	T("numbers from text", function() { return J(["+5".tointeger(), "99999999999999999999".tointeger(), ".5".tofloat(), "5.".tofloat(), "1.5e".tofloat(), "-1.5e+2x".tofloat(), "7 a.b".tofloat(), "1e2.".tointeger()]); });
	T("a point alone", function() { return ".".tofloat(); });
	T("a sign alone", function() { return "-".tointeger(); });
	T("bools", function() { return J([true.tointeger(), false.tofloat(), true.tostring(), true.tochar()[0], (321.5).tochar()]); });
	T("floats that do not fit", function() { return J([(1.0e30).tointeger(), (-1.0e30).tointeger()]); });
	T("abs", function() { return J([abs(-2147483648), abs(2147483648), abs(4294967295), abs(-0.5)]); });
	T("math", function() { return J([sin(1), cos(1), tan(1), asin(0.5), acos(0.5), atan(1), atan2(1, 2), exp(1), log(10), log10(2), pow(2.5, 1.5)]); });
	T("literals", function() { return J([0x, 00, 08, 1e2, 1.e1, 1.2.3, 18446744073709551617, '\\', "\x141", "\xe9", "\x41g"]); });
	T("print", function() { print("one"); print(2); return print(true); });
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
