// Sleeps in every place of the language where a script can. Each sleep is long enough for another member to notice
// if it had to wait too.

const LIMIT = 3;
enum Colour { RED, GREEN = 5 }

function Slow(value) { GSController.Sleep(9); return value; }
function Noted(value) { print("noted " + value); return Slow(value); }
function Show(label, value) { print(label + ": " + value); }

class Base {
	items = null;
	static made = [];

	constructor(first, second = "default")
	{
		this.items = [Slow(first), second];
		made.push(first);
	}

	function Name() { return Slow("base"); }
	static function Twice(n) { return Slow(n) * 2; }
	function WhoAmI() { Slow(0); return this instanceof Base ? "an object" : "the caller"; }
}

class Derived extends Base {
	extra = null
	constructor() { Base.constructor("derived"); extra = Slow(7); }
	function Name() { return "derived from " + Base.Name(); }
}

class Plain extends Base {}

class Lookup {
	function _get(key) { if (key == "answer") return 42; throw null; }
	function Read() { return Slow(answer) + Slow(1); }
}

Tools <- {
	total = 0
	function Add(...) { for (local i = 0; i < vargc; i++) this.total += Slow(vargv[i]); return this.total; }
	["Computed"] = function() { return Slow("computed"); }
};

function Count(n, sum) { if (n == 0) return sum; Slow(0); return Count(n - 1, sum + n); }
function Remember(value, seen = []) { seen.push(Slow(value)); return seen.len(); }
function Numbers() { for (local i = 0; i < 2; i++) yield i; }
function Fail(what) { Slow(0); throw what; }

