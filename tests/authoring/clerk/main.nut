class Main extends GSController {
	starts = 0;

	function Save() { return { starts = this.starts }; }
	function Load(version, data) { this.starts = data.starts; }

	function Start() {
		GSLog.Info("start " + ++this.starts + " at level " + GetSetting("level"));
		if (this.starts == 1) this.PutUp();
		while (true) {
			while (GSEventController.IsEventWaiting()) this.Note(GSEventController.GetNextEvent());
			Sleep(1);
		}
	}

	function PutUp() {
		GSGoal.New(0, GSText(GSText.STR_GOAL, 0), GSGoal.GT_TOWN, 0);
		local buttons = GSGoal.BUTTON_YES | GSGoal.BUTTON_NO;
		GSGoal.Question(7, 0, GSText(GSText.STR_ASK, GetSetting("level")), GSGoal.QT_QUESTION, buttons);
		local page = GSStoryPage.New(GSCompany.COMPANY_INVALID, "Desk");
		local colour = GSStoryPage.SPBC_RED, flags = GSStoryPage.SPBF_NONE;
		local push = GSStoryPage.MakePushButtonReference(colour, flags);
		GSStoryPage.NewElement(page, GSStoryPage.SPET_BUTTON_PUSH, push, "Push");
		local pick = GSStoryPage.MakeTileButtonReference(colour, flags, GSStoryPage.SPBC_MOUSE);
		GSStoryPage.NewElement(page, GSStoryPage.SPET_BUTTON_TILE, pick, "Pick");
		GSTown.SetText(0, "from the clerk");
	}

	function Note(event) {
		switch (event.GetEventType()) {
			case GSEvent.ET_COMPANY_NEW:
				return GSLog.Info("founded " + GSEventCompanyNew.Convert(event).GetCompanyID());
			case GSEvent.ET_COMPANY_BANKRUPT:
				return GSLog.Info("bankrupt " + GSEventCompanyBankrupt.Convert(event).GetCompanyID());
			case GSEvent.ET_GOAL_QUESTION_ANSWER:
				return GSLog.Info("answered " + GSEventGoalQuestionAnswer.Convert(event).GetButton());
			case GSEvent.ET_STORYPAGE_BUTTON_CLICK:
				return GSLog.Info("pushed");
			case GSEvent.ET_STORYPAGE_TILE_SELECT:
				return GSLog.Info("picked " + GSEventStoryPageTileSelect.Convert(event).GetTile());
			case GSEvent.ET_ADMIN_PORT:
				return GSAdmin.Send({ echo = GSEventAdminPort.Convert(event).GetObject() });
		}
	}
}
