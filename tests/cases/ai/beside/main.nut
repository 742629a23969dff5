class Main extends GSController {
	function Note(text) { GSLog.Info("tick " + GetTick() + ": " + text); }
	function Signs() {
		local text = "";
		foreach (sign, _ in GSSignList()) text += GSSign.GetName(sign) + "; ";
		return text;
	}
	function Start() {
		GSSign.BuildSign(GSMap.GetTileIndex(5, 5), "of the script");
		GSGoal.Question(1, GSCompany.COMPANY_INVALID, "question", GSGoal.QT_QUESTION, GSGoal.BUTTON_OK);
		local paused = false;
		while (true) {
			while (GSEventController.IsEventWaiting()) {
				local event = GSEventController.GetNextEvent();
				local is_new = event.GetEventType() == GSEvent.ET_COMPANY_NEW;
				Note("event " + event.GetEventType() + (is_new ? " about " + GSEventCompanyNew.Convert(event).GetCompanyID() : ""));
			}
			if (GetTick() < 30) Note("turn");
			if (GetTick() >= 14 && !paused) {
				paused = true;
				GSGame.Pause();
				Sleep(9);
				GSGame.Unpause();
			}
			if (GetTick() == 100) {
				Note("signs: " + Signs());
				local mode = GSCompanyMode(1);
				Note("signs as company 1: " + Signs());
				GSSign.BuildSign(GSMap.GetTileIndex(7, 7), "for company 1");
			}
			Sleep(1);
		}
	}
}
