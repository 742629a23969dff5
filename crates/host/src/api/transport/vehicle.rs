//! `GSVehicle` and its lists.

use coupler_world::transport::{OrderKind, Part, Vehicle};
use coupler_world::{EngineId, GroupId, Mode, StationPart, TileIndex, VehicleId, World, newgrfs};

use super::station::INVALID_ID;
use super::view::{View, mode, view};
use crate::api::measures::percent;
use crate::bind::prelude::*;

pub(super) const VT_INVALID: i64 = 0xFF;
const VS_INVALID: i64 = 0xFF;
pub(super) const GROUP_DEFAULT: u16 = 0xFFFE;
/// The capacity after a refit that cannot be done, as by the deity. The game returns its -1 as unsigned.
const NO_REFIT: i64 = u32::MAX as i64;

type Read = fn(&World, &Vehicle) -> i64;
type Ask = fn(&World, &Vehicle) -> newgrfs::Answer<i64>;

fn age(world: &World, part: &Part) -> i64 {
    i64::from(world.clock().calendar.date().0) - i64::from(part.built.0)
}

/// What wagons without an engine have too, with the answer for an invalid ID.
const OF_ANY: [(&str, i64, Read); 9] = [
    ("GetOwner", -1, |_, it| it.owner.to_byte().into()),
    ("GetNumWagons", -1, |_, it| it.units().count() as i64),
    ("GetLocation", -1, |_, it| it.tile.into()),
    ("GetEngineType", INVALID_ID, |_, it| it.first.engine.into()),
    ("GetAge", -1, |world, it| age(world, &it.first)),
    ("GetState", VS_INVALID, |_, it| it.state as i64),
    ("GetCurrentValue", -1, |_, it| it.first.value),
    ("GetVehicleType", VT_INVALID, |_, it| it.mode as i64),
    ("GetRoadType", -1, |world, it| {
        let entry = world.catalogue(it.first.engine).filter(|_| it.mode == Mode::Road);
        entry.and_then(|entry| world.engine_way(entry.model)).map_or(-1, i64::from)
    }),
];

const OF_PRIMARY: [(&str, i64, Read); 8] = [
    ("GetUnitNumber", -1, |_, it| it.number.into()),
    ("GetMaxAge", -1, |_, it| it.max_age.into()),
    ("GetAgeLeft", -1, |world, it| i64::from(it.max_age) - age(world, &it.first)),
    ("GetCurrentSpeed", -1, |_, it| it.speed.into()),
    ("GetProfitThisYear", -1, |_, it| it.profit_this_year),
    ("GetProfitLastYear", -1, |_, it| it.profit_last_year),
    ("GetGroupID", INVALID_ID, |_, it| it.group.map_or(GROUP_DEFAULT, |group| group.0).into()),
    ("GetReliability", -1, |_, it| percent(it.reliability, 16)),
];

/// What a NewGRF's callbacks can decide, each with whether it needs an engine.
const ASKED: [(&str, i64, bool, Ask); 3] =
    [
        ("GetRunningCost", -1, true, World::running_cost),
        ("GetMaximumOrderDistance", 0, true, |world, it| Ok(i64::from(world.vehicle_range(it)?).pow(2))),
        ("GetLength", -1, false, |world, it| {
            if is_on_land(it) { world.vehicle_length(it).map(i64::from) } else { Ok(-1) }
        }),
    ];

fn is_on_land(vehicle: &Vehicle) -> bool {
    matches!(vehicle.mode, Mode::Rail | Mode::Road)
}

/// A negative position means the first.
fn unit(view: View<'_>, id: u32, position: i64) -> Option<&Part> {
    view.vehicle(id)?.units().nth(usize::try_from(position).unwrap_or(0))
}

fn cargo_sum(view: View, id: u32, cargo: u8, read: fn(&Part) -> i64) -> i64 {
    let Some((vehicle, cargo)) = view.vehicle(id).zip(view.cargo(cargo)) else { return -1 };
    vehicle.parts().filter(|part| part.cargo == cargo).map(read).sum()
}

fn select(view: View, test: impl Fn(&Vehicle) -> bool) -> Vec<VehicleId> {
    view.vehicles().filter(|(_, vehicle)| test(vehicle)).map(|(id, _)| id).collect()
}

fn with_order(view: View, test: impl Fn(&Vehicle, OrderKind) -> bool) -> Vec<VehicleId> {
    select(view, |vehicle| {
        view.world.orders(vehicle).inspect(|_| view.world.exert(2)).any(|order| test(vehicle, order.kind))
    })
}

fn sharing_orders(view: View, id: u32) -> Vec<VehicleId> {
    match view.primary_vehicle(id).map(|vehicle| vehicle.orders) {
        Some(None) => vec![VehicleId(id)],
        Some(orders) => select(view, |other| other.orders == orders),
        None => Vec::new(),
    }
}

