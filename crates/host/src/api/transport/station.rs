//! `GSBaseStation`, `GSStation`, `GSWaypoint` and their lists.

use coupler_world::transport::{Command, Facilities, OrderKind, Station};
use coupler_world::{Map, Mode, StationId, StationPart, TileIndex, TownId, World, setting};

use super::map::tile_number;
use super::view::{View, mode, name_argument, view};
use super::ways::has_road_type;
use crate::api::measures::distance;
use crate::bind::prelude::*;

pub(super) const INVALID_ID: i64 = 0xFFFF;

pub(super) fn bind(b: &mut Bindings) {
    bind_stations(b);
    bind_lists(b);
}

/// Whether a script's single type of station is among the facilities.
fn has_type(station: Option<&Station>, wanted: u32) -> bool {
    wanted.is_power_of_two() && station.is_some_and(|station| station.facilities.has_any(wanted as u8))
}

/// The facilities that a tile counts as.
fn facilities_of(part: StationPart) -> u8 {
    match part {
        StationPart::Rail => Facilities::RAIL,
        StationPart::TruckStop => Facilities::TRUCK_STOP,
        StationPart::BusStop => Facilities::BUS_STOP,
        StationPart::Airport => Facilities::AIRPORT,
        StationPart::Dock => Facilities::DOCK,
        StationPart::OilRig => Facilities::AIRPORT | Facilities::DOCK,
        StationPart::Buoy | StationPart::RailWaypoint | StationPart::RoadWaypoint => 0,
    }
}

/// The reach of one type of station other than an airport.
fn catchment_of_type(world: &World, wanted: u8) -> Option<u32> {
    let parts = [StationPart::Rail, StationPart::TruckStop, StationPart::BusStop, StationPart::Dock];
    parts.into_iter().find(|&part| facilities_of(part) == wanted).map(|part| world.catchment_of(part, None))
}

fn bind_stations(b: &mut Bindings) {
    for (method, missing, read) in [
        ("GSBaseStation.GetLocation", -1, (|it| it.xy.into()) as fn(&Station) -> i64),
        ("GSBaseStation.GetConstructionDate", -1, |it| it.built.0.into()),
        ("GSBaseStation.GetOwner", -1, |it| it.owner.to_byte().into()),
    ] {
        b.bind(method, move |cx: &mut Ctx, id: u16| view(cx).station_or_waypoint(id).map_or(missing, read));
    }
    b.bind("GSBaseStation.IsValidBaseStation", |cx: &mut Ctx, id: u16| {
        view(cx).station_or_waypoint(id).is_some()
    });
    b.bind("GSBaseStation.GetName", |cx: &mut Ctx, id: u16| {
        view(cx).station_or_waypoint(id)?;
        cx.world.station_name(StationId(id))
    });
    b.bind("GSBaseStation.SetName", |cx: &mut Ctx, id: u16, name: TextArg| {
        cx.require_company()?;
        view(cx).station_or_waypoint(id).ok_or(Stop::PRECONDITION)?;
        let name = name_argument(cx, &name)?;
        cx.command(coupler_world::Command::Transport(Command::RenameStation { station: StationId(id), name }))
    });

    b.bind("GSStation.IsValidStation", |cx: &mut Ctx, id: u16| view(cx).station(id).is_some());
    b.bind("GSStation.GetOwner", |cx: &mut Ctx, id: u16| {
        view(cx).station(id).map_or(-1, |it| i64::from(it.owner.to_byte()))
    });
    b.bind("GSStation.GetNearestTown", |cx: &mut Ctx, id: u16| {
        view(cx).station(id).map_or(INVALID_ID, |it| it.town.into())
    });
    b.bind("GSStation.HasStationType", |cx: &mut Ctx, id: u16, wanted: u32| {
        has_type(view(cx).station(id), wanted)
    });
    tile_number(b, "GSStation.GetStationID", INVALID_ID, |map, at| map.tile(at).station());
    for (method, measure) in [
        ("GSStation.GetDistanceManhattanToTile", Map::distance_manhattan as fn(&Map, _, _) -> _),
        ("GSStation.GetDistanceSquareToTile", Map::distance_square),
    ] {
        b.bind(method, move |cx: &mut Ctx, id: u16, tile: u32| {
            let view = view(cx);
            view.station(id).map_or(-1, |station| distance(view.world.map(), station.xy.0, tile, measure))
        });
    }
    b.bind("GSStation.IsWithinTownInfluence", |cx: &mut Ctx, id: u16, town: u16| {
        let view = view(cx);
        view.station(id).zip(view.world.economy().towns().get(TownId(town))).is_some_and(|(station, town)| {
            view.world.map().distance_square(station.xy, town.centre) <= town.zone_radius_squared(0)
        })
    });
    b.bind("GSStation.GetCoverageRadius", |cx: &mut Ctx, wanted: u32| {
        if !wanted.is_power_of_two() || wanted == u32::from(Facilities::AIRPORT) {
            return -1;
        }
        // Where all stations reach equally far, so does a type that does not exist.
        let is_uniform = !cx.world.settings().is_on(setting!("station.modified_catchment"));
        let wanted = if is_uniform { facilities_of(StationPart::Rail) } else { wanted as u8 };
        catchment_of_type(cx.world, wanted).map_or(0, i64::from)
    });
    b.bind("GSStation.GetStationCoverageRadius", |cx: &mut Ctx, id: u16| {
        let view = view(cx);
        view.station(id).map_or(-1, |station| {
            let airport = station
                .airport
                .as_ref()
                .map(|it| view.world.catchment_of(StationPart::Airport, Some(view.world.airport_model(it))));
            let others =
                (0..8).filter_map(|bit| catchment_of_type(view.world, station.facilities.0 & 1 << bit));
            others.chain(airport).max().map_or(0, i64::from)
        })
    });
    b.bind("GSStation.HasRoadType", |cx: &mut Ctx, id: u16, road_type: i32| {
        let view = view(cx);
        view.station(id).zip(view.road_type(road_type)).is_some_and(|(station, road_type)| {
            view.world.exert(3 * station.tiles.len());
            station.tiles.iter().any(|&at| has_road_type(view.world.map().tile(at), road_type))
        })
    });
    b.bind("GSStation.IsAirportClosed", |cx: &mut Ctx, id: u16| {
        view(cx)
            .station(id)
            .and_then(|it| it.airport.as_ref())
            .map(|it| it.is_closed)
            .ok_or(Stop::PRECONDITION)
    });

    b.bind("GSWaypoint.IsValidWaypoint", |cx: &mut Ctx, id: u16| view(cx).waypoint(id).is_some());
    b.bind("GSWaypoint.HasWaypointType", |cx: &mut Ctx, id: u16, wanted: u32| {
        has_type(view(cx).waypoint(id), wanted)
    });
    tile_number(b, "GSWaypoint.GetWaypointID", INVALID_ID, |map, at| {
        let tile = map.tile(at);
        tile.station().filter(|_| tile.station_part().is_some_and(|part| facilities_of(part) == 0))
    });
}

