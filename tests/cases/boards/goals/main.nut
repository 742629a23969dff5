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
		Show("new", GSGoal.New(all, "first", GSGoal.GT_NONE, 0));
		Show("for a company", GSGoal.New(0, "second", GSGoal.GT_TOWN, 0));
		Show("at a tile", GSGoal.New(all, "third", GSGoal.GT_TILE, tile));
		Show("no text", GSGoal.New(all, null, GSGoal.GT_NONE, 0));
		Show("empty text", GSGoal.New(all, "", GSGoal.GT_NONE, 0));
		Show("a number as text", GSGoal.New(all, 5, GSGoal.GT_NONE, 0));
		foreach (company in [7, 255, 256, GSCompany.COMPANY_SELF]) Show("company " + company, GSGoal.New(company, "x", 0, 0));
		local common = GSStoryPage.New(all, null), own = GSStoryPage.New(0, null);
		foreach (company in [all, 0, 1]) {
			local line = "";
			for (local type = 0; type <= 6; type++) {
				foreach (number in [0, 1, tile, 60000, -1]) line += GSGoal.IsValidGoalDestination(company, type, number) ? "y" : "-";
				line += " ";
			}
			Show("destinations of " + company, line);
		}
		Show("private page for all", GSGoal.SetDestination(0, GSGoal.GT_STORY_PAGE, own));
		Show("private page", GSGoal.SetDestination(1, GSGoal.GT_STORY_PAGE, own));
		Show("text", GSGoal.SetText(0, "changed"));
		Show("null text", GSGoal.SetText(0, null));
		Show("null progress", GSGoal.SetProgress(0, null));
		Show("completed", GSGoal.SetCompleted(1, true));
		Show("is completed", GSGoal.IsCompleted(0) + " " + GSGoal.IsCompleted(1));
		Show("missing is completed", GSGoal.IsCompleted(9));
		Show("wrapped ID", GSGoal.IsValidGoal(65536));
		Show("remove", GSGoal.Remove(1));
		Show("remove again", GSGoal.Remove(1));
		{
			local mode = GSTestMode();
			Show("test new", GSGoal.New(all, "x", GSGoal.GT_NONE, 0));
			Show("test remove", GSGoal.Remove(0));
		}
		Show("reused ID", GSGoal.New(all, "again", GSGoal.GT_INDUSTRY, 0) + " " + GSGoal.IsValidGoal(0));
		{
			local mode = GSCompanyMode(0);
			Show("company new", GSGoal.New(all, "x", GSGoal.GT_NONE, 0));
			Show("company text of missing", GSGoal.SetText(9, "x"));
			Show("company remove missing", GSGoal.Remove(9));
			Show("company is completed", GSGoal.IsCompleted(0));
			Show("company destination", GSGoal.IsValidGoalDestination(all, GSGoal.GT_COMPANY, GSCompany.COMPANY_SELF));
			Show("company asks nobody", GSGoal.Question(0, 9, "x", GSGoal.QT_QUESTION, 1));
			Show("company asks", GSGoal.Question(0, 0, "x", GSGoal.QT_QUESTION, 1));
		}
		foreach (question in [[0, 0, 1], [0, 0, 0], [1, 1, 0], [2, 3, 7], [2, 3, 15], [3, 4, 1], [3, 0, 1 << 18], [3, 0, -1],
				[65535, 0, 1 << 17], [65536, 0, 1], [-1, 0, 1]]) {
			Show("question " + question[0] + " " + question[1] + " " + question[2],
				GSGoal.Question(question[0], all, "well?", question[1], question[2]));
		}
		Show("client", GSGoal.QuestionClient(0, 1, "x", GSGoal.QT_QUESTION, 1));
		Show("close", GSGoal.CloseQuestion(0));
		Show("close unknown", GSGoal.CloseQuestion(77));
		Show("close out of range", GSGoal.CloseQuestion(65536));
		while (true) Sleep(1000);
	}
}
