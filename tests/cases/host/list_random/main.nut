// Random operations on two short lists, with iterations under way. Each line sums up 500 of them.
function P(label, v) { ::GSLog.Info(label + " = " + (v == null ? "null" : v)); }
function T(label, f) {
	try { ::P(label, f()); } catch (e) { ::P(label, "error: " + e); }
}

seed <- 20240229;
function Roll(sides) {
	::seed = (::seed * 1103515245 + 12345) & 0x7FFFFFFF;
	return (::seed >> 8) % sides;
}
function Mix(item, salt) { return (item * 7 + salt) % 5 - 1; }

// Returns what the operation lets a script see.
function Step(list, other, by_value, size) {
	local item = Roll(size) - 2, value = Roll(6) - 1, count = Roll(size / 2 + 2) - 1;
	switch (Roll(60)) {
		case 0: list.Clear(); break;
		case 1: list.RemoveAboveValue(value + 2); break;
		case 2: list.RemoveBelowValue(value - 2); break;
		case 3: list.RemoveBetweenValue(value, value + 2); break;
		case 4: list.RemoveValue(value); break;
		case 5: list.KeepAboveValue(value - 2); break;
		case 6: list.KeepBelowValue(value + 2); break;
		case 7: list.KeepBetweenValue(value - 3, value + 3); break;
		case 8: list.KeepValue(value); break;
		case 9: list.RemoveTop(count); break;
		case 10: list.RemoveBottom(count); break;
		case 11: list.KeepTop(count); break;
		case 12: list.KeepBottom(count); break;
		case 13: case 14: list.AddList(Roll(8) ? other : list); break;
		case 15: list.RemoveList(Roll(8) ? other : list); break;
		case 16: list.KeepList(Roll(8) ? other : list); break;
		// The game's cursor in a list that is sorted by item does not survive a swap.
		case 17: if (by_value[list] && by_value[other]) list.SwapList(other); break;
		case 18: case 19: list.Valuate(Mix, value); break;
		case 20: case 21:
			by_value[list] = Roll(2) == 0;
			list.Sort(by_value[list] ? GSList.SORT_BY_VALUE : GSList.SORT_BY_ITEM, Roll(2) == 0);
			break;
		case 22: case 23: case 24: list.RemoveItem(item); break;
		case 25: list[item] = null; break;
		case 26: case 27: list[item] = value; break;
		case 28: case 29: case 30: return list.SetValue(item, value) ? 1 : 2;
		case 31: case 32: case 33: case 34: case 35: return list.Begin();
		case 36: case 37: case 38: case 39: case 40: case 41: case 42: case 43: return list.Next();
		case 44:
			local sum = 0, turns = 0;
			foreach (key, _ in list) {
				sum = sum * 3 + key;
				if (++turns == 12) break;
				if (Roll(3) == 0) list[Roll(size) - 2] = Roll(3) ? Roll(6) - 1 : null;
			}
			return sum;
		case 45: case 46: for (local i = 0; i < size / 2; i++) list.AddItem(Roll(size) - 2, Roll(6) - 1); break;
		default: list.AddItem(item, value);
	}
	return list.GetValue(item);
}

function Run() {
	for (local round = 0; round < 80; round++) {
		local a = GSList(), b = GSList(), by_value = { [a] = true, [b] = true }, sum = 0;
		local size = [3, 5, 8, 40][round % 4];
		for (local i = 0; i < 500; i++) {
			local first = Roll(3) != 0, list = first ? a : b;
			local seen = Step(list, first ? b : a, by_value, size);
			sum = (sum * 31 + seen * 64 + list.Count() * 2 + (list.IsEnd() ? 1 : 0)) % 1000000007;
		}
		P("round " + round, sum);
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
