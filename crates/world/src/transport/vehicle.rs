//! Trains, road vehicles, ships and aircraft.

use std::collections::BTreeMap;

use coupler_savegame::{Record, Result, Savegame};
use serde::{Deserialize, Serialize};

use super::{Order, OrderKind};
use crate::load::custom_name;
use crate::{
    CargoId, Date, EngineId, GroupId, Id, Map, Mode, Money, OrderListId, Owner, Pool, StationPart, TileIndex,
    VehicleId,
};

// What a part of a train or a road vehicle is.
const FRONT: u8 = 0x01;
const ARTICULATED: u8 = 0x02;
const ENGINE: u8 = 0x08;
const LOOSE_WAGON: u8 = 0x10;
const TWO_HEADED: u8 = 0x20;
/// Kinds of aircraft above this are shadows and rotors.
const LAST_REAL_AIRCRAFT: u8 = 2;

const HIDDEN: u8 = 0x01;
pub(super) const STOPPED: u8 = 0x02;
const CRASHED: u8 = 0x80;

/// In the numbers that scripts see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VehicleState {
    Running,
    Stopped,
    StoppedInDepot,
    AtStation,
    BrokenDown,
    Crashed,
}

/// A locomotive, a wagon, or an aircraft's mail compartment. Other vehicles are one part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub engine: EngineId,
    /// The calendar day from which its age counts.
    pub built: Date,
    /// The year in which it was made.
    pub year: i32,
    /// The calendar day on which it last left a depot.
    pub serviced: Date,
    /// Where it stands.
    pub tile: TileIndex,
    pub value: Money,
    pub cargo: CargoId,
    /// A NewGRF's variety of the cargo, which is often a livery.
    pub subtype: u8,
    pub capacity: u16,
    pub load: u32,
    /// The bits from which a NewGRF makes its random choices.
    pub random: u16,
    /// Its state as NewGRFs see it in variable FE. [`Self::POWERED`] is set whatever the track.
    pub(crate) status: u16,
    pub is_two_headed: bool,
    /// False for what is not sold alone: the rear of a two-headed engine, an articulated part, a mail compartment.
    pub is_unit: bool,
}

impl Part {
    pub(crate) const POWERED: u16 = 1 << 5;
    pub(crate) const PROTOTYPE: u16 = 1 << 10;