/// The stations or waypoints that a vehicle's orders name.
fn stops(view: View, vehicle: u32, pick: fn(OrderKind) -> Option<StationId>) -> Vec<StationId> {
    let orders = view.primary_vehicle(vehicle).into_iter().flat_map(|vehicle| view.world.orders(vehicle));
    orders.filter_map(|order| pick(order.kind)).collect()
}

fn bind_lists(b: &mut Bindings) {
    b.list("GSStationList", |cx: &mut Ctx, wanted: u8| {
        let view = view(cx);
        let stations =
            view.world.transport().stations.iter().filter(|(_, it)| !it.is_waypoint() && view.sees(it.owner));
        stations.filter(|(_, it)| it.facilities.has_any(wanted)).map(|(id, _)| id).collect::<Vec<_>>()
    });
    b.list("GSWaypointList", |cx: &mut Ctx, wanted: u8| {
        let view = view(cx);
        let waypoints = view
            .world
            .transport()
            .stations
            .iter()
            .filter(|(_, it)| it.is_waypoint() && view.may_use(it.owner));
        waypoints.filter(|(_, it)| it.facilities.has_any(wanted)).map(|(id, _)| id).collect::<Vec<_>>()
    });
    b.list("GSStationList_Vehicle", |cx: &mut Ctx, vehicle: u32| {
        stops(view(cx), vehicle, |kind| {
            if let OrderKind::Station { station, .. } = kind { Some(station) } else { None }
        })
    });
    b.list("GSWaypointList_Vehicle", |cx: &mut Ctx, vehicle: u32| {
        stops(
            view(cx),
            vehicle,
            |kind| if let OrderKind::Waypoint(waypoint) = kind { Some(waypoint) } else { None },
        )
    });
    b.list("GSTileList_StationType", |cx: &mut Ctx, id: u16, wanted: u8| {
        let view = view(cx);
        let is_wanted =
            |at| view.world.map().tile(at).station_part().is_some_and(|it| facilities_of(it) & wanted != 0);
        view.station(id)
            .into_iter()
            .flat_map(|it| &it.tiles)
            .inspect(|_| view.world.exert(3))
            .copied()
            .filter(|&at| is_wanted(at))
            .collect::<Vec<_>>()
    });
    b.list("GSTileList_StationCoverage", |cx: &mut Ctx, id: u16| {
        let view = view(cx);
        view.station(id).into_iter().flat_map(|station| view.world.catchment(station)).collect::<Vec<_>>()
    });
    b.list("GSDepotList", |cx: &mut Ctx, transport: i32| -> Vec<TileIndex> {
        let view = view(cx);
        let (map, all) = (view.world.map(), view.world.transport());
        if mode(transport) == Some(Mode::Air) {
            let airports =
                all.stations.values().filter(|it| view.sees(it.owner)).filter_map(|it| it.airport.as_ref());
            return airports.flat_map(|airport| view.world.hangars(airport)).collect();
        }
        let is_wanted = |at| map.tile(at).depot().is_some_and(|(kind, _)| Some(kind) == mode(transport));
        all.depots
            .values()
            .map(|it| it.at)
            .filter(|&at| is_wanted(at) && view.sees(map.tile(at).owner()))
            .collect()
    });
}
