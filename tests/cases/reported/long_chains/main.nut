// A long chain of any kind of object is marked by a collection, and then freed, without using the native stack.
class Link { next = null; constructor(next) { this.next = next; } }
function Hold(next) { yield next; }

function Chain(kind, length, link) {
	local head = [], last = head.weakref();
	for (local i = 0; i < length; i++) head = link(head);
	::GSController.Sleep(300);
	local kept = typeof last.ref();
	head = null;
	// Calls overwrite the registers that may still hold a link.
	link(link(null));
	::GSController.Sleep(300);
	::GSLog.Info(kind + ": " + kept + ", then " + typeof last.ref());
}

class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		::Chain("arrays", 1000000, function(next) { return [next]; });
		::Chain("table values", 200000, function(next) { return { next = next }; });
		::Chain("table keys", 200000, function(next) { return next == null ? {} : { [next] = 1 }; });
		::Chain("instances", 200000, function(next) { return ::Link(next); });
		::Chain("closures", 200000, function(next) { return function() : (next) {}; });
		::Chain("generators", 200000, function(next) { return ::Hold(next); });
		while (true) Sleep(100000);
	}
}
