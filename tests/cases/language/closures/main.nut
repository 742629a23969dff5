// Free variables, default and extra arguments, and what this is in a call.
function P(label, v) { GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function J(items) {
	local s = "";
	foreach (v in items) s += (s == "" ? "" : " ") + (v == null ? "null" : v);
	return s;
}
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

name <- "root";
function Name() { return name; }
function Defaults(a, b = 2, c = []) { c.append(a); return J([a, b, c.len()]); }
function Extra(a, ...) { local all = [a, vargc]; for (local i = 0; i < vargc; i++) all.append(vargv[i]); return J(all); }
function Count(n, sum) { if (n == 0) return sum; return Count(n - 1, sum + n); }
function Each(...) { for (local i = 0; i < vargc; i++) yield vargv[i]; }
function Prototype(a);
class Named { name = "instance"; function Get() { return name; } }

function Run() {
	T("copied", function() { local x = 1, f = function():(x) { return x; }; x = 2; return f(); });
	T("shared object", function() { local t = [1], f = function():(t) { t[0]++; }; f(); f(); return t[0]; });
	T("changing a copy", function() { local x = 1, f = function():(x) { return J([x += 5, x++, ++x, x]); }; return f(); });
	T("two levels", function() { local x = 3; return (function():(x) { return function():(x) { return x; }; })()(); });
	T("outer local is invisible", function() { local hidden = 1; return (function() { return hidden; })(); });
	T("free name from the root", function() { local f = function():(name) { return name; }; ::name = "later"; local r = f(); ::name = "root"; return r; });
	T("free name missing", function() { return function():(nothing) {}; });
	T("one for each turn", function() { local fs = []; for (local i = 0; i < 3; i++) fs.append(function():(i) { return i; }); return J([fs[0](), fs[2]()]); });
	T("parameter hides free", function() { local x = 1; return (function(x):(x) { return x; })(2); });
	T("defaults", function() { return Defaults(1) + "," + Defaults(1, 5) + "," + Defaults(1, 5, []); });
	T("default from a local", function() { local x = 4, f = function(a = x, b = x + 1) { return a * b; }; x = 0; return f(); });
	T("too few", function() { return Defaults(); });
	T("too many", function() { return Defaults(1, 2, 3, 4); });
	T("extra", function() { return Extra(1) + "," + Extra(1, 2, 3); });
	T("extra, too few", function() { return Extra(); });
	T("vargv without any", function() { return (function(...) { return vargv[0]; })(); });
	T("vargv past the end", function() { return (function(...) { return vargv[1]; })(1); });
	T("vargv by float", function() { return (function(...) { return vargv[1.5]; })(1, 2); });
	T("vargv by text", function() { return (function(...) { return vargv["a"]; })(1); });
	T("extra in a generator", function() { return J(Each(4, 5, 6)); });
	T("deep tail calls", function() { return Count(100000, 0); });
	T("prototype", function() { return Prototype(1); });
	T("this of a slot", function() { local t = { name = "table", F = Name }; return J([t.F(), t["F"](), (t.F)()]); });
	T("this of a local", function() { local f = Named().Get; return f(); });
	T("this through a class", function() { return Named.Get(); });
	T("call", function() { return J([Name.call({ name = "given" }), Name.acall([Named()]), Extra.pcall(this, 1, 2), Extra.pacall([this, 3])]); });
	T("call without this", function() { return Name.pcall(); });
	T("bindenv", function() { local t = { name = "bound" }, f = Name.bindenv(t); return J([f(), f.call(Named()), f == Name]); });
	T("bindenv is weak", function() { local f = (function() { return typeof this; }).bindenv({}); J([1, 2, 3]); return f(); });
	T("bindenv keeps free variables", function() { local x = 1, t = {}, f = (function(a):(x) { return x + a; }).bindenv(t); return f(2); });
	T("bindenv of a native", function() { local t = { a = 1 }, f = {}.len.bindenv(t); return f(); });
	T("assigning this", function() { return (function(other) { this = other; return name; })(Named()); });
	T("getinfos", function() { local i = Extra.getinfos(); return J([i.native, i.name, J(i.parameters), i.varargs]); });
	T("getinfos without a name", function() { return (function() {}).getinfos().name; });
	T("getinfos of a native", function() { local i = [].insert.getinfos(); return J([i.native, i.name, i.paramscheck, J(i.typecheck)]); });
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
