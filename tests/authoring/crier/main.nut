class Main extends GSController {
	function Save() { return {}; }
	function Load(version, data) {}

	function Start() {
		GSLog.Info("hear ye");
		GSGoal.SetCompleted(GSGoal.New(GSCompany.COMPANY_INVALID, "Listen", GSGoal.GT_NONE, 0), true);
		GSSign.BuildSign(GSTown.GetLocation(0), "Notice");
		GSTown.SetText(0, "from the crier");
		while (true) Sleep(10000);
	}
}
