//! `GSOrder`, as far as it only reads.

use coupler_world::transport::{Condition, Order, OrderKind, Vehicle};
use coupler_world::{Map, Mode, TileIndex, World};

use super::view::{View, mode, view};
use crate::api::measures::distance;
use crate::bind::prelude::*;

const ORDER_CURRENT: i32 = 0xFF;
const OF_INVALID: i64 = 0xFFFF;
const OF_SERVICE_IF_NEEDED: i64 = 0x04;
const OF_STOP_IN_DEPOT: i64 = 0x08;
const OF_GOTO_NEAREST_DEPOT: i64 = 0x100;
const OC_MAX_SPEED: u8 = 2;
const OC_REQUIRES_SERVICE: u8 = 4;
const OC_UNCONDITIONALLY: u8 = 5;
const OC_LAST: u8 = 7;
/// `CF_IS_TRUE` and `CF_IS_FALSE`. The comparisons before them take a number.
const YES_OR_NO: std::ops::RangeInclusive<i32> = 6..=7;
const NO_REFIT: i64 = 0xFE;

/// A trip to a depot that is in no list, such as one for servicing.
fn is_on_detour(vehicle: &Vehicle) -> bool {
    matches!(vehicle.current_order.kind, OrderKind::Depot { is_listed: false, .. })
}

fn resolve_position(world: &World, vehicle: &Vehicle, position: i32) -> Option<usize> {
    let position = match position {
        ORDER_CURRENT => world.current_order_position(vehicle),
        _ => usize::try_from(position).ok()?,
    };
    (position < world.orders(vehicle).count()).then_some(position)
}

fn find(view: View<'_>, id: u32, position: i32) -> Option<(&Vehicle, &Order)> {
    let vehicle = view.primary_vehicle(id)?;
    if position == ORDER_CURRENT && is_on_detour(vehicle) {
        return Some((vehicle, &vehicle.current_order));
    }
    Some((vehicle, view.world.orders(vehicle).nth(resolve_position(view.world, vehicle, position)?)?))
}

fn flags(order: &Order) -> Option<i64> {
    let when = |is_set: bool, flag: i64| if is_set { flag } else { 0 };
    let own = match order.kind {
        OrderKind::Conditional(_) | OrderKind::Void => return None,
        OrderKind::Station { load, unload, .. } => i64::from(load) << 5 | i64::from(unload) << 2,
        OrderKind::Depot { target, if_needed, halts, .. } => {
            when(if_needed, OF_SERVICE_IF_NEEDED)
                | when(halts, OF_STOP_IN_DEPOT)
                | when(target.is_none(), OF_GOTO_NEAREST_DEPOT)
        }
        _ => 0,
    };
    Some(own | i64::from(order.non_stop))
}

fn are_flags_valid(world: &World, at: TileIndex, flags: i64) -> bool {
    const NON_STOP: i64 = 0x03;
    const UNLOADING: i64 = 0x1C;
    const NO_UNLOAD: i64 = 0x10;
    const FULL_LOAD: i64 = 0x60;
    const NO_LOAD: i64 = 0x80;
    let (tile, flags) = (world.map().tile(at), flags & !NON_STOP);
    if flags & OF_GOTO_NEAREST_DEPOT != 0 || tile.depot().is_some() || world.is_hangar(at) {
        return matches!(flags & !OF_GOTO_NEAREST_DEPOT, 0 | OF_SERVICE_IF_NEEDED | OF_STOP_IN_DEPOT);
    }
    match tile.station().and_then(|id| world.transport().stations.get(id)) {
        None => false,
        Some(station) if station.is_waypoint() => flags == 0,
        Some(_) => {
            let contradicts_itself = flags & NO_LOAD != 0 && flags & (NO_UNLOAD | FULL_LOAD) != 0;
            flags & !(UNLOADING | FULL_LOAD | NO_LOAD) == 0
                && (flags & UNLOADING).count_ones() <= 1
                && !contradicts_itself
        }
    }
}

/// Flights are measured from the northern tile of a station's airport.
fn runway(world: &World, tile: u32) -> u32 {
    let station =
        world.map().tile(TileIndex(tile)).station().and_then(|id| world.transport().stations.get(id));
    station.and_then(|station| station.airport.as_ref()).map_or(tile, |airport| airport.area.north.0)
}

type Read = fn(&World, &Vehicle, &Order) -> Option<i64>;

const FIGURES: [(&str, i64, Read); 4] = [
    ("GetOrderDestination", -1, |world, vehicle, order| {
        Some(world.order_destination(vehicle.mode, order)?.into())
    }),
    ("GetOrderFlags", OF_INVALID, |_, _, order| flags(order)),
    ("GetOrderRefit", NO_REFIT, |_, _, order| match order.kind {
        OrderKind::Station { .. } | OrderKind::Depot { .. } => order.refit.map(i64::from),
        _ => None,
    }),
    ("GetStopLocation", -1, |_, vehicle, order| match order.kind {
        OrderKind::Station { stop_at, .. } if vehicle.mode == Mode::Rail => Some(stop_at.into()),
        _ => None,
    }),
];

