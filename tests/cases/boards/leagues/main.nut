tick <- 0;

/* Prints a call's result, the last error, and the ticks since the previous line. */
function Show(label, result) {
	local now = GSController.GetTick();
	print(label + ": " + (result == null ? "null" : result) + " " + GSError.GetLastErrorString() + " +" + (now - ::tick));
	GSController.Sleep(1);
	::tick = GSController.GetTick();
}

class Main extends GSController {
	function Start() {
		Sleep(1);
		::tick = GetTick();
		local all = GSCompany.COMPANY_INVALID, tile = GSMap.GetTileIndex(10, 12);
		local L = GSLeagueTable;
		Show("new", L.New("title", null, null) + " " + L.New("title", "header", ""));
		Show("no title", L.New(null, "header", "footer"));
		GSStoryPage.New(0, null);
		foreach (link in [[0, 0], [0, 1], [1, tile], [1, -1], [2, 0], [2, 999], [3, 0], [3, 65536], [4, 0], [4, 1], [5, 0], [5, 1], [6, 0]]) {
			Show("link " + link[0] + " " + link[1], L.NewElement(0, 1, all, "text", "score", link[0], link[1]));
		}
		Show("no table", L.NewElement(2, 1, all, "text", "score", 0, 0));
		Show("no company", L.NewElement(0, 1, 4, "text", "score", 0, 0));
		Show("no score", L.NewElement(0, 1, 0, "text", null, 0, 0));
		Show("data", L.UpdateElementData(0, 0, "new", L.LINK_COMPANY, 0));
		Show("data without text", L.UpdateElementData(0, 0, "", 0, 0));
		Show("score", L.UpdateElementScore(0, -1 << 40, "low"));
		Show("score of missing", L.UpdateElementScore(99, 0, "low"));
		Show("remove", L.RemoveElement(1) + " " + L.IsValidLeagueTableElement(1) + " " + L.RemoveElement(1));
		Show("reused ID", L.NewElement(1, 1, 0, "text", "score", 0, 0));
		Show("wrapped IDs", L.IsValidLeagueTable(256) + " " + L.IsValidLeagueTableElement(65536));
		{
			local mode = GSTestMode();
			Show("test", L.New("t", null, null) + " " + L.IsValidLeagueTable(2));
		}
		{
			local mode = GSCompanyMode(0);
			Show("company", L.New("t", null, null) + " " + L.RemoveElement(99));
		}
		local count = 2;
		while (L.New("t", null, null) != L.LEAGUE_TABLE_INVALID) count++;
		Show("all tables", count);
		while (true) Sleep(1000);
	}
}
