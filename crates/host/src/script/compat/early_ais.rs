//! What AIs of API 0.7, 1.0 and 1.1 had, from before there were Game Scripts.

use coupler_script_api::{ApiVersion, ConstantValue, table};

use super::Layer;

/// The getters of `AIEngine` that answered only about engines on sale, by their further parameter and
/// their answer about any other.
const ENGINE_GETTERS: [(&str, &str, &str); 9] = [
    ("GetName", "", "null"),
    ("GetCargoType", "", "255"),
    ("GetVehicleType", "", "@Vehicle.VT_INVALID"),
    ("GetRoadType", "", "@Road.ROADTYPE_INVALID"),
    ("GetRailType", "", "@Rail.RAILTYPE_INVALID"),
    ("IsWagon IsArticulated", "", "false"),
    ("CanRefitCargo CanPullCargo CanRunOnRail HasPowerOnRail", ", other", "false"),
    ("GetCapacity GetReliability GetMaxSpeed GetPrice GetMaxAge GetRunningCost", "", "-1"),
    ("GetPower GetWeight GetMaxTractiveEffort GetDesignDate GetPlaneType", "", "-1"),
];

/// The lists that existed in 0.7. Later ones never had `HasNext`.
const FIRST_LISTS: &str = "List BridgeList BridgeList_Length CargoList CargoList_IndustryAccepting \
    CargoList_IndustryProducing DepotList EngineList GroupList IndustryList IndustryList_CargoAccepting \
    IndustryList_CargoProducing IndustryTypeList RailTypeList SignList StationList StationList_Vehicle SubsidyList \
    TileList TileList_IndustryAccepting TileList_IndustryProducing TileList_StationType TownList VehicleList \
    VehicleList_DefaultGroup VehicleList_Group VehicleList_SharedOrders VehicleList_Station WaypointList \
    WaypointList_Vehicle";

pub(super) fn add(layer: &mut Layer) {
    if layer.is_before(0) {
        before_1_0(layer);
        subsidies_before_1_0(layer);
    }
    if layer.is_before(1) {
        before_1_1(layer);
    }
    if layer.is_before(2) {
        before_1_2(layer);
    }
}

fn before_1_0(layer: &mut Layer) {
    for (method, params, successor, added) in [
        ("Engine.IsValidEngine", "engine", "Engine.IsBuildable", ""),
        ("Town.GetMaxProduction", "town, cargo", "Town.GetLastMonthProduction", ""),
        ("Order.ChangeOrder", "vehicle, position, flags", "Order.SetOrderFlags", ""),
        ("Vehicle.SkipToVehicleOrder", "vehicle, position", "Order.SkipToOrder", ""),
        ("Rail.RemoveRailWaypoint", "tile", "Rail.RemoveRailWaypointTileRect", ", tile, true"),
        ("Rail.RemoveRailStationTileRect", "from, to", "Rail.RemoveRailStationTileRectangle", ", false"),
    ] {
        layer.define(method, params, &format!("return @{successor}({params}{added});"));
    }
    for (names, more, otherwise) in ENGINE_GETTERS {
        let body =
            format!("if (!@Engine.IsBuildable(engine)) return {otherwise}; return CURRENT(engine{more});");
        for name in names.split(' ') {
            layer.wrap(&format!("Engine.{name}"), &format!("engine{more}"), &body);
        }
    }
    let north_corner =
        "if (!@Map.IsValidTile(tile)) return -1; return @Tile.GetCornerHeight(tile, @Tile.CORNER_N);";
    layer.define("Tile.GetHeight", "tile", north_corner);
    let highest_sign = "local signs = @SignList(); local highest = 0; \
                        foreach (sign, unused in signs) { if (sign > highest) highest = sign; } return highest;";
    layer.define("Sign.GetMaxSignID", "", highest_sign);

    // Buoys were not waypoints yet.
    layer.assign("Waypoint.WAYPOINT_INVALID", "65535");
    layer.code += "_@WaypointList <- @WaypointList;\nclass @WaypointList extends _@WaypointList { \
                   constructor() { ::_@WaypointList.constructor(@Waypoint.WAYPOINT_RAIL); } }\n";
}

/// An awarded subsidy used to run between two stations, which the game no longer knows.
fn subsidies_before_1_0(layer: &mut Layer) {
    let (is_unknown, is_awarded) = ("!@Subsidy.IsValidSubsidy(id)", "@Subsidy.IsAwarded(id)");
    let no_station = "return @BaseStation.STATION_INVALID;";
    for end in ["Source", "Destination"] {
        let is_town = format!("return @Subsidy.Get{end}Type(id) == @Subsidy.SPT_TOWN;");
        let body = format!("if ({is_unknown} || {is_awarded}) return false; {is_town}");
        layer.define(&format!("Subsidy.{end}IsTown"), "id", &body);
        let index = format!("return @Subsidy.Get{end}Index(id);");
        let body = format!("if ({is_unknown}) {no_station} if ({is_awarded}) {{ {no_station} }}\n{index}");
        layer.define(&format!("Subsidy.Get{end}"), "id", &body);
    }
}

fn before_1_1(layer: &mut Layer) {
    // A stop could not be rebuilt in another direction.
    for method in ["Road.BuildRoadStation", "Road.BuildDriveThroughRoadStation"] {
        let params = "tile, front, vehicle_type, station";
        let is_own_stop = "@Road.IsRoadStationTile(tile) && @Company.IsMine(@Tile.GetOwner(tile))";
        layer.wrap(method, params, &format!("if ({is_own_stop}) return false; return CURRENT({params});"));
    }
    let is_accepted = "return CURRENT(industry, cargo) != @Industry.CAS_NOT_ACCEPTED;";
    layer.wrap("Industry.IsCargoAccepted", "industry, cargo", is_accepted);

    layer.define("List.HasNext", "", "return !this.IsEnd();");
    let of_1_0 = (!layer.is_before(0)).then_some("VehicleList_Depot");
    for list in FIRST_LISTS.split(' ').skip(1).chain(of_1_0) {
        layer.assign(&format!("{list}.HasNext"), "@List.HasNext");
    }
    layer.assign("AbstractList", "@List");
    layer.assign("List.ChangeItem", "@List.SetValue");
    layer.assign("Rail.ERR_NONUNIFORM_STATIONS_DISABLED", "65535");
}

fn before_1_2(layer: &mut Layer) {
    let value = "return @Company.GetQuarterlyCompanyValue(company, @Company.CURRENT_QUARTER);";
    layer.define("Company.GetCompanyValue", "company", value);
    layer.assign("Town.GetLastMonthTransported", "@Town.GetLastMonthSupplied");

    // These constants had `AI` in their names.
    let constants = |class| table().class(class).into_iter().flat_map(|class| &class.constants);
    for flag in constants("GSOrder").filter(|it| it.name.starts_with("OF_")) {
        layer.assign(&format!("Order.AI{}", flag.name), &format!("@Order.{}", flag.name));
    }
    let last = table().constant("GSEvent.ET_TOWN_FOUNDED").unwrap_or_default();
    for event in constants("GSEvent").filter(|it| matches!(it.value, ConstantValue::Int(n) if n <= last)) {
        let since = match event.name {
            "ET_COMPANY_ASK_MERGER" => ApiVersion::release(0),
            "ET_TOWN_FOUNDED" => ApiVersion::release(1),
            _ => ApiVersion::OLDEST,
        };
        if layer.dialect.version >= since {
            layer.assign(&format!("Event.AI_{}", event.name), &format!("@Event.{}", event.name));
        }
    }
}
