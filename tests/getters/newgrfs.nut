// What only a game with NewGRFs has.

// From 0 to one past the highest item of some lists, and at least to `least`.
function UpTo(least, lists) {
	foreach (list in lists) foreach (item, _ in list) least = max(least, item + 1);
	return Range(0, least);
}

// The name of a sign is how a script can read a text.
function Wording(text, cargo, amount) {
	local sign = GSSign.BuildSign(GSTown.GetLocation(GSTownList().Begin()), GSText(text, cargo, amount));
	local name = GSSign.GetName(sign);
	GSSign.RemoveSign(sign);
	return name;
}

function NewGrfs(cargoes) {
	local newgrfs = Items(GSNewGRFList());
	if (newgrfs.len() == 0) return;
	Ask("GSNewGRF", ["IsLoaded", "GetVersion", "GetName"], newgrfs);
	Ask("GSIndustryType", ["ResolveNewGRFID"], newgrfs, Range(0, 127));
	Ask("GSObjectType", ["ResolveNewGRFID"], newgrfs, Range(0, 40));
	Ask("GSCargo", ["HasCargoClass"], cargoes, [1024, 2048, 4096, 8192, 16384, 32768]);
	Ask(null, ["Wording"], [GSText.STR_LONG, GSText.STR_SHORT, GSText.STR_TINY], Items(GSCargoList()), [1, 1200]);
	// Single tiles show what each kind of house and industry tile accepts and makes.
	local built = GSTileList();
	built.AddRectangle(GSMap.GetTileIndex(1, 1), GSMap.GetMapSize() - GSMap.GetMapSizeX() - 2);
	built.Valuate(GSTile.IsBuildable);
	built.KeepValue(0);
	built.Valuate(GSTile.IsWaterTile);
	built.KeepValue(0);
	local some = Every(built.Count() / 500 + 1, Items(built));
	Ask("GSTile", ["GetCargoAcceptance", "GetCargoProduction"], some, Items(GSCargoList()), [1], [1], [0]);
}
