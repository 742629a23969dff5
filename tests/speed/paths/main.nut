// A* over the map as path-finding libraries do it: a heap and nodes written in Squirrel, callbacks for the costs,
// a GSList of closed tiles, and GSMap for geometry. The checksum is that of a 64 x 64 map.
class Heap {
	entries = null;

	constructor() { entries = []; }
	function Count() { return entries.len(); }

	function Insert(item, priority) {
		local hole = entries.len();
		entries.append(null);
		while (hole > 0 && priority < entries[(hole - 1) / 2][1]) {
			entries[hole] = entries[(hole - 1) / 2];
			hole = (hole - 1) / 2;
		}
		entries[hole] = [item, priority];
	}

	function Pop() {
		local top = entries[0][0], last = entries.pop(), count = entries.len();
		if (count == 0) return top;
		local hole = 0;
		while (hole * 2 + 1 < count) {
			local child = hole * 2 + 1;
			if (child + 1 < count && entries[child + 1][1] < entries[child][1]) child++;
			if (entries[child][1] >= last[1]) break;
			entries[hole] = entries[child];
			hole = child;
		}
		entries[hole] = last;
		return top;
	}
}

class Path {
	_previous = null;
	_tile = null;
	_cost = null;

	constructor(previous, tile, cost) {
		this._previous = previous;
		this._tile = tile;
		this._cost = cost;
	}

	function GetParent() { return this._previous; }
	function GetTile() { return this._tile; }
	function GetCost() { return this._cost; }
}

function Search(start, goal, rules, cost, estimate, neighbours) {
	local open = Heap(), closed = GSList();
	open.Insert(Path(null, start, 0), 0);
	while (open.Count() > 0) {
		local path = open.Pop();
		if (closed.HasItem(path.GetTile())) continue;
		closed.AddItem(path.GetTile(), path.GetCost());
		if (path.GetTile() == goal) return path;
		foreach (tile in neighbours(rules, path.GetTile())) {
			if (closed.HasItem(tile)) continue;
			local next = Path(path, tile, cost(rules, path, tile));
			open.Insert(next, next.GetCost() + estimate(rules, tile, goal));
		}
	}
	return null;
}

class Roads {
	heights = null;
	tile_cost = 100;
	turn_cost = 60;
	slope_cost = 150;

	constructor() {
		this.heights = array(GSMap.GetMapSize(), 0);
		for (local tile = 0; tile < this.heights.len(); tile++) this.heights[tile] = (tile * tile / 7 + tile / 3) % 5;
	}

	function Cost(self, path, tile) {
		local cost = self.tile_cost + abs(self.heights[tile] - self.heights[path.GetTile()]) * self.slope_cost;
		local before = path.GetParent();
		if (before != null && path.GetTile() - before.GetTile() != tile - path.GetTile()) cost += self.turn_cost;
		return path.GetCost() + cost;
	}

	function Estimate(self, tile, goal) { return GSMap.DistanceManhattan(tile, goal) * self.tile_cost; }

	function Neighbours(self, tile) {
		local tiles = [];
		foreach (offset in [1, -1, GSMap.GetMapSizeX(), -GSMap.GetMapSizeX()]) {
			if (GSMap.IsValidTile(tile + offset)) tiles.push(tile + offset);
		}
		return tiles;
	}
}

function Run() {
	local roads = Roads(), sum = 0;
	for (local i = 0; i < 100; i++) {
		local start = GSMap.GetTileIndex(2 + i % 13, 2 + i * 7 % 59), goal = GSMap.GetTileIndex(60 - i % 11, 2 + i * 13 % 59);
		local path = Search(start, goal, roads, roads.Cost, roads.Estimate, roads.Neighbours);
		for (; path != null; path = path.GetParent()) sum = (sum * 31 + path.GetTile() + path.GetCost()) % 1000000007;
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
