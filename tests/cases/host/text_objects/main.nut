// Building texts, and what the game logs when their parameters do not fit.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

function Use(label, text) { ::P(label, ::GSGoal.New(::GSCompany.COMPANY_INVALID, text, ::GSGoal.GT_NONE, 0)); }
function Named(text) { return ::GSSign.GetName(::GSSign.BuildSign(::GSMap.GetTileIndex(5, 5), text)); }

function Run() {
	P("numbers", GSText.STR_PLAIN + " " + GSText.STR_NUMBERS + " " + GSText.STR_WRAP);
	T("no string", function() { return GSText(); });
	T("a name for a number", function() { return GSText("STR_PLAIN"); });
	foreach (bad in [null, 1.5, true, [], GSList()]) T("parameter " + typeof bad, function():(bad) { return GSText(0, bad); });
	T("20 parameters", function() { return typeof GSText(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20); });
	T("21 parameters", function() { return typeof GSText(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21); });
	foreach (number in [0, 1, 20, 21]) {
		try { GSText(0).SetParam(number, 1); P("SetParam " + number, "set"); } catch (e) { P("SetParam " + number, "refused"); }
	}
	T("unknown slot", function() { GSText(0).other = 1; });

	local text = GSText(GSText.STR_NUMBERS).AddParam(1).AddParam(2000);
	P("added", Named(text));
	text.param_1 = 5;
	text[2] = 6;
	P("assigned", Named(text));
	text.SetParam(2, -7);
	P("nested", Named(GSText(GSText.STR_WRAP, text)));
	P("raw", Named(GSText(GSText.STR_RAW, "a\nb")));

	Use("missing parameters", GSText(GSText.STR_NUMBERS));
	Use("a string for a number", GSText(GSText.STR_NUMBERS, "a", 2));
	text = GSText(GSText.STR_NUMBERS);
	text.SetParam(2, 1);
	Use("skipped parameter", text);
	Use("too few taken", GSText(GSText.STR_SHORT, GSText(GSText.STR_NUMBERS, 1, 2)));
	Use("unknown string", GSText(99));
	foreach (none in ["", null, 5]) Use("no text: " + typeof none, none);

	text = GSText(GSText.STR_SHORT);
	text.AddParam(text);
	Use("circular", text);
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
