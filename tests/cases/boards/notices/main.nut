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
		foreach (kind in [GSNews.NT_ACCIDENT, GSNews.NT_ECONOMY, GSNews.NT_SUBSIDIES, GSNews.NT_GENERAL]) {
			Show("news " + kind, GSNews.Create(kind, "text", all, GSNews.NR_NONE, 5));
		}
		foreach (target in [[GSNews.NR_TILE, tile], [GSNews.NR_TILE, -1], [GSNews.NR_STATION, 0], [GSNews.NR_INDUSTRY, 0],
				[GSNews.NR_TOWN, 0], [GSNews.NR_TOWN, 999], [9, 0]]) {
			Show("news about " + target[1], GSNews.Create(GSNews.NT_GENERAL, "text", 0, target[0], target[1]));
		}
		Show("news for nobody", GSNews.Create(GSNews.NT_GENERAL, "text", 4, GSNews.NR_NONE, 0));

		local M = GSCargoMonitor;
		foreach (a in [[0, 0, 0], [14, 0, 0], [15, 0, 0], [all, 0, 0], [256, 0, 0], [0, 40, 0], [0, 0, 999]]) {
			Show("monitor " + a[0] + " " + a[1] + " " + a[2], M.GetTownDeliveryAmount(a[0], a[1], a[2], true) + " " +
				M.GetTownPickupAmount(a[0], a[1], a[2], false) + " " + M.GetIndustryDeliveryAmount(a[0], a[1], a[2], true) + " " +
				M.GetIndustryPickupAmount(a[0], a[1], a[2], true));
		}
		Show("stop", M.StopAllMonitoring());

		{
			local mode = GSTestMode();
			Show("test pause", GSGame.Pause() + " " + GSGame.IsPaused());
		}
		Show("pause", GSGame.Pause() + " " + GSGame.Pause() + " " + GSGame.IsPaused());
		local date = GSDate.GetCurrentDate();
		Sleep(200);
		Show("time stands still", date == GSDate.GetCurrentDate());
		Show("commands go on", GSSign.BuildSign(tile, "paused"));
		{
			local mode = GSCompanyMode(0);
			Show("unpause", GSGame.Unpause() + " " + GSGame.IsPaused() + " " + GSGame.Unpause());
		}

		Show("send", GSAdmin.Send({ list = [1, "two", null, true], inner = {} }));
		Show("send a float", GSAdmin.Send({ value = 1.5 }));
		local nested = {};
		for (local depth = 2; depth <= 26; depth++) {
			nested = { inner = nested };
			if (depth >= 25) Show("send " + depth + " levels", GSAdmin.Send(nested));
		}
		notifyallexceptions(false);
		try { GSAdmin.Send([]); } catch (error) { print(error); }
		try { GSAdmin.Send(); } catch (error) { print(error); }

		Show("scroll", GSViewport.ScrollTo(tile));
		Show("scroll nowhere", GSViewport.ScrollTo(-1));
		Show("scroll everyone", GSViewport.ScrollEveryoneTo(tile) + " " + GSViewport.ScrollEveryoneTo(-1));
		Show("scroll a company", GSViewport.ScrollCompanyClientsTo(0, tile) + " " + GSViewport.ScrollCompanyClientsTo(all, tile));
		Show("scroll a client", GSViewport.ScrollClientTo(1, tile));

		foreach (window in [GSWindow.WC_MAIN_WINDOW, GSWindow.WC_MAIN_TOOLBAR, GSWindow.WC_STATUS_BAR, GSWindow.WC_TOWN_VIEW]) {
			Show("window " + window, GSWindow.IsOpen(window, GSWindow.NUMBER_ALL) + " " + GSWindow.IsOpen(window, 0) + " " + GSWindow.IsOpen(window, 1));
		}
		local question = GSWindow.WC_GOAL_QUESTION;
		foreach (id in [4, 5, 6]) GSGoal.Question(id, all, "well?", GSGoal.QT_QUESTION, GSGoal.BUTTON_OK);
		Show("asked", GSWindow.IsOpen(question, 4) + " " + GSWindow.IsOpen(question, 3));
		GSGoal.CloseQuestion(4);
		GSWindow.Close(question, 5);
		Show("closed", GSWindow.IsOpen(question, 4) + " " + GSWindow.IsOpen(question, 5) + " " + GSWindow.IsOpen(question, GSWindow.NUMBER_ALL));
		GSWindow.Close(question, GSWindow.NUMBER_ALL);
		Show("all closed", GSWindow.IsOpen(question, GSWindow.NUMBER_ALL));
		Show("highlight", GSWindow.Highlight(GSWindow.WC_MAIN_TOOLBAR, 0, GSWindow.WID_TN_PAUSE, GSWindow.TC_RED));
		while (true) Sleep(1000);
	}
}
