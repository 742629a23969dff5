class Main extends GSController {
	function Save() { return {}; }

	function Name(kind, id) {
		GSLog.Info(GSSign.GetName(GSSign.BuildSign(777, GSText(GSText.STR_DEPOT, kind, id))));
	}

	function Start() {
		// The builder of this game made its depots in this order.
		foreach (id, kind in [GSVehicle.VT_ROAD, GSVehicle.VT_RAIL, GSVehicle.VT_WATER]) Name(kind, id);
		Name(GSVehicle.VT_AIR, GSStationList(GSStation.STATION_AIRPORT).Begin());
		while (true) Sleep(100000);
	}
}
