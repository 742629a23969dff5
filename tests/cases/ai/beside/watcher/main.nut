class Main extends AIController {
	function Note(text) { AILog.Info("tick " + GetTick() + ": " + text); }
	function Start() {
		Note("company " + AICompany.ResolveCompanyID(AICompany.COMPANY_SELF) + " draws " + AIBase.RandRange(1000));
		while (true) {
			while (AIEventController.IsEventWaiting()) {
				local event = AIEventController.GetNextEvent();
				local is_new = event.GetEventType() == AIEvent.ET_COMPANY_NEW;
				local about = (is_new ? AIEventCompanyNew : AIEventCompanyTown).Convert(event).GetCompanyID();
				Note("event " + event.GetEventType() + " about " + about);
			}
			if (GetTick() == 120) foreach (sign, _ in AISignList()) Note("sign " + AISign.GetName(sign));
			Sleep(1);
		}
	}
}
