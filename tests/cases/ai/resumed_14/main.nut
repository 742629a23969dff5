// The savegames were made by running this on a new map with level=7.
class Main extends AIController {
	function Save() { return { sign = 0, all = [1 << 40, "text", null] }; }
	function Load(version, data) { print("version " + version + ": " + data.sign + " " + data.all[0] + " " + data.all[1]); }
	function Start() {
		if (AISignList().IsEmpty()) AISign.BuildSign(AIMap.GetTileIndex(9, 9), "before saving");
		print("company " + AICompany.ResolveCompanyID(AICompany.COMPANY_SELF) + ", level " + GetSetting("level"));
		print("tick " + GetTick() + ", sign " + AISign.GetName(0) + ", events " + AIEventController.IsEventWaiting());
		print("draws " + AIBase.Rand());
		while (true) Sleep(100000);
	}
}
