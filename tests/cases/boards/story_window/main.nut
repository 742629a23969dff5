class Main extends GSController {
	function Look(when) {
		foreach (number in [GSWindow.NUMBER_ALL, 0, 1]) when += " " + GSWindow.IsOpen(GSWindow.WC_STORY_BOOK, number);
		GSLog.Info(when);
	}

	function Start() {
		foreach (company in [0, GSCompany.COMPANY_INVALID]) {
			local page = GSStoryPage.New(company, "Title");
			{
				local test = GSTestMode();
				GSStoryPage.Show(page);
			}
			Look("tested");
			GSStoryPage.Show(page);
			Look("shown");
			GSWindow.Close(GSWindow.WC_STORY_BOOK, 1);
			Look("closed another's");
			GSWindow.Close(GSWindow.WC_STORY_BOOK, company == 0 ? 0 : GSWindow.NUMBER_ALL);
			Look("closed");
		}
		while (true) Sleep(1000);
	}
}
