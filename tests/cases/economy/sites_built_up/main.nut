// Why an industry cannot stand where companies have built and vehicles are about.
// Of several obstacles on a site either may be named, so each site has one on its northern tile, which comes first.
const FOREST = 3;

function Survey(who) {
	local answers = {};
	for (local tile = 0; tile < GSMap.GetMapSize(); tile++) {
		if (GSTile.GetOwner(tile) == GSCompany.COMPANY_INVALID || GSRoad.IsRoadTile(tile)) continue;
		GSIndustryType.BuildIndustry(FOREST, tile);
		local error = GSError.GetLastErrorString();
		if (!(error in answers)) answers[error] <- { count = 0, digest = 0 };
		answers[error].count++;
		answers[error].digest = (answers[error].digest * 31 + tile) % 1000003;
	}
	local lines = [];
	foreach (error, it in answers) lines.append(error + " " + it.count + " " + it.digest);
	lines.sort();
	foreach (line in lines) GSLog.Info(who + " " + line);
}

class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1);
		GSGameSettings.SetValue("economy.multiple_industry_per_town", 1);
		GSGameSettings.SetValue("construction.raw_industry_construction", 1);
		foreach (company in [0, 1]) {
			GSCompany.ChangeBankBalance(company, 100000000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID);
		}
		local test = GSTestMode();
		::Survey("deity");
		foreach (company in [0, 1]) {
			local mode = GSCompanyMode(company);
			::Survey("company " + company);
		}
		GSLog.Info("DONE");
		while (true) Sleep(100000);
	}
}
