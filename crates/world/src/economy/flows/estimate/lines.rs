//! Lines: the vehicles that share a list of orders, as a round of stops with room for so much a month.

use std::collections::BTreeMap;

use super::DAYS_A_MONTH;
use crate::transport::{Order, OrderKind, Part, Vehicle};
use crate::{CargoId, CompanyId, Mode, OrderListId, StationId, TICKS_PER_DAY, VehicleId, World, setting};

// Bits of an order's `load`, `unload` and `non_stop`.
const FULL_LOAD: u8 = 2;
const NO_LOAD: u8 = 4;
const UNLOAD_ALL: u8 = 1;
const TRANSFER: u8 = 2;
const NO_UNLOAD: u8 = 4;
const PASSES_DESTINATION: u8 = 2;

/// What a stop takes where the game has not timed it, or where the vehicle was only waiting for cargo.
const TICKS_AT_A_STOP: f64 = 3.0 * TICKS_PER_DAY as f64;
const TICKS_AT_AN_AIRPORT: f64 = 12.0 * TICKS_PER_DAY as f64;
/// The ticks that a tile takes at 1 km/h, with a third added for bends, slopes and signals.
const TICKS_A_TILE: f64 = 2750.0;
/// One leg of a round is taken to be at most this many times as long as all the others.
const LONGEST_WAY_OUT: f64 = 1.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unloading {
    IfAccepted,
    All,
    Transfer,
    None,
}

pub(super) struct Stop {
    pub station: StationId,
    pub loads: bool,
    /// Whether a vehicle mostly stands here, waiting for a full load.
    pub is_occupied: bool,
    pub unloading: Unloading,
    /// The next station of the round that is not this one.
    pub next: StationId,
    /// The way to the following stop, and how long cargo is on board until then.
    pub tiles: f64,
    pub ticks: f64,
}

/// A line as one cargo sees it.
pub(super) struct Line {
    pub company: CompanyId,
    pub stops: Vec<Stop>,
    /// Units a month.
    pub capacity: f64,
    /// How many vehicles pass any point of the round in a day.
    pub frequency: f64,
    /// Each with its part of the capacity.
    pub vehicles: Vec<(VehicleId, f64)>,
}

pub(super) fn by_cargo(world: &World) -> BTreeMap<CargoId, Vec<Line>> {
    let mut sharers = BTreeMap::<(OrderListId, CompanyId), Vec<_>>::new();
    for (id, vehicle) in world.transport.vehicles.iter().filter(|(_, vehicle)| vehicle.is_running()) {
        if let Some(key) = vehicle.orders.zip(vehicle.owner.company()) {
            sharers.entry(key).or_default().push((id, vehicle));
        }
    }
    let mut lines = BTreeMap::<_, Vec<_>>::new();
    for ((list, company), vehicles) in sharers {
        let Some(orders) = world.transport.order_lists.get(list) else { continue };
        for cargo in world.base_data().cargoes() {
            lines.entry(cargo.id).or_default().extend(line(world, company, cargo.id, orders, &vehicles));
        }
    }
    lines
}

