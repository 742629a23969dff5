// How lists answer misuse, and what filters and valuators may do.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

function List(n) { local l = ::GSList(); for (local i = 0; i < n; i++) l.AddItem(i, i * 10); return l; }
function Show(list) { local s = ""; foreach (item, value in list) s += item + ":" + value + " "; return s + "."; }
class Unbuilt extends GSList { constructor() {} }
class Built extends GSList { extra = 5; constructor() { ::GSList.constructor(); } }

function Run() {
	T("index", function() { return List(3)[2]; });
	T("missing index", function() { return List(3)[7]; });
	T("string index", function() { return List(3)["x"]; });
	T("in", function() { return (1 in List(3)) + " " + (7 in List(3)); });
	T("compound assignment", function() { local l = List(3); l[1] += 5; l[2]++; return Show(l); });
	T("assign a float", function() { local l = List(3); l[1] = 1.5; return Show(l); });
	T("assign to a string", function() { local l = List(3); l["x"] = 1; return Show(l); });
	T("new slot", function() { local l = List(3); l[5] <- 1; return Show(l); });
	T("one argument", function() { return List(0).AddItem(1); });
	T("float item", function() { return List(0).AddItem(1.5, 0); });
	T("integer direction", function() { return List(0).Sort(GSList.SORT_BY_ITEM, 1); });
	T("unknown sorter", function() { local l = List(3); l.Sort(9, true); return Show(l); });
	T("static call", function() { return GSList.Count(); });
	T("foreign this", function() { return GSList.Count.call(GSPriorityQueue()); });
	T("no base constructor", function() { return Unbuilt().Count(); });
	T("subclass", function() { local l = Built(); l.AddItem(1, 2); return Show(l) + l.extra; });
	T("clone", function() { local l = clone List(2); return l instanceof GSList; });
	T("wide items", function() { local l = GSList(); l[1 << 40] = -(1 << 50); return Show(l); });
	T("huge counts", function() { local l = List(3); l.KeepTop(1 << 62); l.RemoveBottom(-(1 << 62)); return Show(l); });

	T("no valuator", function() { return List(1).Valuate(); });
	T("not a function", function() { return List(1).Valuate(3); });
	T("boolean values", function() { local l = List(3); l.Valuate(function(i) { return i == 1; }); return Show(l); });
	T("float value", function() { return List(1).Valuate(function(i) { return 1.0; }); });
	T("no value", function() { return List(1).Valuate(function(i) {}); });
	T("further arguments", function() { local l = List(2); l.Valuate(function(i, a, b) { return i + a * b; }, 3, 4); return Show(l); });
	T("this", function() { local l = List(1); l.Valuate(function(i) { return "Run" in this; }); return Show(l); });
	T("sees earlier values", function() { local l = List(4); l.Valuate(function(i, l) { return l.GetValue(i - 1) + 1; }, l); return Show(l); });
	T("changes the list", function() { local l = List(3); l.Valuate(function(i, l) { l.RemoveItem(99); return 0; }, l); });

	T("filter", function() { return Show(GSTownList(function(town, wanted) { return town == wanted; }, 0)); });
	T("filter is not a function", function() { return GSTownList(1); });
	T("filter returns an integer", function() { return GSTownList(function(town) { return 1; }); });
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
