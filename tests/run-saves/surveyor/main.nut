// Calls the getters of the main classes for the first few IDs, and holds a pause if it is saved meanwhile.

class Main extends GSController {
	function Save() { return { surveyed = true }; }
	function Load(version, data) { print("surveyed: " + data.surveyed); }

	function Start() {
		GSGame.Pause();
		local classes = [
			GSTown, GSIndustry, GSCompany, GSStation, GSWaypoint, GSVehicle, GSOrder, GSGroup, GSEngine,
			GSInfrastructure, GSSubsidy, GSSign, GSStoryPage
		];
		foreach (api in classes) {
			foreach (name, member in api) {
				if (typeof member == "function" && name.find("Get") == 0) Ask(member);
			}
		}
		GSGame.Unpause();
		while (true) Sleep(100000);
	}

	function Ask(getter) {
		local mode = GSCompanyMode(0);
		for (local id = 0; id < 3; id++) {
			try { getter(id); continue; } catch (error) {}
			try { getter(id, 0); continue; } catch (error) {}
			try { getter(id, 0, 0); } catch (error) {}
		}
	}
}