fn line(
    world: &World,
    company: CompanyId,
    cargo: CargoId,
    orders: &[Order],
    vehicles: &[(VehicleId, &Vehicle)],
) -> Option<Line> {
    let refits = || orders.iter().filter_map(|order| order.refit.map(CargoId));
    let is_refitted = refits().any(|to| to == cargo);
    let can_refit = |part: &Part, to| world.catalogue(part.engine).is_some_and(|it| it.model.refits_to(to));
    let room = |vehicle: &Vehicle| -> f64 {
        let parts =
            vehicle.parts().filter(|part| part.cargo == cargo || (is_refitted && can_refit(part, cargo)));
        parts.map(|part| f64::from(part.capacity)).sum()
    };
    let rooms: Vec<_> = vehicles.iter().map(|&(id, vehicle)| (id, room(vehicle))).collect();
    let total = Some(rooms.iter().map(|(_, room)| room).sum::<f64>()).filter(|&total| total > 0.0)?;

    // Wagons that cannot take the other cargo keep their own.
    let is_changed_by = |other| {
        let mut own = vehicles[0].1.parts().filter(|part| part.cargo == cargo && part.capacity > 0);
        is_refitted || own.any(|part| can_refit(part, other))
    };
    let (mut stops, mut fitted_for) = (Vec::new(), refits().next_back());
    let (mut moving, mut idling, mut is_timed) = (0.0, 0.0, true);
    let all_travel: f64 = orders.iter().map(travel).sum();
    for order in orders {
        fitted_for = order.refit.map(CargoId).or(fitted_for);
        // Queueing behind a vehicle that waits for a full load is timed as travel, but is spare capacity too.
        let may_queue = matches!(order.kind, OrderKind::Station { load, .. } if load & FULL_LOAD != 0);
        let way_back = all_travel - travel(order);
        moving += if may_queue { travel(order).min(way_back * LONGEST_WAY_OUT) } else { travel(order) };
        is_timed &= order.travel_ticks > 0 || !matches!(order.kind, OrderKind::Station { .. });
        let Some((mut stop, load)) = stop(world, order) else { continue };
        stop.loads &= fitted_for.is_none_or(|other| other == cargo || !is_changed_by(other));
        // Waiting for a full load is spare capacity, unless there is a load on the platform already.
        let waiting = super::waiting(world, stop.station, cargo, |_| true);
        let is_idle = load & FULL_LOAD != 0 && waiting < total / rooms.len() as f64;
        let wait = f64::from(order.wait_ticks);
        moving += if is_idle { wait.min(TICKS_AT_A_STOP) } else { wait };
        idling += if is_idle { (wait - TICKS_AT_A_STOP).max(0.0) } else { 0.0 };
        (stop.ticks, stop.is_occupied) = (if is_idle { wait / 2.0 } else { 0.0 }, is_idle);
        stops.extend((stop.loads || stop.unloading != Unloading::None).then_some(stop));
    }
    let tiles = link(world, &mut stops)?;
    let round =
        if is_timed && moving > 0.0 { moving } else { guess(world, vehicles[0].1, tiles, stops.len())? };
    stops.iter_mut().for_each(|stop| stop.ticks += round * stop.tiles / tiles);
    Some(Line {
        company,
        stops,
        capacity: total * DAYS_A_MONTH * f64::from(TICKS_PER_DAY) / round,
        frequency: vehicles.len() as f64 * f64::from(TICKS_PER_DAY) / (round + idling),
        vehicles: rooms.into_iter().filter(|it| it.1 > 0.0).map(|(id, room)| (id, room / total)).collect(),
    })
}

fn travel(order: &Order) -> f64 {
    let is_optional = matches!(order.kind, OrderKind::Depot { if_needed: true, .. });
    if is_optional { 0.0 } else { order.travel_ticks.into() }
}

/// The stop that an order makes, if any, and its `load` bits.
fn stop(world: &World, order: &Order) -> Option<(Stop, u8)> {
    let (station, load, unload) = match order.kind {
        OrderKind::Station { station, load, unload, .. } if order.non_stop & PASSES_DESTINATION == 0 => {
            (station, load, unload)
        }
        _ => (order.noted_stop?, 0, 0),
    };
    let unloading = match () {
        _ if unload & NO_UNLOAD != 0 => Unloading::None,
        _ if unload & UNLOAD_ALL != 0 => Unloading::All,
        _ if unload & TRANSFER != 0 => Unloading::Transfer,
        _ => Unloading::IfAccepted,
    };
    let loads = load & NO_LOAD == 0;
    let stop = Stop { station, loads, is_occupied: false, unloading, next: station, tiles: 0.0, ticks: 0.0 };
    world.transport.stations.contains(station).then_some((stop, load))
}

/// Joins each stop to the next. Returns the length of the round, unless it never leaves one place.
fn link(world: &World, stops: &mut [Stop]) -> Option<f64> {
    let sign = |station| world.transport.stations.get(station).map(|station| station.xy);
    let mut following = stops.first()?.station;
    let mut other = stops.iter().map(|stop| stop.station).find(|&station| station != following)?;
    for stop in stops.iter_mut().rev() {
        stop.tiles = world.map.distance_manhattan(sign(stop.station)?, sign(following)?).into();
        other = if stop.station == following { other } else { following };
        (stop.next, following) = (other, stop.station);
    }
    Some(stops.iter().map(|stop| stop.tiles).sum()).filter(|&tiles| tiles > 0.0)
}

/// The ticks of a round that the game has not timed yet.
fn guess(world: &World, vehicle: &Vehicle, tiles: f64, stops: usize) -> Option<f64> {
    let speeds = vehicle.units().filter_map(|part| world.catalogue(part.engine));
    let speeds = speeds.map(|entry| entry.speed().unwrap_or(entry.plain_speed()));
    let speed = f64::from(speeds.filter(|&speed| speed > 0).min()?);
    let (speed, at_stop) = match vehicle.mode {
        Mode::Air => {
            (speed / world.settings.get(setting!("vehicle.plane_speed")) as f64, TICKS_AT_AN_AIRPORT)
        }
        _ => (speed, TICKS_AT_A_STOP),
    };
    Some(tiles * TICKS_A_TILE / speed + stops as f64 * at_stop)
}
