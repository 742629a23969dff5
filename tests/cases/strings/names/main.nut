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
		foreach (cargo, _ in GSCargoList()) {
			foreach (amount in [1, 1200]) {
				Show(GSText(GSText.STR_CARGO, cargo, amount));
				Show(GSText(GSText.STR_AMOUNT, cargo, amount, cargo, amount));
			}
		}
		Show(GSText(GSText.STR_CARGO, 255, 1));
		foreach (mask in [0, 2, 7, 0x228, 0x501]) Show(GSText(GSText.STR_LIST, mask));
		foreach (id in [0, 5, 9]) {
			for (local string = GSText.STR_TOWN; string <= GSText.STR_NUMBER; string++) Show(GSText(string, id));
		}
		Show(GSText(GSText.STR_TOWN, 5000));
		while (true) Sleep(100000);
	}
}