pub(super) fn bind(b: &mut Bindings) {
    for (method, missing, read) in FIGURES {
        b.bind(&format!("GSOrder.{method}"), move |cx: &mut Ctx, id: u32, position: i32| {
            let view = view(cx);
            find(view, id, position)
                .and_then(|(vehicle, order)| read(view.world, vehicle, order))
                .unwrap_or(missing)
        });
    }
    // The second column says whether the game answers for `ORDER_CURRENT`.
    for (method, takes_current, test) in [
        (
            "GSOrder.IsGotoStationOrder",
            true,
            (|it| matches!(it.kind, OrderKind::Station { .. })) as fn(&Order) -> bool,
        ),
        ("GSOrder.IsGotoDepotOrder", true, |it| matches!(it.kind, OrderKind::Depot { .. })),
        ("GSOrder.IsGotoWaypointOrder", true, |it| matches!(it.kind, OrderKind::Waypoint(_))),
        ("GSOrder.IsRefitOrder", true, |it| it.refit.is_some()),
        ("GSOrder.IsConditionalOrder", false, |it| matches!(it.kind, OrderKind::Conditional(_))),
        ("GSOrder.IsVoidOrder", false, |it| it.kind == OrderKind::Void),
    ] {
        b.bind(method, move |cx: &mut Ctx, id: u32, position: i32| {
            (takes_current || position != ORDER_CURRENT)
                && find(view(cx), id, position).is_some_and(|(_, it)| test(it))
        });
    }
    for (method, read) in [
        ("GSOrder.GetOrderJumpTo", (|it| it.jump_to.into()) as fn(Condition) -> i64),
        ("GSOrder.GetOrderCondition", |it| it.variable.into()),
        ("GSOrder.GetOrderCompareFunction", |it| it.comparison.into()),
        // Speeds are kept in miles an hour.
        ("GSOrder.GetOrderCompareValue", |it| {
            i64::from(it.value) * if it.variable == OC_MAX_SPEED { 16 } else { 10 } / 10
        }),
    ] {
        b.bind(method, move |cx: &mut Ctx, id: u32, position: i32| match find(view(cx), id, position) {
            Some((_, &Order { kind: OrderKind::Conditional(it), .. })) if position != ORDER_CURRENT => {
                read(it)
            }
            _ => -1,
        });
    }
    b.bind("GSOrder.IsValidVehicleOrder", |cx: &mut Ctx, id: u32, position: i32| match position {
        ORDER_CURRENT => view(cx).primary_vehicle(id).is_some(),
        _ => find(view(cx), id, position).is_some(),
    });
    b.bind("GSOrder.IsValidConditionalOrder", |_: &mut Ctx, variable: u8, comparison: i32| match variable {
        OC_UNCONDITIONALLY => true,
        OC_REQUIRES_SERVICE => YES_OR_NO.contains(&comparison),
        ..=OC_LAST => (0..*YES_OR_NO.start()).contains(&comparison),
        _ => false,
    });
    b.bind("GSOrder.AreOrderFlagsValid", |cx: &mut Ctx, tile: u32, flags: i32| {
        // OpenTTD 15 refuses the "any" of `OF_FULL_LOAD_ANY` without the "full load".
        let is_half_a_flag = cx.follows_15() && flags & 0x60 == 0x20;
        !is_half_a_flag && are_flags_valid(cx.world, TileIndex(tile), flags.into())
    });
    b.bind("GSOrder.GetOrderDistance", |cx: &mut Ctx, kind: i32, from: u32, to: u32| match mode(kind) {
        Some(Mode::Air) => {
            distance(cx.world.map(), runway(cx.world, from), runway(cx.world, to), Map::distance_square)
        }
        _ => distance(cx.world.map(), from, to, Map::distance_manhattan),
    });
    b.bind("GSOrder.GetOrderCount", |cx: &mut Ctx, id: u32| {
        let view = view(cx);
        view.primary_vehicle(id).map_or(-1, |vehicle| view.world.orders(vehicle).count() as i64)
    });
    b.bind("GSOrder.ResolveOrderPosition", |cx: &mut Ctx, id: u32, position: i32| {
        let view = view(cx);
        view.primary_vehicle(id)
            .and_then(|it| resolve_position(view.world, it, position))
            .map_or(-1, |it| it as i64)
    });
    b.bind("GSOrder.IsCurrentOrderPartOfOrderList", |cx: &mut Ctx, id: u32| {
        let view = view(cx);
        view.primary_vehicle(id).is_some_and(|it| view.world.orders(it).next().is_some() && !is_on_detour(it))
    });
}
