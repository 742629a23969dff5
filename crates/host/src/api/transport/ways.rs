//! `GSRoad`, `GSRail` and `GSMarine`, as far as they only read.

use coupler_world::economy::CargoClass;
use coupler_world::transport::{WAY_TYPES, WayType};
use coupler_world::{
    CargoId, Map, Mode, Price, RoadLayer, Side, StationPart, Tile, TileIndex, TileKind, WaterKind, price,
};

use super::map::{listed_price, tile_number, tile_test, valid};
use super::view::view;
use crate::bind::prelude::*;

pub(super) const RAILTYPE_INVALID: i64 = 0xFF;
const RAILTRACK_INVALID: i64 = 0xFF;
const SIGNALTYPE_NONE: u8 = 0xFF;
const SIGNALTYPE_TWOWAY: u8 = 8;

pub(super) fn bind(b: &mut Bindings) {
    bind_road_tiles(b);
    bind_road_types(b);
    bind_rail_tiles(b);
    bind_rail_types(b);
    bind_water(b);
}

pub(super) fn has_road_type(tile: Tile, road_type: u8) -> bool {
    RoadLayer::ALL.into_iter().any(|layer| tile.road_type(layer) == Some(road_type))
}

/// A figure of a type that the script may build. The deity's undefined rail types have zeros.
fn figure(cx: &mut Ctx, mode: Mode, number: i32, read: fn(&WayType) -> i64) -> Option<i64> {
    let view = view(cx);
    Some(view.world.way_type(mode, view.way_type(mode, number)?).map_or(0, read))
}

/// Binds what `GSRail` and `GSRoad` have in common.
fn bind_types(b: &mut Bindings, class: &str, mode: Mode) {
    b.bind(&format!("{class}.GetName"), move |cx: &mut Ctx, number: i32| {
        let view = view(cx);
        let way = view.world.way_type(mode, view.way_type(mode, number)?);
        Some(way.map_or("(undefined string)", |way| &way.name).to_owned())
    });
    b.bind(&format!("{class}.GetMaxSpeed"), move |cx: &mut Ctx, number: i32| {
        figure(cx, mode, number, |way| way.speed.into()).unwrap_or(-1)
    });
    b.bind(&format!("{class}.GetMaintenanceCostFactor"), move |cx: &mut Ctx, number: i32| {
        figure(cx, mode, number, |way| way.upkeep).unwrap_or(0)
    });
}

/// A number that no type has counts as a road.
fn layer_of(world: &coupler_world::World, road_type: i32) -> RoadLayer {
    let way = u8::try_from(road_type).ok().and_then(|number| world.way_type(Mode::Road, number));
    way.map_or(RoadLayer::Road, WayType::layer)
}

/// The road type that the script has chosen, if it is still available to it.
fn current_road_type(cx: &mut Ctx) -> Option<u8> {
    let chosen = cx.script.road_type.map_or(-1, i32::from);
    view(cx).road_type(chosen)
}

/// A tile that passes `test` and has the script's road type.
fn own_road_tile(cx: &mut Ctx, tile: u32, test: fn(Tile) -> bool) -> Option<TileIndex> {
    let at = valid(cx.world.map(), tile)?;
    let (road_type, tile) = (current_road_type(cx)?, cx.world.map().tile(at));
    (test(tile) && has_road_type(tile, road_type)).then_some(at)
}

/// The side of a valid tile on which another valid one lies.
fn side_of(map: &Map, tile: u32, neighbour: u32) -> Option<Side> {
    map.side_towards(valid(map, tile)?, valid(map, neighbour)?)
}

fn is_depot(tile: Tile, wanted: Mode) -> bool {
    tile.depot().is_some_and(|(mode, _)| mode == wanted)
}

