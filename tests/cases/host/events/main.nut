// Event objects that a script makes itself, and an empty queue.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

function Run() {
	while (GSEventController.IsEventWaiting()) GSEventController.GetNextEvent();
	P("next", GSEventController.GetNextEvent());
	local event = GSEvent(GSEvent.ET_TOWN_FOUNDED), converted = GSEventTownFounded.Convert(event);
	P("type", event.GetEventType() + " " + converted.GetEventType());
	P("classes", (event instanceof GSEventTownFounded) + " " + (converted instanceof GSEventTownFounded) + " " + (converted instanceof GSEvent));
	T("getter before converting", function():(event) { return event.GetTownID(); });
	T("convert null", function() { return GSEventTownFounded.Convert(null); });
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
