// The order in which equal priorities leave a queue, and what counts as the same item.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

function Run() {
	local queue = GSPriorityQueue(), seed = 7;
	T("pop when empty", function():(queue) { return queue.Pop(); });
	P("last error", GSError.GetLastErrorString());
	T("peek when empty", function():(queue) { return queue.Peek(); });
	for (local round = 0; round < 12; round++) {
		local order = "";
		for (local i = 0; i < 40; i++) {
			seed = (seed * 1103515245 + 12345) & 0x7FFFFFFF;
			queue.Insert(i, (seed >> 8) % (round + 1));
			if ((seed >> 16) % 3 == 0) order += queue.Pop() + " ";
		}
		while (!queue.IsEmpty()) order += queue.Pop() + " ";
		P("round " + round, order + ".");
	}
	local table = {};
	P("insert", queue.Insert(table, 2) && queue.Insert("text", 1) && queue.Insert(3, 5));
	foreach (item in [table, {}, "text", 3, 4, 3.0]) P("exists " + typeof item, queue.Exists(item));
	P("peek", queue.Peek() + " of " + queue.Count());
	local weak = table.weakref();
	table = null;
	P("held by the queue", weak.ref() != null);
	queue.Clear();
	P("cleared", queue.Count());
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