fn bind_road_tiles(b: &mut Bindings) {
    let is_road_depot: fn(Tile) -> bool = |tile| is_depot(tile, Mode::Road);
    for (test_method, tile_method, test, is_behind) in [
        ("GSRoad.IsRoadDepotTile", "GSRoad.GetRoadDepotFrontTile", is_road_depot, false),
        ("GSRoad.IsRoadStationTile", "GSRoad.GetRoadStationFrontTile", Tile::is_road_stop, false),
        (
            "GSRoad.IsDriveThroughRoadStationTile",
            "GSRoad.GetDriveThroughBackTile",
            Tile::is_drive_through,
            true,
        ),
    ] {
        b.bind(test_method, move |cx: &mut Ctx, tile: u32| own_road_tile(cx, tile, test).is_some());
        b.bind(tile_method, move |cx: &mut Ctx, tile: u32| {
            let at = own_road_tile(cx, tile, test);
            let (map, front) = (cx.world.map(), cx.world.map().tile(TileIndex(tile)).facing());
            // OpenTTD 15 takes the northern end of every drive-through stop for its front.
            let is_turned =
                cx.follows_15() && front == Side::SouthEast && map.tile(TileIndex(tile)).is_drive_through();
            at.and_then(|at| map.neighbour(at, if is_behind != is_turned { front.opposite() } else { front }))
                .map_or(-1, i64::from)
        });
    }
    b.bind("GSRoad.IsRoadTile", move |cx: &mut Ctx, tile: u32| {
        let here = cx.world.map().tile(TileIndex(tile));
        (here.kind() == TileKind::Road && here.depot().is_none())
            || own_road_tile(cx, tile, Tile::is_drive_through).is_some()
    });
    b.bind("GSRoad.HasRoadType", |cx: &mut Ctx, tile: u32, road_type: i32| {
        let Some(tile) = valid(cx.world.map(), tile).map(|at| cx.world.map().tile(at)) else { return false };
        // OpenTTD 14 reads the road type of any station tile, and finds 0 or the number of its NewGRF design.
        let is_misread = tile.kind() == TileKind::Station
            && !tile.is_road_stop()
            && [0, i32::from(tile.station_design() & 0x3F)].contains(&road_type);
        let is_misread = is_misread && !cx.follows_15();
        view(cx).road_type(road_type).is_some_and(|road_type| is_misread || has_road_type(tile, road_type))
    });
    b.bind("GSRoad.GetNeighbourRoadCount", |cx: &mut Ctx, tile: u32| {
        let Some(at) = valid(cx.world.map(), tile) else { return -1 };
        let (Some(road_type), map) = (current_road_type(cx), cx.world.map()) else { return -1 };
        let can_join = |side: Side| {
            let next = map.neighbour(at, side).map_or(Tile::VOID, |next| map.tile(next));
            let is_in_line = next.is_drive_through() && [side, side.opposite()].contains(&next.facing());
            has_road_type(next, road_type) && (next.is_plain_road() || next.is_level_crossing() || is_in_line)
        };
        Side::ALL.into_iter().filter(|&side| can_join(side)).count() as i64
    });
    b.bind("GSRoad.AreRoadTilesConnected", |cx: &mut Ctx, from: u32, to: u32| {
        let Some((from, to)) = valid(cx.world.map(), from).zip(valid(cx.world.map(), to)) else {
            return false;
        };
        let Some(layer) = current_road_type(cx).map(|it| layer_of(cx.world, it.into())) else {
            return false;
        };
        let map = cx.world.map();
        let reaches = |at, side: Side| map.tile(at).road_bits(layer) & side.road_bit() != 0;
        let side = map.side_towards(from, to);
        side.is_some_and(|side| {
            reaches(from, side) && reaches(to, side.opposite()) && map.tile(to).allows_driving(side)
        })
    });
}

