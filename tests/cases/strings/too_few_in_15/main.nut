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
		Show(GSText(GSText.STR_PAIR, 1, 2));
		Show(GSText(GSText.STR_PAIR, 1));
		while (true) Sleep(100000);
	}
}