function Expressions()
{
	Show("order", Noted(1) + Noted(2) * Noted(3));
	Show("and", Noted(false) && Noted("never"));
	Show("or", Noted(null) || Noted("second") || Noted("never"));
	Show("choice", Noted(0) ? Noted("never") : Noted(1) ? Noted("yes") : Noted("never"));
	Show("comma", (Noted(4), Noted(5)));
	local table = { a = Noted(6), [Noted("b")] = 7, function f() { return 8; } c = Slow(9) };
	Show("table", table.a + table.b + table.f() + table.c);
	local list = [1, Slow(2), 3];
	list[Slow(0)] += Slow(10);
	list[Slow(1)]++;
	Show("list", list[0] + " " + list[1] + " " + -Slow(list[2]) + " " + !Slow(true) + " " + typeof Slow(list));
	delete table[Slow("a")];
	Show("in", Slow("a") in Slow(table));
	::shared <- 1;
	Show("read first", ::shared + (function() { ::shared = 100; return Slow(1); })());
	local i = 0;
	Show("arguments", (function(a, b, c) { return "" + a + b + c; })(i, Slow(++i), i++));
	local table = Slow(table.b), twice = Slow(table * 2);
	Show("shadow", table + " " + twice + " " + Slow(LIMIT) + Slow(Colour.GREEN));
	Show("text", Slow(@"two
lines").len());
}

function Statements()
{
	local trail = "";
	for (local i = Slow(0); i < Slow(4); i += Slow(1)) {
		if (Slow(i) == 0) continue;
		else if (i == 1) trail += "a";
		else if (Slow(i) == 2) trail += "b";
		else break;
		trail += ",";
	}
	local n = 0;
	do { if (++n == 1) continue; trail += n; } while (Slow(n) < 3);
	while (Slow(n--) > 0) if (n == 1) break; else trail += "w";
	foreach (index, letter in Slow(["x", "y"])) trail += index + Slow(letter);
	foreach (number in Numbers()) trail += Slow(number);
	for (local kind = 0; kind < 4; kind++) {
		switch (Slow(kind)) {
			case 0: trail += Slow("zero");
			case 1: local word = Slow("one"); trail += word; break;
			case 2: continue;
			default: trail += Slow("other");
		}
		trail += ";";
	}
	Show("trail", trail);
}

function Errors()
{
	try { Fail("thrown"); } catch (error) { Show("caught", Slow(error)); }
	for (local i = 0; i < 3; i++) {
		try {
			try { if (Slow(i) == 0) continue; Fail(i); } catch (inner) { if (inner == 2) break; Fail("again"); }
		} catch (outer) {
			Show("outer", outer);
		}
	}
	try { return Slow("returned") + Slow(null).missing; } catch (error) { Show("runtime", error); }
	try { Slow(); } catch (error) { Show("count", error); }
	try { return Slow("returned"); } catch (error) {}
}

function Objects()
{
	Show("constructor", Base(1).items[1] + " " + Base(2, "given").items[1] + " " + Derived().extra + Plain(3).items[0]);
	Show("method", Derived().Name() + " " + Base.made.len());
	Show("static", Base.Twice(4) + " " + Base.WhoAmI() + " " + Base(0).WhoAmI());
	Show("metamethod", Lookup().Read());
	Show("variadic", Tools.Add(1, 2) + " " + ::Tools["Add"]() + " " + Tools["Comp" + "uted"]());
	Show("default", Remember(1) + " " + Remember(2) + " " + Remember(3, []));
	Show("tail", Count(4, 0));
	local callbacks = [], kind = Base;
	for (local i = 0; i < 150; i++) callbacks = [callbacks.len() ? callbacks[0] : null, function(by = i) : (i) { return Slow(i + by); }];
	Show("closure", callbacks[1]() + " " + callbacks[1](1) + " " + kind(5).items[0]);
	local sleep = GSController.Sleep;
	sleep(9);
}

function Acting() { return GSCompany.ResolveCompanyID(GSCompany.COMPANY_SELF); }
function Enter(company) { Slow(0); return GSCompanyMode(company); }
// OpenTTD 15 wraps commands that take a text for older scripts, and so ends their modes early. These take none.
function NativeTail() { local mode = GSCompanyMode(0); return GSTile.PlantTreeRectangle(GSMap.GetTileIndex(20, 20), 9, 9); }
function ScriptTail() { local mode = GSCompanyMode(0); Slow(0); return Acting(); }
function TwinTail() { local mode = GSCompanyMode(0); return Later(); }
function Later() { Slow(0); return Acting(); }
function Tested(sign) { local mode = GSTestMode(); return GSSign.RemoveSign(sign); }

function Modes()
{
	{
		local mode = GSCompanyMode(0);
		Slow(0);
		Show("inside", Acting());
	}
	Show("after", Acting());
	local mode = Enter(0);
	Show("returned", Slow(Acting()));
	mode = null;
	Show("dropped", Acting());
	foreach (round in [0, 1]) {
		local inner = GSCompanyMode(0);
		if (Slow(round) == 1) break;
	}
	Show("left", Acting());
	try { local thrown = GSCompanyMode(0); Fail("out"); } catch (error) {}
	Show("tails", NativeTail() + " " + ScriptTail() + " " + TwinTail());
	local sign = GSSign.BuildSign(1000, "never removed");
	Show("tested", Tested(sign) + " " + GSSign.IsValidSign(sign));
	{
		local company = GSCompanyMode(0), outer = GSAccounting();
		GSTile.PlantTreeRectangle(GSMap.GetTileIndex(3, 3), 9, 9);
		local first = Slow(outer.GetCosts());
		{
			local inner = GSAccounting();
			Show("inner costs", Slow(inner.GetCosts()));
		}
		Show("costs", (first > 0) + " " + (Slow(outer.GetCosts()) == first));
		outer.ResetCosts();
		Show("reset", Slow(0) + outer.GetCosts());
	}
}

class Main extends GSController {
	function Save() { return {}; }

	function Start()
	{
		Sleep(30);
		Expressions();
		Statements();
		Show("errors", Errors());
		Objects();
		Modes();
		print("done");
		while (true) Sleep(10000);
	}
}
