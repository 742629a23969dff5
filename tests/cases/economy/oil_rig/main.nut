const OIL_RIG = 5;

class Main extends GSController {
	function Save() { return {}; }

	function Start() {
		GSGameSettings.SetValue("economy.multiple_industry_per_town", 1);
		local rig = GSIndustry.GetIndustryCount(), tile = 0;
		while (!GSIndustryType.BuildIndustry(OIL_RIG, tile)) tile++;
		GSLog.Info(GSIndustry.GetName(rig) + " at " + tile + " on tick " + GetTick() + ", stations " + GSIndustry.GetAmountOfStationsAround(rig));
		while (GSIndustry.GetDockLocation(rig) < 0) Sleep(1);
		GSLog.Info("dock at " + GSIndustry.GetDockLocation(rig) + " on tick " + GetTick() + ", stations " + GSIndustry.GetAmountOfStationsAround(rig));
		GSLog.Info("industry there " + GSIndustry.GetIndustryID(tile) + ", passengers " + GSTile.GetCargoProduction(tile, 0, 2, 3, 0));
		while (true) Sleep(1000);
	}
}
