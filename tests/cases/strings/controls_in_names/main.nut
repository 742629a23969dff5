// A name cannot hold a colour, a font or a line break. Each becomes a question mark, which counts towards its length.
function Name(text) {
	local sign = GSSign.BuildSign(GSMap.GetTileIndex(20, 20), text);
	GSLog.Info("sign " + (GSSign.IsValidSign(sign) ? GSSign.GetName(sign) : GSError.GetLastErrorString()));
	GSLog.Info("town " + (GSTown.SetName(0, text) ? GSTown.GetName(0) : GSError.GetLastErrorString()));
	local mode = GSCompanyMode(0);
	GSLog.Info("company " + (GSCompany.SetName(text) ? GSCompany.GetName(0) : GSError.GetLastErrorString()));
}

class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		foreach (string in ["COLOURS", "STACK", "FONTS", "BREAK", "SYMBOLS", "DIRECTIONS", "ONLY", "FULL", "OVER"]) {
			Name(GSText(GSText["STR_" + string]));
		}
		Name(GSText(GSText.STR_GIVEN, 3));
		Name(GSText(GSText.STR_LOSS, -5));
		Name(GSText(GSText.STR_OUTER, GSText(GSText.STR_COLOURS)));
		Name(GSText(GSText.STR_RAW, "a\nb\tc"));
		Name("d\ne\tf");
		while (true) Sleep(100000);
	}
}
