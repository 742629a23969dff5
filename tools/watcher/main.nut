class Main extends GSController {
	function Save() { return {}; }
	function Load(version, data) {}

	function Start()
	{
		// In a new game the first sleep lasts until the map is made.
		Sleep(1);
		for (local worst = -1;;) {
			local due = GetTick() + 1;
			Sleep(1);
			local late = GetTick() - due;
			if (late > worst) GSLog.Info("tick " + due + ", late by " + (worst = late));
		}
	}
}
