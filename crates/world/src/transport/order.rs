//! Vehicles' orders.

use std::collections::BTreeMap;

use coupler_savegame::{Record, Result, Savegame};
use serde::{Deserialize, Serialize};

use super::Vehicle;
use crate::{DepotId, Mode, OrderListId, Pool, StationId, StationPart, TileIndex, World};

/// From this savegame version a depot order's action starts a bit lower, to make room for unbunching.
const UNBUNCHING: u16 = 331;
/// In place of a cargo: refit to whatever waits.
const AUTO_REFIT: u8 = 0xFD;

/// The test of a conditional order, in the game's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    pub variable: u8,
    pub comparison: u8,
    pub value: u16,
    pub jump_to: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OrderKind {
    /// `load`, `unload` and `stop_at` are the game's numbers.
    Station {
        station: StationId,
        load: u8,
        unload: u8,
        stop_at: u8,
    },
    /// `target` is a depot, or the station of a hangar. `None` means the nearest.
    Depot {
        target: Option<u16>,
        if_needed: bool,
        halts: bool,
        is_listed: bool,
    },
    Waypoint(StationId),
    Conditional(Condition),
    /// What is left of an order whose destination was removed.
    Void,
    /// A stop that the game noted on the way. Scripts do not see these.
    Implicit,
    /// What a vehicle does at a platform. Never in a list.
    Loading,
    /// Having no order, or pulling out of a station.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    pub kind: OrderKind,
    /// Bit 0: passes stations on the way. Bit 1: passes the destination.
    pub non_stop: u8,
    /// A cargo's number, or the game's code for any cargo.
    pub refit: Option<u8>,
    /// The station of an implicit order.
    pub(crate) noted_stop: Option<StationId>,
    /// The way here and the stay, as timetabled or as last measured. 0 until a vehicle has done it.
    pub(crate) travel_ticks: u16,
    pub(crate) wait_ticks: u16,
}

impl Order {
    /// Reads the fields whose names start with `prefix`.
    pub(super) fn load(record: &Record, prefix: &str, version: u16) -> Result<Self> {
        let byte = |name: &str| record.int::<u8>(&format!("{prefix}{name}"));
        let (kind, flags, refit) = (byte("type")?, byte("flags")?, byte("refit_cargo")?);
        let target: u16 = record.int(&format!("{prefix}dest"))?;
        let action = flags >> if version < UNBUNCHING { 4 } else { 3 };
        let station = StationId(target);
        Ok(Self {
            kind: match kind & 15 {
                1 => OrderKind::Station {
                    station,
                    load: flags >> 4 & 7,
                    unload: flags & 7,
                    stop_at: kind >> 4 & 3,
                },
                2 => OrderKind::Depot {
                    target: (action & 2 == 0).then_some(target),
                    if_needed: flags & 1 != 0,
                    halts: action & 1 != 0,
                    is_listed: flags & 2 != 0,
                },
                3 => OrderKind::Loading,
                5 => OrderKind::Void,
                6 => OrderKind::Waypoint(station),
                7 => OrderKind::Conditional(Condition {
                    variable: (target >> 11) as u8,
                    comparison: kind >> 5,
                    value: target & 0x7FF,
                    jump_to: flags,
                }),
                8 => OrderKind::Implicit,
                _ => OrderKind::Other,
            },
            non_stop: kind >> 6,
            refit: (refit < 64 || refit == AUTO_REFIT).then_some(refit),
            noted_stop: (kind & 15 == 8).then_some(station),
            travel_ticks: record.int(&format!("{prefix}travel_time"))?,
            wait_ticks: record.int(&format!("{prefix}wait_time"))?,
        })
    }
}

pub(super) fn load_lists(save: &Savegame) -> Result<Pool<OrderListId, Vec<Order>>> {
    let load = |record: &Record| Order::load(record, "", save.version());
    // OpenTTD 15 keeps orders in their lists. Before, they were chained in a chunk of their own.
    let mut chained = BTreeMap::new();
    if save.has("ORDR") {
        for record in save.records("ORDR")? {
            let record = record?;
            chained.insert(record.index(), (load(&record)?, record.reference("next")?));
        }
    }
    Pool::load(save, "ORDL", |record| {
        if record.has("orders") {
            return record.list("orders")?.iter().map(load).collect::<Result<_>>().map(Some);
        }
        let (mut orders, mut next) = (Vec::new(), record.reference("first")?);
        while let Some(index) = next {
            // Taking each order out also stops a chain that runs in a circle.
            let broken =
                || record.invalid("first", format_args!("leads to order {index}, which is missing or taken"));
            let order;
            (order, next) = chained.remove(&index).ok_or_else(broken)?;
            orders.push(order);
        }
        Ok(Some(orders))
    })
}

impl World {
    fn all_orders(&self, vehicle: &Vehicle) -> &[Order] {
        vehicle.orders.and_then(|list| self.transport.order_lists.get(list)).map_or(&[], Vec::as_slice)
    }

    /// The orders that a player gave to a vehicle.
    pub fn orders<'a>(&'a self, vehicle: &Vehicle) -> impl Iterator<Item = &'a Order> + use<'a> {
        self.all_orders(vehicle).iter().filter(|order| order.kind != OrderKind::Implicit)
    }

    /// The place among [`World::orders`] of the one that a vehicle is following.
    pub fn current_order_position(&self, vehicle: &Vehicle) -> usize {
        let before = self.all_orders(vehicle).iter().take(vehicle.order_index.into());
        before.filter(|order| order.kind != OrderKind::Implicit).count()
    }

    /// The tile by which scripts know where an order leads.
    pub fn order_destination(&self, mode: Mode, order: &Order) -> Option<TileIndex> {
        let stations = &self.transport.stations;
        let first = |id, parts: &[StationPart]| {
            let is_wanted = |at| self.map.tile(at).station_part().is_some_and(|part| parts.contains(&part));
            stations.get(id)?.tiles.iter().copied().find(|&at| is_wanted(at) && !self.is_hangar(at))
        };
        match order.kind {
            OrderKind::Depot { target, .. } if mode == Mode::Air => {
                self.hangars(stations.get(StationId(target?))?.airport.as_ref()?).next()
            }
            OrderKind::Depot { target, .. } => self.transport.depots.get(DepotId(target?)).map(|it| it.at),
            OrderKind::Station { station, .. } => first(station, &[StationPart::Rail])
                .or_else(|| first(station, &[StationPart::Dock, StationPart::OilRig]))
                .or(stations.get(station)?.first_bus_stop)
                .or(stations.get(station)?.first_truck_stop)
                .or_else(|| first(station, &[StationPart::Airport])),
            OrderKind::Waypoint(waypoint) => {
                first(waypoint, &[StationPart::RailWaypoint, StationPart::RoadWaypoint])
                    .or(stations.get(waypoint).map(|waypoint| waypoint.xy))
            }
            _ => None,
        }
    }
}
