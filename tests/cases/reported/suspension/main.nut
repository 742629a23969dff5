// What a script computes does not depend on where the end of its turn falls.
function Digest(text) {
	local digest = 0;
	foreach (byte in text) digest = (digest * 31 + byte) % 1000003;
	return text.len() + ":" + digest;
}

function Grid() {
	local rows = "";
	for (local y = 0; y < 300; y++) {
		local row = "";
		for (local x = 0; x < 300; x++) row = x + "," + y + (row.len() > 40 ? row.slice(0, 20) : row);
		rows += row;
	}
	return Digest(rows);
}

class Pair {
	a = null; b = null;
	constructor(a, b = "b") { this.a = a + "<"; this.b = b + ">"; }
	function _add(other) { return ::Pair(a + other.a, b + other.b); }
	function _tostring() { return a + b; }
}
function Count(n) { for (local i = 0; i < n; i++) yield "g" + i; }
function Tail(n, text) { return n == 0 ? text : Tail(n - 1, text + n); }
function Join(...) { local text = ""; for (local i = 0; i < vargc; i++) text += vargv[i]; return text; }
function Fail(text) { throw text + "!"; }

// Every kind of unfinished work that a turn can end in.
function Mixed() {
	local text = "" + (Pair(1) + Pair(2, "c")) + Tail(3, "t") + Join(1, "x", 2.5);
	foreach (item in Count(3)) text += item;
	foreach (key, value in { only = [1, 2] }) foreach (n in value) text += key + n;
	try { text += "lost" + Fail("thrown"); } catch (error) { text += error; }
	local list = ::GSList(), sorted = [3, 1, 2];
	foreach (n in sorted) list.AddItem(n, 0);
	list.Valuate(function(item) { return -item; });
	foreach (item, value in list) text += item + "=" + value;
	sorted.sort(function(x, y) { return x - y; });
	switch (sorted[0]) { case 0: text += "no"; case 1: text += "one"; default: text += "more"; }
	return text + (function() : (sorted) { return sorted.top(); })();
}

class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		local start = GetTick();
		GSLog.Info(Grid() + " in " + (GetTick() - start) + " ticks");
		local results = {}, offsets = {};
		for (local round = 0; round < 900; round++) {
			Sleep(1);
			// The two loops take different numbers of operations a turn, so the offsets come close together.
			for (local i = 0; i < round % 7; i++) {}
			while (GetOpsTillSuspend() > 20 + round / 2) {}
			offsets[GetOpsTillSuspend()] <- true;
			results[::Mixed()] <- true;
		}
		foreach (result, _ in results) GSLog.Info(result);
		GSLog.Info(offsets.len() + " different ends of the turn");
		while (true) Sleep(100000);
	}
}
