// The text of each error that a script can catch.
function P(label, v) { GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function J(items) {
	local s = "";
	foreach (v in items) s += (s == "" ? "" : " ") + (v == null ? "null" : v);
	return s;
}
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

class Plain { x = 1; }
function Gen(box) { yield resume box[0]; }

function Run() {
	T("call null", function() { local f; f(); });
	T("call table", function() { local f = {}; f(); });
	T("call instance", function() { Plain()(); });
	T("arguments without a constructor", function() { return Plain(1, 2).x; });
	T("index null", function() { local a; return a.x; });
	T("float key", function() { return {}[0.1]; });
	T("large float key", function() { return {}[1.0e20]; });
	T("bool key", function() { return {}[true]; });
	T("null key", function() { return {}[null]; });
	T("long key", function() { return {}["0123456789012345678901234567890123456789012345678901234567890123456789"]; });
	T("array index", function() { return [1][-1]; });
	T("array by text", function() { local a = [1]; a.x = 1; });
	T("set in a string", function() { local s = "abc"; s[0] = 1; });
	T("new slot in an array", function() { local a = []; a[0] <- 1; });
	T("new slot in null", function() { local a; a.x <- 1; });
	T("delete from an array", function() { local a = [1]; delete a[0]; });
	T("delete from an instance", function() { local a = Plain(); delete a.x; });
	T("delete from a class", function() { delete Plain.x; });
	T("step missing", function() { local t = {}; t.x++; });
	T("step text", function() { local s = "a"; s++; s--; return s; });
	T("step null", function() { local a; a++; });
	T("subtract text", function() { return "a" - 1; });
	T("multiply arrays", function() { return [] * []; });
	T("negate text", function() { return -"a"; });
	T("complement float", function() { return ~1.5; });
	T("shift null", function() { return null << 1; });
	T("compare table", function() { return {} < 1; });
	T("compare float", function() { return 0.1 < "a"; });
	T("compare bools", function() { return J([false < true, true <= true, null < false, null <= null]); });
	T("compare bool with number", function() { return true < 2; });
	T("iterate integer", function() { foreach (x in 5); });
	T("iterate null", function() { foreach (x in null); });
	T("clone text", function() { return clone "a"; });
	T("clone class", function() { return clone Plain; });
	T("parent of array", function() { return [].parent; });
	T("delegate array", function() { return delegate {} : []; });
	T("delegate to integer", function() { return delegate 1 : {}; });
	T("extend table", function() { return class extends {} {}; });
	T("instanceof table", function() { return Plain() instanceof {}; });
	T("in null", function() { return J(["a" in null, 0 in "a", "a" in 5, "x" in Plain]); });
	T("resume running", function() { local box = [null]; box[0] = Gen(box); return resume box[0]; });
	T("assert", function() { assert(0); });
	T("throw integer", function() { throw 5; });
	T("null as text", function() { return "a" + null; });
	T("native count", function() { [].len(1); });
	T("native type", function() { [].insert("a", 1); });
	T("native wants a function", function() { [1, 2].sort(5); });
	T("native this", function() { local f = [].len; f(); });
	T("bindenv type", function() { J.bindenv(1); });
	T("number method on text", function() { (1).tochar.pcall("a"); });
	T("comparator throws a table", function() { [1, 2].sort(function(a, b) { throw {}; }); });
	T("comparator throws text", function() { [1, 2].sort(function(a, b) { throw "own"; }); });
	T("method of a class", function() { return Plain.instance; });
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
