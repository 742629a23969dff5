// A sign's name is the one place where a script can read a text back as the game shows it.
function Show(text) {
	local sign = GSSign.BuildSign(GSMap.GetTileIndex(20, 20), text);
	GSLog.Info(GSSign.IsValidSign(sign) ? GSSign.GetName(sign) : "refused");
	GSSign.RemoveSign(sign);
}

class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		local pair = GSText(GSText.STR_PAIR, 1, 2);
		Show(GSText(GSText.STR_EXACT, pair, 3));
		Show(GSText(GSText.STR_BARE, pair, 3));
		Show(GSText(GSText.STR_BARE_THEN_COMMA, pair, 3));
		Show(GSText(GSText.STR_ONE, pair, 3));
		Show(GSText(GSText.STR_MANY, pair, 3));
		Show(GSText(GSText.STR_EXACT, GSText(GSText.STR_PAIR), 1, 2, 3));
		Show(GSText(GSText.STR_EXACT, 7, 8));
		Show(GSText(GSText.STR_PAIR, 1));
		Show(GSText(GSText.STR_PAIR, 1, 2, 3));
		Show(GSText(GSText.STR_PAIR, "one", pair));
		Show(GSText(GSText.STR_RAW, "a:b {NUM}", 4));
		Show(GSText(GSText.STR_RAW, 5, 4));
		Show(GSText(GSText.STR_GAP, 1, 2, 3));
		Show(GSText(GSText.STR_TYPO, 1, 2));
		Show(GSText(GSText.STR_OPEN, 1));
		Show(GSText(GSText.STR_RELATIVE, 1, 2));
		Show(GSText(500));
		while (true) Sleep(100000);
	}
}
