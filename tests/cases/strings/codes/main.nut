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
		foreach (n in [0, 1, -1, 999, 1000, -1234567, 999999, 1000000, 999999499, 999999500, 1500000000000]) {
			Show(GSText(GSText.STR_COMMA, n));
			Show(GSText(GSText.STR_PLURAL, n));
			if (n < 0) continue; // debts come with colour codes
			Show(GSText(GSText.STR_MONEY, n));
			Show(GSText(GSText.STR_SHORT_MONEY, n));
		}
		foreach (n in [0, 1, 1023, 1024, 1536, 10240, 102400, 1048575, 1048576, 5000000000]) {
			Show(GSText(GSText.STR_BYTES, n, n));
		}
		foreach (pair in [[123456, 2], [5, 3], [-150, 2], [-5, 1], [7, 0]]) {
			Show(GSText(GSText.STR_DECIMAL, pair[0], pair[1], pair[0], pair[1]));
		}
		foreach (date in [0, 59, 712223, 712224, 712225, 712233, 712244, 730544, 730850, 767069]) {
			Show(GSText(GSText.STR_DATES, date, date));
			Show(GSText(GSText.STR_NUMERIC_DATES, date, date));
		}
		foreach (n in [1, 99, 1234]) {
			for (local string = GSText.STR_WEIGHT; string <= GSText.STR_TIME; string++) Show(GSText(string, n, n));
		}
		Show(GSText(GSText.STR_ORDER, 2000, 1));
		Show(GSText(GSText.STR_SIGNS));
		while (true) Sleep(100000);
	}
}
