// Classes, inheritance and short-lived instances: towns that set goals and keep accounts of their deliveries.
class Delivery {
	cargo = null;
	amount = null;
	distance = null;

	constructor(cargo, amount, distance) {
		this.cargo = cargo;
		this.amount = amount;
		this.distance = distance;
	}

	function GetIncome() { return this.amount * (this.distance + 10) / 8; }
}

class Goal {
	town = null;
	target = 0;
	progress = 0;

	constructor(town, target) {
		this.town = town.weakref();
		this.target = target;
	}

	function Accepts(delivery) { return true; }
	function Measure(delivery) { return delivery.amount; }
	function IsDone() { return this.progress >= this.target; }

	function Record(delivery) {
		if (this.Accepts(delivery)) this.progress += this.Measure(delivery);
	}
}

class CargoGoal extends Goal {
	cargo = null;

	constructor(town, target, cargo) {
		::Goal.constructor(town, target);
		this.cargo = cargo;
	}

	function Accepts(delivery) { return delivery.cargo == this.cargo; }
}

class IncomeGoal extends Goal {
	function Measure(delivery) { return delivery.GetIncome(); }
}

class Town {
	static HISTORY = 12;
	id = null;
	population = 500;
	rating = 0.5;
	goals = null;
	history = null;

	constructor(id) {
		this.id = id;
		this.goals = [];
		this.history = [];
	}

	function NewGoal(month) {
		switch ((this.id + month + this.goals.len()) % 3) {
			case 0: return Goal(this, 2000);
			case 1: return CargoGoal(this, 300, month % 8);
			default: return IncomeGoal(this, 9000);
		}
	}

	function Receive(delivery) {
		foreach (goal in this.goals) goal.Record(delivery);
	}

	function EndMonth(month) {
		local open = [], done = 0;
		foreach (goal in this.goals) {
			if (goal.IsDone()) done += goal instanceof CargoGoal ? 2 : 1;
			else open.append(goal);
		}
		this.goals = open;
		while (this.goals.len() < 4) this.goals.append(this.NewGoal(month));
		this.rating = this.rating * 0.75 + done / 8.0;
		this.population = max(100, this.population + (this.rating * 40).tointeger() - 5);
		this.history.append({ month = month, population = this.population });
		if (this.history.len() > Town.HISTORY) this.history.remove(0);
	}
}

function Run() {
	local towns = [], sum = 0;
	for (local id = 0; id < 100; id++) towns.append(Town(id));
	for (local month = 0; month < 400; month++) {
		foreach (town in towns) {
			for (local i = 0; i < 15; i++) {
				local n = (town.id * 31 + month * 17 + i * 7) % 101;
				town.Receive(Delivery(n % 8, n + 5, (n * 3) % 60));
			}
			town.EndMonth(month);
		}
	}
	foreach (town in towns) {
		foreach (entry in town.history) sum = (sum * 31 + entry.population) % 1000000007;
	}
	return sum;
}

class Main extends GSController {
	function Save() { return {}; }
	function Start() {
		Sleep(1); // leave map generation
		GSLog.Info("RESULT " + Run());
		while (true) Sleep(100000);
	}
}
