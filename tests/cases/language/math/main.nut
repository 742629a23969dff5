// Mathematical functions to the last bit, and the sign of what is not a number.
function Show(label, items) {
	foreach (v in items) label += " " + v;
	GSLog.Info(label);
}

function Run() {
	foreach (name in ["sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "log10", "sqrt"]) {
		local f = this[name];
		Show(name, [f(0.1), f(0.5), f(1), f(2), f(10)]);
		Show(name + " at the edges", [f(0), f(-1), f(-2), f(1.0 / 0), f(-1.0 / 0)]);
	}
	// C libraries round these in different ways.
	foreach (name in ["tan", "asin", "acos", "atan", "log10"]) {
		local items = [];
		for (local i = 1; i < 30; i++) items.append(this[name](i / 30.0));
		Show(name + " in steps", items);
	}
	local items = [];
	for (local i = 1; i < 30; i++) items.append(atan2(i, 7));
	Show("atan2", items);
	Show("pow", [pow(2, 0.5), pow(1.05, 30), pow(10, 3), pow(10, -2), pow(0, 0), pow(0, -1), pow(-2, 3), pow(-2, 0.5)]);
	Show("halfway between two texts", [2390.90625, 2390.96875, 30734.3125, 30734.4375, -167162.125, 2097152.25, 2097152.75]);

	local zero = 0.0, infinity = 1.0 / 0;
	local nan = zero / zero;
	Show("invalid", [nan, -nan, infinity - infinity, infinity * zero, -infinity + infinity, 1.0 % zero, infinity % 2]);
	foreach (n in [nan, -nan]) {
		Show("passed on", [n + 1, 1 - n, n * -1, 1 / n, n % 2, 2 % n, n + -n, -n * n]);
		Show("through functions", [sin(n), cos(n), tan(n), asin(n), acos(n), atan(n), exp(n), log(n), log10(n), sqrt(n)]);
		Show("through others", [pow(n, 2), pow(2, n), pow(n, 0), atan2(n, 1), atan2(1, n), floor(n), ceil(n), fabs(n)]);
	}
}

class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1); // leave map generation
		::Run();
		GSLog.Info("DONE");
		while (true) Sleep(100000);
	}
}
