// API 15 lifts the limit of 20 parameters.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

function Named(text) { return ::GSSign.GetName(::GSSign.BuildSign(::GSMap.GetTileIndex(5, 5), text)); }

function Run() {
	local text = GSText(GSText.STR_PAIR, GSText(GSText.STR_DIGITS, 1, 2, 3, 4, 5, 6, 7), GSText(GSText.STR_DIGITS, 1, 2, 3, 4, 5, 6, 7), GSText(GSText.STR_DIGITS, 1, 2, 3, 4, 5, 6, 7));
	P("nested", Named(text));
	text = GSText(GSText.STR_DIGITS);
	T("30 parameters", function():(text) { for (local i = 0; i < 30; i++) text.AddParam(i % 10); return true; });
	P("flat", Named(text));
	T("parameter 50", function():(text) { text.SetParam(50, 1); return true; });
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
