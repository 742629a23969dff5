// %TITLE%: a town grows quickly once enough passengers have been delivered to it.

const TICKS_PER_DAY = 74;
const DAYS_BETWEEN_HOUSES = 5;

class %CLASS% extends GSController {
	// By town ID: the passengers delivered so far.
	delivered = null;

	constructor() {
		this.delivered = {};
	}

	// Tables, arrays, integers, booleans and strings can be saved.
	function Save() { return { delivered = this.delivered }; }

	// Runs after the constructor and before Start(), when a savegame is loaded.
	function Load(version, data) { this.delivered = data.delivered; }

	function Start() {
		// A new game runs its script during map generation, until the first sleep.
		Sleep(1);
		local passengers = GSCargoList();
		passengers.Valuate(GSCargo.GetTownEffect);
		passengers.KeepValue(GSCargo.TE_PASSENGERS);
		while (true) {
			foreach (town, _ in GSTownList()) this.Review(town, passengers);
			Sleep(TICKS_PER_DAY);
		}
	}

	function Review(town, cargoes) {
		local before = town in this.delivered ? this.delivered[town] : 0;
		local now = before + this.NewDeliveries(town, cargoes);
		this.delivered[town] <- now;
		if (now == before) return;

		local missing = GetSetting("passengers") - now;
		if (missing > 0) {
			GSTown.SetText(town, GSText(GSText.STR_WAITING, missing));
		} else {
			GSTown.SetGrowthRate(town, DAYS_BETWEEN_HOUSES);
			GSTown.SetText(town, GSText(GSText.STR_GROWING, now));
		}
	}

	// A monitor counts from the first time that it is read, and starts again each time.
	function NewDeliveries(town, cargoes) {
		local amount = 0;
		for (local company = GSCompany.COMPANY_FIRST; company < GSCompany.COMPANY_LAST; company++) {
			if (GSCompany.ResolveCompanyID(company) == GSCompany.COMPANY_INVALID) continue;
			foreach (cargo, _ in cargoes) {
				amount += GSCargoMonitor.GetTownDeliveryAmount(company, cargo, town, true);
			}
		}
		return amount;
	}
}