fn bind_road_types(b: &mut Bindings) {
    bind_types(b, "GSRoad", Mode::Road);
    b.bind("GSRoad.IsRoadTypeAvailable", |cx: &mut Ctx, road_type: i32| {
        view(cx).road_type(road_type).is_some()
    });
    b.bind("GSRoad.GetCurrentRoadType", |cx: &mut Ctx| cx.script.road_type.map_or(63, i64::from));
    b.bind("GSRoad.SetCurrentRoadType", |cx: &mut Ctx, road_type: i32| {
        cx.script.road_type = view(cx).road_type(road_type).or(cx.script.road_type);
    });
    b.bind("GSRoad.GetRoadTramType", |cx: &mut Ctx, road_type: i32| 1 << layer_of(cx.world, road_type) as u8);
    for method in ["GSRoad.RoadVehCanRunOnRoad", "GSRoad.RoadVehHasPowerOnRoad"] {
        b.bind(method, |cx: &mut Ctx, vehicle: i32, road: i32| {
            let view = view(cx);
            let types = view.road_type(vehicle).zip(view.road_type(road));
            types.is_some_and(|(vehicle, road)| view.world.is_powered_on(Mode::Road, vehicle, road))
        });
    }
    b.bind("GSRoad.GetRoadVehicleTypeForCargo", |cx: &mut Ctx, cargo: u8| {
        let cargo = cx.world.base_data().cargo(CargoId(cargo));
        i64::from(!cargo.is_some_and(|cargo| cargo.is(CargoClass::Passengers)))
    });
    b.bind("GSRoad.GetBuildCost", |cx: &mut Ctx, road_type: i32, what: i32| {
        const FITTINGS: [Price; 3] =
            [price!("build_depot_road"), price!("build_station_bus"), price!("build_station_truck")];
        match (figure(cx, Mode::Road, road_type, |way| way.price), what) {
            (None, _) => -1,
            (Some(factor), 0) => (cx.world.price(price!("build_road")) * factor) >> 3,
            _ => listed_price(cx.world, &FITTINGS, what.wrapping_sub(1)),
        }
    });
    b.list("GSRoadTypeList", |cx: &mut Ctx, layers: i32| {
        let view = view(cx);
        let wanted = (0..WAY_TYPES as i32).filter(|&it| layers >> layer_of(view.world, it) as u8 & 1 != 0);
        wanted.filter_map(|it| view.road_type(it)).collect::<Vec<_>>()
    });
}

fn bind_rail_tiles(b: &mut Bindings) {
    let is_rail = |tile: Tile| {
        tile.tracks() != 0
            && !tile.is_blocked_platform()
            && tile.depot().is_none()
            && tile.span_mode().is_none()
    };
    let is_platform = |tile: Tile| tile.station_part() == Some(StationPart::Rail);
    tile_test(b, "GSRail.IsRailTile", is_rail);
    tile_test(b, "GSRail.IsLevelCrossingTile", Tile::is_level_crossing);
    tile_test(b, "GSRail.IsRailDepotTile", |tile| is_depot(tile, Mode::Rail));
    tile_test(b, "GSRail.IsRailStationTile", is_platform);
    tile_test(b, "GSRail.IsRailWaypointTile", |tile| tile.station_part() == Some(StationPart::RailWaypoint));
    b.bind("GSRail.AreTilesConnected", move |cx: &mut Ctx, from: u32, tile: u32, to: u32| {
        let (map, here) = (cx.world.map(), cx.world.map().tile(TileIndex(tile)));
        let ends = side_of(map, tile, from).zip(side_of(map, tile, to));
        is_rail(here) && ends.is_some_and(|(a, b)| a != b && here.tracks() & a.tracks() & b.tracks() != 0)
    });
    b.bind("GSRail.GetSignalType", |cx: &mut Ctx, tile: u32, front: u32| {
        let map = cx.world.map();
        let signal = side_of(map, tile, front).and_then(|side| map.tile(TileIndex(tile)).signal_facing(side));
        signal.map_or(SIGNALTYPE_NONE, |(kind, is_two_way)| {
            kind | if is_two_way { SIGNALTYPE_TWOWAY } else { 0 }
        })
    });
    tile_number(b, "GSRail.GetRailType", RAILTYPE_INVALID, |map, at| {
        map.tile(at).rail_type().filter(|_| !map.tile(at).is_blocked_platform())
    });
    tile_number(b, "GSRail.GetRailTracks", RAILTRACK_INVALID, move |map, at| {
        is_rail(map.tile(at)).then(|| map.tile(at).tracks())
    });
    tile_number(b, "GSRail.GetRailStationDirection", RAILTRACK_INVALID, move |map, at| {
        is_platform(map.tile(at)).then(|| map.tile(at).tracks())
    });
    tile_number(b, "GSRail.GetRailDepotFrontTile", -1, |map, at| {
        map.neighbour(at, map.tile(at).facing()).filter(|_| is_depot(map.tile(at), Mode::Rail))
    });
}

