class Main extends AIController {
	constructor() { print("constructor in tick " + GetTick() + ", " + GetOpsTillSuspend() + " left"); }
	function Start() {
		local start = AIDate.GetCurrentDate();
		local Note = function(what) : (start) {
			print(what + ": tick " + GetTick() + ", day " + (AIDate.GetCurrentDate() - start) + ", " + GetOpsTillSuspend() + " left");
		}
		Note("start");
		Sleep(100);
		Note("slept");
		for (local i = 0; i < 100000; i++) {}
		Note("worked");
		AICompany.SetLoanAmount(50000);
		Note("command");
		SetCommandDelay(30);
		AICompany.SetLoanAmount(60000);
		Note("delayed command");
		while (true) Sleep(100000);
	}
}
