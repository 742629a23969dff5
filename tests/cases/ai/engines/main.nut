class Main extends AIController {
	function Start() {
		while (true) {
			while (AIEventController.IsEventWaiting()) {
				local event = AIEventController.GetNextEvent();
				if (event.GetEventType() != AIEvent.ET_ENGINE_AVAILABLE) continue;
				local engine = AIEventEngineAvailable.Convert(event).GetEngineID();
				print("day " + AIDate.GetCurrentDate() + ": " + AIEngine.GetName(engine) + ", " + AIEngine.IsBuildable(engine));
			}
			Sleep(50);
		}
	}
}
