// Growth Plan: the smallest towns get a target and new houses until they reach it.
// Each target is a goal, so players can see where the next customers will be.

class GrowthPlan extends GSController {
	// By town ID: { target = population to reach, goal = goal ID }.
	plans = null;

	constructor() {
		this.plans = {};
	}

	// Tables of whole numbers can be saved as they are.
	function Save() { return { plans = this.plans }; }

	function Load(version, data) {
		this.plans = data.plans;
		GSLog.Info("Resumed with " + this.plans.len() + " towns in the plan");
	}

	function Start() {
		// A new game runs its script during map generation, until the first sleep.
		Sleep(1);
		while (true) {
			this.Review();
			this.Recruit();
			Sleep(30 * 74); // 74 ticks make a day
		}
	}

	// Shows each town's progress, and releases those that have reached their target.
	function Review() {
		local finished = [];
		foreach (town, plan in this.plans) {
			local population = GSTown.GetPopulation(town);
			if (GSTown.IsValidTown(town) && population < plan.target) {
				GSGoal.SetProgress(plan.goal, GSText(GSText.STR_PROGRESS, plan.target - population));
			} else {
				finished.append(town);
			}
		}
		foreach (town in finished) this.Release(town);
	}

	function Release(town) {
		local plan = delete this.plans[town];
		GSGoal.Remove(plan.goal);
		if (!GSTown.IsValidTown(town)) return;

		GSTown.SetGrowthRate(town, GSTown.TOWN_GROWTH_NORMAL);
		GSTown.SetText(town, GSText(GSText.STR_TOWN_DONE, GSDate.GetCurrentDate()));
		local news = GSText(GSText.STR_NEWS_DONE, town, GSTown.GetPopulation(town));
		GSNews.Create(GSNews.NT_GENERAL, news, GSCompany.COMPANY_INVALID, GSNews.NR_TOWN, town);
		GSLog.Info(GSTown.GetName(town) + " has reached " + plan.target);
	}

	// Fills the free places in the plan, smallest town first.
	function Recruit() {
		local towns = GSTownList();
		towns.Valuate(GSTown.GetPopulation);
		towns.Sort(GSList.SORT_BY_VALUE, GSList.SORT_ASCENDING);
		foreach (town, population in towns) {
			if (this.plans.len() >= GetSetting("towns")) break;
			if (town in this.plans) continue;

			local target = population + GetSetting("gain");
			local text = GSText(GSText.STR_GOAL, town, target);
			local goal = GSGoal.New(GSCompany.COMPANY_INVALID, text, GSGoal.GT_TOWN, town);
			this.plans[town] <- { target = target, goal = goal };
			GSTown.SetGrowthRate(town, GetSetting("days"));
			GSTown.SetText(town, GSText(GSText.STR_TOWN_PLAN, target));
			GSLog.Info(GSTown.GetName(town) + " is to grow from " + population + " to " + target);
		}
	}
}
