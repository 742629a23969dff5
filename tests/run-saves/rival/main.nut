// An AI with saved data and a few things of its own.

class Main extends AIController {
	starts = 0;

	function Save() { return { starts = starts }; }
	function Load(version, data) { starts = data.starts; }

	function Start() {
		print("start " + ++starts);
		if (starts == 1) {
			AICompany.SetName("Rival " + AIBase.RandRange(1000));
			AISign.BuildSign(1000, "Rival's");
		}
		while (true) Sleep(100000);
	}
}
