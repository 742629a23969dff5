class Main extends AIController {
	function Note(text) { AILog.Info("tick " + GetTick() + ": " + text); }
	function Start() {
		Note("sign " + AISign.BuildSign(AIMap.GetTileIndex(6, 6), "of the player"));
		Note("removing the script's sign: " + AISign.RemoveSign(1));
		Note("loan " + AICompany.SetLoanAmount(AICompany.GetMaxLoanAmount()));
		Note("road works " + AITown.PerformTownAction(0, AITown.TOWN_ACTION_ROAD_REBUILD));
		Sleep(110);
		foreach (sign, _ in AISignList()) Note("sign " + AISign.GetName(sign));
		while (true) Sleep(100000);
	}
}
