const COAL = 1;
const GROUPS = 82;
const OPERANDS = 12;

// The price is such that the income is the callback's result. These days make 0 to 3 periods in transit.
function Ask(group, left, right) {
	local value = 0;
	foreach (byte, days in [0, 3, 5, 8]) {
		value += GSCargo.GetCargoIncome(COAL, group + left * 0x100 + right * 0x1000, days) << 8 * byte;
	}
	return value;
}

class Main extends GSController {
	function Start() {
		for (local group = 0; group < GROUPS; group++) {
			local sum = 0;
			for (local pair = 0; pair < OPERANDS * OPERANDS; pair++) {
				sum = (sum * 31 + Ask(group, pair / OPERANDS, pair % OPERANDS)) % 1000000007;
			}
			print(group + ": " + Ask(group, 8, 2) + " " + Ask(group, 10, 3) + ", checksum " + sum);
		}
		print("done");
		while (true) Sleep(1000);
	}
}
