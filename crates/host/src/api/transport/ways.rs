//! `GSRoad`, `GSRail` and `GSMarine`, as far as they only read.

use coupler_world::economy::CargoClass;
use coupler_world::transport::{RAIL_PRICES, RAIL_UPKEEP, ROAD_PRICES, ROAD_UPKEEP, is_powered_on, runs_on};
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
const ROAD_NAMES: [&str; 2] = ["Road", "Tramway"];
const RAIL_NAMES: [&str; 4] = [
    "Railway construction",
    "Electrified railway construction",
    "Monorail construction",
    "Maglev construction",
];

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
        // OpenTTD 14 reads the road type of any station tile, and finds 0 where there is no road.
        let is_misread = tile.kind() == TileKind::Station && !tile.is_road_stop() && road_type == 0;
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
        let Some(layer) = current_road_type(cx).map(|it| RoadLayer::ALL[usize::from(it)]) else {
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
    fn of_type<T>(cx: &mut Ctx, road_type: i32, table: [T; 2]) -> Option<T> {
        table.into_iter().nth(view(cx).road_type(road_type)?.into())
    }
    b.bind("GSRoad.IsRoadTypeAvailable", |cx: &mut Ctx, road_type: i32| {
        view(cx).road_type(road_type).is_some()
    });
    b.bind("GSRoad.GetCurrentRoadType", |cx: &mut Ctx| cx.script.road_type.map_or(63, i64::from));
    b.bind("GSRoad.SetCurrentRoadType", |cx: &mut Ctx, road_type: i32| {
        cx.script.road_type = view(cx).road_type(road_type).or(cx.script.road_type);
    });
    b.bind("GSRoad.GetName", |cx: &mut Ctx, road_type: i32| of_type(cx, road_type, ROAD_NAMES));
    b.bind("GSRoad.GetMaxSpeed", |cx: &mut Ctx, road_type: i32| of_type(cx, road_type, [0, 0]).unwrap_or(-1));
    b.bind("GSRoad.GetMaintenanceCostFactor", |cx: &mut Ctx, it: i32| {
        of_type(cx, it, ROAD_UPKEEP).unwrap_or(0)
    });
    b.bind("GSRoad.GetRoadTramType", |_: &mut Ctx, road_type: i32| if road_type == 1 { 2 } else { 1 });
    for method in ["GSRoad.RoadVehCanRunOnRoad", "GSRoad.RoadVehHasPowerOnRoad"] {
        b.bind(method, |cx: &mut Ctx, vehicle: i32, road: i32| {
            view(cx).road_type(vehicle).is_some() && vehicle == road
        });
    }
    b.bind("GSRoad.GetRoadVehicleTypeForCargo", |cx: &mut Ctx, cargo: u8| {
        let cargo = cx.world.base_data().cargo(CargoId(cargo));
        i64::from(!cargo.is_some_and(|cargo| cargo.classes.contains(&CargoClass::Passengers)))
    });
    b.bind("GSRoad.GetBuildCost", |cx: &mut Ctx, road_type: i32, what: i32| {
        const FITTINGS: [Price; 3] =
            [price!("build_depot_road"), price!("build_station_bus"), price!("build_station_truck")];
        match (of_type(cx, road_type, ROAD_PRICES), what) {
            (None, _) => -1,
            (Some(factor), 0) => (cx.world.price(price!("build_road")) * factor) >> 3,
            _ => listed_price(cx.world, &FITTINGS, what.wrapping_sub(1)),
        }
    });
    b.list("GSRoadTypeList", |cx: &mut Ctx, layers: i32| {
        let view = view(cx);
        (0..2).filter(|it| layers >> it & 1 != 0).filter_map(|it| view.road_type(it)).collect::<Vec<_>>()
    });
}

fn bind_rail_tiles(b: &mut Bindings) {
    let is_rail = |tile: Tile| tile.tracks() != 0 && tile.depot().is_none() && tile.span_mode().is_none();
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
    tile_number(b, "GSRail.GetRailType", RAILTYPE_INVALID, |map, at| map.tile(at).rail_type());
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
    /// The game's undefined rail types have zeros for their figures.
    fn figure(cx: &mut Ctx, rail_type: i32, table: [i64; 4]) -> Option<i64> {
        Some(table.get(usize::from(view(cx).rail_type(rail_type)?)).copied().unwrap_or(0))
    }
    b.bind("GSRail.IsRailTypeAvailable", |cx: &mut Ctx, rail_type: i32| {
        view(cx).rail_type(rail_type).is_some()
    });
    b.bind("GSRail.GetCurrentRailType", |cx: &mut Ctx| {
        cx.script.rail_type.map_or(RAILTYPE_INVALID, i64::from)
    });
    b.bind("GSRail.SetCurrentRailType", |cx: &mut Ctx, rail_type: i32| {
        cx.script.rail_type = view(cx).rail_type(rail_type).or(cx.script.rail_type);
    });
    b.bind("GSRail.GetName", |cx: &mut Ctx, rail_type: i32| {
        // The deity also has the types that no NewGRF has defined.
        view(cx)
            .rail_type(rail_type)
            .map(|it| RAIL_NAMES.get(usize::from(it)).copied().unwrap_or("(undefined string)"))
    });
    b.bind("GSRail.GetMaxSpeed", |cx: &mut Ctx, rail_type: i32| figure(cx, rail_type, [0; 4]).unwrap_or(-1));
    b.bind("GSRail.GetMaintenanceCostFactor", |cx: &mut Ctx, it: i32| {
        figure(cx, it, RAIL_UPKEEP).unwrap_or(0)
    });
    for (method, rule) in [
        ("GSRail.TrainCanRunOnRail", runs_on as fn(u8, u8) -> bool),
        ("GSRail.TrainHasPowerOnRail", is_powered_on),
    ] {
        b.bind(method, move |cx: &mut Ctx, train: i32, track: i32| {
            let view = view(cx);
            view.rail_type(train)
                .zip(view.rail_type(track))
                .is_some_and(|(train, track)| train < 4 && rule(train, track))
        });
    }
    b.bind("GSRail.GetBuildCost", |cx: &mut Ctx, rail_type: i32, what: i32| {
        let (factor, world) = (figure(cx, rail_type, RAIL_PRICES), &*cx.world);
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
        (0..64).filter_map(|rail_type| view.rail_type(rail_type)).collect::<Vec<_>>()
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
