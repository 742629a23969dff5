// Trade Cycle: talks to the Toolworks NewGRF in each of the bridge's three ways. It announces booms and slumps,
// asks every works how it is doing, and upgrades those that have made enough tools.

const TOOLWORKS = 0x43504C01; // the NewGRF's ID, "CPL\01"
const WORKS = 1;              // its own number for the works

class TradeCycle extends GSController {
	static PHASES = ["steady", "boom", "steady", "slump"];
	static UPGRADES = { steam = "electric", electric = "automatic" };

	state = null;

	constructor() {
		this.state = {
			month = 0,   // months since the script began
			phase = -1,  // the place in PHASES of what was last announced
			goals = {},  // by industry ID
		};
	}

	function Save() { return this.state; }

	function Load(version, data) {
		this.state = data;
		GSLog.Info("Resumed in month " + data.month);
	}

	function Start() {
		Sleep(1);
		if (!("SetNewGRFInfo" in GSController) || !GSNewGRF.IsLoaded(TOOLWORKS)) {
			GSLog.Info("Toolworks or the bridge to it is missing, so there is nothing to do");
			while (true) Sleep(365 * 74);
		}
		local type = GSIndustryType.ResolveNewGRFID(TOOLWORKS, WORKS);
		while (true) {
			this.Announce(this.state.month / GetSetting("months") % PHASES.len());
			local works = GSIndustryList();
			works.Valuate(GSIndustry.GetIndustryType);
			works.KeepValue(type);
			foreach (industry, _ in clone this.state.goals) {
				if (!works.HasItem(industry)) GSGoal.Remove(delete this.state.goals[industry]);
			}
			foreach (industry, _ in works) this.Review(industry, type);
			this.state.month++;
			Sleep(30 * 74); // 74 ticks make a day
		}
	}

	// The board: every callback of the NewGRF can read this until it is replaced.
	function Announce(phase) {
		if (phase == this.state.phase) return;
		local name = PHASES[phase];
		GSController.SetNewGRFInfo("economy", { phase = name }, { visible_to_ai = true });
		this.state.phase = phase;
		if (name == "steady") return;
		local news = GSText(name == "boom" ? GSText.STR_BOOM : GSText.STR_SLUMP);
		GSNews.Create(GSNews.NT_ECONOMY, news, GSCompany.COMPANY_INVALID, GSNews.NR_NONE, 0);
	}

	// A query: the answer comes at once, and asking changes nothing.
	function Review(industry, type) {
		local status = GSIndustry.GetNewGRFInfo(industry, "status", {});
		if (!("technology" in status)) return; // it has closed since the list was made
		GSIndustry.SetText(industry, GSText(GSText.STR_STATUS, status.efficiency, status.tools));
		if (!(status.technology in UPGRADES)) return;

		local next = UPGRADES[status.technology];
		local target = GetSetting("tools") * (next == "electric" ? 1 : 4);
		if (!(industry in this.state.goals)) {
			local prospect = GSIndustryType.GetNewGRFInfo(type, "prospect", { technology = next });
			local text = GSText(GSText.STR_GOAL, industry, target, prospect.efficiency[1]);
			this.state.goals[industry] <- GSGoal.New(GSCompany.COMPANY_INVALID, text, GSGoal.GT_INDUSTRY, industry);
		}
		if (status.tools >= target) this.Upgrade(industry, next);
	}

	// A trigger: a command, which the NewGRF may refuse.
	function Upgrade(industry, technology) {
		if (!GSIndustry.SendNewGRFTrigger(industry, "upgrade", { technology = technology })) return;
		GSGoal.Remove(delete this.state.goals[industry]);
		local news = GSText(GSText.STR_UPGRADE, industry);
		GSNews.Create(GSNews.NT_GENERAL, news, GSCompany.COMPANY_INVALID, GSNews.NR_INDUSTRY, industry);
		GSLog.Info(GSIndustry.GetName(industry) + " is now " + technology);
	}
}