pub(super) fn bind(b: &mut Bindings) {
    for (method, missing, read) in OF_ANY {
        b.bind(&format!("GSVehicle.{method}"), move |cx: &mut Ctx, id: u32| {
            let view = view(cx);
            view.vehicle(id).map_or(missing, |vehicle| read(view.world, vehicle))
        });
    }
    for (method, missing, read) in OF_PRIMARY {
        b.bind(&format!("GSVehicle.{method}"), move |cx: &mut Ctx, id: u32| {
            let view = view(cx);
            view.primary_vehicle(id).map_or(missing, |vehicle| read(view.world, vehicle))
        });
    }
    for (method, missing, needs_engine, ask) in ASKED {
        b.bind(&format!("GSVehicle.{method}"), move |cx: &mut Ctx, id: u32| {
            let view = view(cx);
            let vehicle = view.vehicle(id).filter(|vehicle| vehicle.is_primary || !needs_engine);
            let answer = vehicle.map_or(Ok(missing), |vehicle| ask(view.world, vehicle));
            cx.answered(answer)
        });
    }
    for (method, test) in [
        ("GSVehicle.IsValidVehicle", (|_| true) as fn(&Vehicle) -> bool),
        ("GSVehicle.IsPrimaryVehicle", |it| it.is_primary),
        ("GSVehicle.HasSharedOrders", |it| it.shares_orders),
        ("GSVehicle.IsInDepot", |it| it.is_in_depot),
        ("GSVehicle.IsStoppedInDepot", |it| it.is_stopped_in_depot),
        ("GSVehicle.IsArticulated", |it| is_on_land(it) && it.rest.first().is_some_and(Part::is_articulated)),
    ] {
        b.bind(method, move |cx: &mut Ctx, id: u32| view(cx).vehicle(id).is_some_and(test));
    }
    b.bind("GSVehicle.GetName", |cx: &mut Ctx, id: u32| {
        view(cx).primary_vehicle(id)?;
        cx.world.vehicle_name(VehicleId(id))
    });
    b.bind("GSVehicle.GetWagonEngineType", |cx: &mut Ctx, id: u32, position: i64| {
        unit(view(cx), id, position).map_or(INVALID_ID, |unit| unit.engine.into())
    });
    b.bind("GSVehicle.GetWagonAge", |cx: &mut Ctx, id: u32, position: i64| {
        let view = view(cx);
        unit(view, id, position).map_or(-1, |unit| age(view.world, unit))
    });
    b.bind("GSVehicle.GetCapacity", |cx: &mut Ctx, id: u32, cargo: u8| {
        cargo_sum(view(cx), id, cargo, |it| it.capacity.into())
    });
    b.bind("GSVehicle.GetCargoLoad", |cx: &mut Ctx, id: u32, cargo: u8| {
        cargo_sum(view(cx), id, cargo, |it| it.load.into())
    });
    b.bind("GSVehicle.GetRefitCapacity", |cx: &mut Ctx, id: u32, cargo: u8| {
        let view = view(cx);
        let Some((vehicle, cargo)) = view.vehicle(id).zip(view.cargo(cargo)) else { return Ok(-1) };
        let capacity = view.company().map_or(Ok(None), |_| view.world.refit_capacity(vehicle, cargo));
        cx.answered(capacity.map(|it| it.map_or(NO_REFIT, i64::from)))
    });
    b.bind("GSVehicle.GetBuildWithRefitCapacity", |cx: &mut Ctx, depot: u32, engine: u16, cargo: u8| {
        let (view, engine) = (view(cx), EngineId(engine));
        let is_on_sale = view.is_valid() && view.world.is_buildable(engine, view.company());
        let Some(cargo) = view.cargo(cargo).filter(|_| is_on_sale) else { return Ok(-1) };
        let capacity = |company| view.world.new_vehicle_capacity(company, TileIndex(depot), engine, cargo);
        let capacity = view.company().map_or(Ok(None), capacity);
        cx.answered(capacity.map(|it| it.map_or(NO_REFIT, i64::from)))
    });
    bind_lists(b);
}

fn calling_at(view: View, id: u16) -> Vec<VehicleId> {
    with_order(
        view,
        |_, kind| matches!(kind, OrderKind::Station { station, .. } | OrderKind::Waypoint(station) if station.0 == id),
    )
}

fn bind_lists(b: &mut Bindings) {
    b.filtered_list("GSVehicleList", |cx: &mut Ctx| select(view(cx), |_| true));
    b.list("GSVehicleList_SharedOrders", |cx: &mut Ctx, id: u32| sharing_orders(view(cx), id));
    b.list("GSVehicleList_Station", |cx: &mut Ctx, id: u16| {
        let view = view(cx);
        view.station_or_waypoint(id).map_or_else(Vec::new, |_| calling_at(view, id))
    });
    b.list("GSVehicleList_Waypoint", |cx: &mut Ctx, id: u16| {
        let view = view(cx);
        view.waypoint(id).map_or_else(Vec::new, |_| calling_at(view, id))
    });
    b.list("GSVehicleList_Depot", |cx: &mut Ctx, tile: u32| {
        let view = view(cx);
        let tile = view.world.map().tile(TileIndex(tile));
        let hangar = tile
            .station()
            .filter(|_| tile.station_part() == Some(StationPart::Airport))
            .map(|it| (Mode::Air, it.0));
        let Some((mode, depot)) = tile.depot().map(|(mode, depot)| (mode, depot.0)).or(hangar) else {
            return Vec::new();
        };
        with_order(view, |it, kind| {
            it.mode == mode && matches!(kind, OrderKind::Depot { target, .. } if target == Some(depot))
        })
    });
    b.list("GSVehicleList_Group", |cx: &mut Ctx, group: u16| -> Answer<_> {
        cx.require_company()?;
        Ok(select(view(cx), |it| it.is_primary && it.group == Some(GroupId(group))))
    });
    b.list("GSVehicleList_DefaultGroup", |cx: &mut Ctx, kind: i32| -> Answer<_> {
        cx.require_company()?;
        Ok(select(view(cx), |it| it.is_primary && it.group.is_none() && Some(it.mode) == mode(kind)))
    });
}