fn bind_rail_types(b: &mut Bindings) {
    bind_types(b, "GSRail", Mode::Rail);
    b.bind("GSRail.IsRailTypeAvailable", |cx: &mut Ctx, rail_type: i32| {
        view(cx).rail_type(rail_type).is_some()
    });
    b.bind("GSRail.GetCurrentRailType", |cx: &mut Ctx| {
        cx.script.rail_type.map_or(RAILTYPE_INVALID, i64::from)
    });
    b.bind("GSRail.SetCurrentRailType", |cx: &mut Ctx, rail_type: i32| {
        cx.script.rail_type = view(cx).rail_type(rail_type).or(cx.script.rail_type);
    });
    for (method, needs_power) in [("GSRail.TrainCanRunOnRail", false), ("GSRail.TrainHasPowerOnRail", true)] {
        b.bind(method, move |cx: &mut Ctx, train: i32, track: i32| {
            let view = view(cx);
            view.rail_type(train).zip(view.rail_type(track)).is_some_and(|(train, track)| match needs_power {
                true => view.world.is_powered_on(Mode::Rail, train, track),
                false => view.world.runs_on(train, track),
            })
        });
    }
    b.bind("GSRail.GetBuildCost", |cx: &mut Ctx, rail_type: i32, what: i32| {
        let (factor, world) = (figure(cx, Mode::Rail, rail_type, |way| way.price), &*cx.world);
        factor.map_or(-1, |factor| match what {
            0 => (world.price(price!("build_rail")) * factor) >> 3,
            1 => world.price(price!("build_signals")),
            2 => world.price(price!("build_depot_train")),
            3 => world.price(price!("build_station_rail")) + world.price(price!("build_station_rail_length")),
            4 => world.price(price!("build_waypoint_rail")),
            _ => -1,
        })
    });
    b.list("GSRailTypeList", |cx: &mut Ctx| {
        let view = view(cx);
        (0..WAY_TYPES as i32).filter_map(|rail_type| view.rail_type(rail_type)).collect::<Vec<_>>()
    });
}

fn bind_water(b: &mut Bindings) {
    const PRICES: [Price; 5] = [
        price!("build_station_dock"),
        price!("build_depot_ship"),
        price!("build_waypoint_buoy"),
        price!("build_lock"),
        price!("build_canal"),
    ];
    tile_test(b, "GSMarine.IsWaterDepotTile", |tile| is_depot(tile, Mode::Water));
    tile_test(b, "GSMarine.IsDockTile", |tile| tile.station_part() == Some(StationPart::Dock));
    tile_test(b, "GSMarine.IsBuoyTile", |tile| tile.station_part() == Some(StationPart::Buoy));
    tile_test(b, "GSMarine.IsLockTile", |tile| tile.water_kind() == Some(WaterKind::Lock));
    b.bind("GSMarine.AreWaterTilesConnected", |cx: &mut Ctx, from: u32, to: u32| {
        let map = cx.world.map();
        let reaches = |at: TileIndex, side: Side| {
            let is_onto_aqueduct = map.tile(at).is_bridge_head() && map.tile(at).facing() == side;
            map.waterways(at) & side.tracks() != 0 && !is_onto_aqueduct
        };
        side_of(map, from, to)
            .is_some_and(|side| reaches(TileIndex(from), side) && reaches(TileIndex(to), side.opposite()))
    });
    b.bind("GSMarine.GetBuildCost", |cx: &mut Ctx, what: i32| listed_price(cx.world, &PRICES, what));
}
