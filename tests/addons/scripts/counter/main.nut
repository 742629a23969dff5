// Acts by chance and by the date, and keeps a count through a reload. The check is given it as a tar.
require("Parts/Report.nut");

class Main extends GSController {
	rounds = 0;
	function Save() { return { rounds = rounds }; }
	function Load(version, data) { rounds = data.rounds; GSLog.Info("loaded round " + rounds); }
	function Start() {
		while (true) {
			Sleep(740);
			::Report(++rounds, GSBase.RandRange(GSTown.GetTownCount()));
		}
	}
}