    /// Whether this part of a train or a road vehicle is jointed to the one ahead.
    pub fn is_articulated(&self) -> bool {
        !self.is_unit && !self.is_two_headed
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vehicle {
    pub mode: Mode,
    pub owner: Owner,
    pub custom_name: Option<String>,
    pub number: u16,
    /// False for wagons that stand in a depot without an engine.
    pub is_primary: bool,
    pub first: Part,
    pub rest: Vec<Part>,
    pub tile: TileIndex,
    pub state: VehicleState,
    pub is_in_depot: bool,
    pub is_stopped_in_depot: bool,
    /// In the unit that scripts see, about a kilometre an hour.
    pub speed: u16,
    /// In the unit of its kind, which NewGRFs see.
    pub(crate) own_speed: u16,
    /// In 65536ths.
    pub reliability: u16,
    pub max_age: i32,
    /// Its age in the economy's days, brought up to date each month.
    pub days_in_service: i32,
    pub profit_this_year: Money,
    pub profit_last_year: Money,
    pub group: Option<GroupId>,
    pub orders: Option<OrderListId>,
    pub shares_orders: bool,
    pub current_order: Order,
    /// The place in its order list, implicit orders included.
    pub(super) order_index: u8,
}

impl Vehicle {
    /// Whether it is on its rounds, and so carries cargo and costs money.
    pub fn is_running(&self) -> bool {
        use VehicleState::*;
        self.is_primary && matches!(self.state, Running | AtStation | BrokenDown)
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        std::iter::once(&self.first).chain(&self.rest)
    }

    /// What scripts count as its wagons, the engine included.
    pub fn units(&self) -> impl Iterator<Item = &Part> {
        self.parts().filter(|part| part.is_unit)
    }
}

/// A record of the savegame, which has one for each part.
struct Link {
    part: Part,
    next: Option<u32>,
    is_in_depot: bool,
}

pub(super) fn load(save: &Savegame, map: &Map, today: Date) -> Result<Pool<VehicleId, Vehicle>> {
    let mut links = BTreeMap::new();
    let mut vehicles = Pool::<VehicleId, _>::load(save, "VEHS", |record| {
        // The other kinds are smoke and disasters.
        let Some(mode) = Mode::from_number(record.int("type")?) else { return Ok(None) };
        let own = record.child(["train", "roadveh", "ship", "aircraft"][mode as usize])?;
        let common = own.child("common")?;
        let (link, role) = (load_link(mode, &own, &common, map, today)?, common.int::<u8>("subtype")?);
        let is_head = match mode {
            Mode::Rail | Mode::Road => role & (FRONT | LOOSE_WAGON) != 0,
            Mode::Water | Mode::Air => link.part.is_unit,
        };
        let vehicle = is_head.then(|| load_head(mode, &common, &link, map, save.version())).transpose()?;
        links.insert(record.index(), link);
        Ok(vehicle)
    })?;
    let mut users = BTreeMap::<OrderListId, u32>::new();
    vehicles
        .values()
        .filter_map(|vehicle| vehicle.orders)
        .for_each(|list| *users.entry(list).or_default() += 1);
    for (id, vehicle) in vehicles.iter_mut() {
        vehicle.shares_orders = vehicle.orders.is_some_and(|list| users[&list] > 1);
        let mut next = links.remove(&id.0).and_then(|head| head.next);
        while let Some(index) = next {
            // Taking each part out also stops a chain that runs in a circle.
            let broken = || {
                save.invalid("VEHS", format!("vehicle {id} leads to part {index}, which is missing or taken"))
            };
            let link = links.remove(&index).ok_or_else(broken)?;
            vehicle.is_in_depot &= link.is_in_depot || vehicle.mode == Mode::Air;
            vehicle.rest.push(link.part);
            next = link.next;
        }
        vehicle.is_stopped_in_depot &= vehicle.is_in_depot;
        if vehicle.is_stopped_in_depot
            && !matches!(vehicle.state, VehicleState::Crashed | VehicleState::BrokenDown)
        {
            vehicle.state = VehicleState::StoppedInDepot;
        }
    }
    Ok(vehicles)
}

fn load_status(mode: Mode, own: &Record, common: &Record) -> Result<u16> {
    let flags: u16 = common.int("vehicle_flags")?;
    let (is_unloading, is_prototype) = (flags >> 1 & 1, flags >> 2 & 1);
    let mut status = (is_unloading << 1) | (is_prototype * Part::PROTOTYPE);
    if mode == Mode::Rail {
        let flags: u16 = own.int("flags")?;
        let (is_powered_wagon, is_reversed) = (flags >> 3 & 1 != 0, flags >> 7 & 1);
        let is_powered = is_powered_wagon || common.int::<u8>("subtype")? & ENGINE != 0;
        status |= is_reversed << 8 | if is_powered { Part::POWERED } else { 0 };
    }
    Ok(status)
}

fn load_link(mode: Mode, own: &Record, common: &Record, map: &Map, today: Date) -> Result<Link> {
    let role: u8 = common.int("subtype")?;
    let is_two_headed = mode == Mode::Rail && role & TWO_HEADED != 0;
    let is_in_depot = match mode {
        Mode::Rail => own.int::<u8>("track")? == 0x80,
        Mode::Road => own.int::<u8>("state")? == 0xFE,
        Mode::Water => own.int::<u8>("state")? == 0x80,
        Mode::Air => {
            let under = map.tile(TileIndex(common.int("tile")?));
            common.int::<u8>("vehstatus")? & HIDDEN != 0 && under.station_part() == Some(StationPart::Airport)
        }
    };
    // The fourth count is cargo that is reserved but still on the platform.
    let load = common.ints::<u32>("cargo.action_counts")?.into_iter().take(3).fold(0, u32::saturating_add);
    let part = Part {
        engine: EngineId(common.int("engine_type")?),
        built: Date(today.0.saturating_sub(common.int("age")?)),
        year: common.int("build_year")?,
        serviced: Date(common.int_or("date_of_last_service_newgrf", common.int("date_of_last_service")?)?),
        tile: TileIndex(common.int("tile")?),
        value: common.int("value")?,
        cargo: CargoId(common.int("cargo_type")?),
        subtype: common.int("cargo_subtype")?,
        capacity: common.int("cargo_cap")?,
        load,
        random: common.int("random_bits")?,
        status: load_status(mode, own, common)?,
        is_two_headed,
        is_unit: if mode == Mode::Air {
            role <= LAST_REAL_AIRCRAFT
        } else {
            role & ARTICULATED == 0 && (!is_two_headed || role & ENGINE != 0)
        },
    };
    Ok(Link { part, next: common.reference("next")?, is_in_depot })
}

fn load_head(mode: Mode, common: &Record, link: &Link, map: &Map, version: u16) -> Result<Vehicle> {
    let (status, speed): (u8, u16) = (common.int("vehstatus")?, common.int("cur_speed")?);
    let is_primary = mode != Mode::Rail || common.int::<u8>("subtype")? & FRONT != 0;
    let current_order = Order::load(common, "current_order.", version)?;
    let state = match () {
        _ if status & CRASHED != 0 => VehicleState::Crashed,
        _ if common.flag("breakdown_ctr")? => VehicleState::BrokenDown,
        _ if status & STOPPED != 0 => VehicleState::Stopped,
        _ if current_order.kind == OrderKind::Loading => VehicleState::AtStation,
        _ => VehicleState::Running,
    };
    // A flying aircraft is on no tile. Its position is in 16ths of one, and may be off the map.
    let above = |field, side: u32| Ok((common.int::<i64>(field)? as u32 / 16).min(side - 2));
    let tile = match mode {
        Mode::Air => TileIndex(above("y_pos", map.height())? * map.width() + above("x_pos", map.width())?),
        _ => TileIndex(common.int("tile")?),
    };
    Ok(Vehicle {
        mode,
        owner: Owner::from_byte(common.int("owner")?),
        custom_name: custom_name(common, "name")?,
        number: common.int("unitnumber")?,
        is_primary,
        first: link.part.clone(),
        rest: Vec::new(),
        tile,
        state,
        is_in_depot: link.is_in_depot && (speed == 0 || matches!(mode, Mode::Water | Mode::Air)),
        is_stopped_in_depot: status & STOPPED != 0 || !is_primary,
        speed: match mode {
            _ if status & (STOPPED | CRASHED) != 0 => 0,
            Mode::Road | Mode::Water => speed / 2,
            Mode::Rail | Mode::Air => speed,
        },
        own_speed: speed,
        reliability: common.int("reliability")?,
        max_age: common.int("max_age")?,
        days_in_service: common.int_or("economy_age", common.int("age")?)?,
        profit_this_year: common.int::<Money>("profit_this_year")? >> 8,
        profit_last_year: common.int::<Money>("profit_last_year")? >> 8,
        group: GroupId::from_index(common.int("group_id")?),
        orders: common.reference("orders")?.and_then(|list| OrderListId::from_index(list as usize)),
        shares_orders: false,
        current_order,
        order_index: common.int("cur_real_order_index")?,
    })
}
