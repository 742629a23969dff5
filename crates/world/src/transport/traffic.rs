//! Where each part of each vehicle stands, and what it would do if it were started or stopped.

use std::collections::BTreeMap;

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use super::vehicle::STOPPED;
use super::{OrderKind, Vehicle, VehicleState};
use crate::command::ensure;
use crate::{ErrorCode, Mode, Owner, Pool, Refusal, TileIndex, VehicleId, World};

/// Positions count this many steps to a level of height.
const STEPS_PER_LEVEL: i32 = 8;
/// The kind of aircraft that is another's shadow.
const SHADOW: u8 = 4;
/// An aircraft's states from the start of its take-off to the end of its landing.
const IN_FLIGHT: std::ops::Range<u8> = 11..19;
const DESCENDING_STRAIGHT: u8 = 0x08;

/// A part of a vehicle on a tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Presence {
    pub mode: Mode,
    owner: Owner,
    altitude: i32,
    /// The piece of track under a part of a train.
    track: u8,
}

impl Presence {
    pub fn is_above(&self, height: u8) -> bool {
        self.altitude > i32::from(height) * STEPS_PER_LEVEL
    }

    /// Whether this is a train on one of some tracks, or on a piece that meets them.
    pub fn fouls(&self, tracks: u8) -> bool {
        let is_parallel = self.track & tracks == 0 && super::PARALLEL_TRACKS.contains(&(self.track | tracks));
        self.mode == Mode::Rail && !is_parallel
    }
}

/// What a vehicle's state and speed do not show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Controls {
    /// A vehicle that has broken down may be stopped too.
    is_stopped: bool,
    is_in_flight: bool,
    /// The speed that scripts read again when it is restarted. Ships and aircraft stop dead.
    momentum: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Traffic {
    places: BTreeMap<TileIndex, Vec<Presence>>,
    controls: BTreeMap<VehicleId, Controls>,
}

impl Traffic {
    pub(super) fn load(save: &Savegame) -> Result<Self> {
        let mut traffic = Self::default();
        for record in save.records("VEHS")? {
            let record = record?;
            let Some(mode) = Mode::from_number(record.int("type")?) else { continue };
            let own = record.child(["train", "roadveh", "ship", "aircraft"][mode as usize])?;
            let common = own.child("common")?;
            let controls = Controls {
                is_stopped: common.int::<u8>("vehstatus")? & STOPPED != 0,
                is_in_flight: mode == Mode::Air
                    && (IN_FLIGHT.contains(&own.int("state")?)
                        || own.int::<u8>("flags")? & DESCENDING_STRAIGHT != 0),
                momentum: match mode {
                    Mode::Rail => common.int("cur_speed")?,
                    Mode::Road => common.int::<u16>("cur_speed")? / 2,
                    Mode::Water | Mode::Air => 0,
                },
            };
            traffic.controls.insert(VehicleId(record.index()), controls);
            if mode != Mode::Air || common.int::<u8>("subtype")? != SHADOW {
                let owner = Owner::from_byte(common.int("owner")?);
                let presence =
                    Presence { mode, owner, altitude: common.int("z_pos")?, track: own.int_or("track", 0)? };
                traffic.places.entry(TileIndex(common.int("tile")?)).or_default().push(presence);
            }
        }
        Ok(traffic)
    }

    /// Takes an owner's vehicles off the map. `left` are all the others.
    pub(super) fn forget(&mut self, owner: Owner, left: &Pool<VehicleId, Vehicle>) {
        self.places.values_mut().for_each(|parts| parts.retain(|part| part.owner != owner));
        self.controls.retain(|&id, _| left.contains(id));
    }

    pub fn on(&self, at: TileIndex) -> impl Iterator<Item = &Presence> {
        self.places.get(&at).into_iter().flatten()
    }
}

pub(super) fn check_start_or_stop(world: &World, id: VehicleId) -> std::result::Result<(), Refusal> {
    let transport = &world.transport;
    let (vehicle, controls) =
        transport.vehicles.get(id).zip(transport.traffic.controls.get(&id)).ok_or(ErrorCode::Unknown)?;
    ensure(vehicle.state != VehicleState::Crashed, ErrorCode::VehicleIsDestroyed)?;
    ensure(!controls.is_in_flight, ErrorCode::VehicleInFlight)?;
    world.check_start_callback(vehicle)?;
    // Only a train can be on a way that does not power it: an electric one, away from the wires.
    let Some(track) = world.map.tile(vehicle.tile).rail_type().filter(|_| vehicle.mode == Mode::Rail) else {
        return Ok(());
    };
    let entries = vehicle.parts().filter_map(|part| world.catalogue(part.engine));
    let mut needs = entries.filter(|it| it.has_traction()).filter_map(|it| world.engine_way(it.model));
    ensure(
        !controls.is_stopped || needs.any(|train| world.is_powered_on(Mode::Rail, train, track)),
        ErrorCode::VehicleNoPower,
    )
}

pub(super) fn start_or_stop(world: &mut World, id: VehicleId) -> Option<()> {
    let (vehicle, controls) =
        (world.transport.vehicles.get_mut(id)?, world.transport.traffic.controls.get_mut(&id)?);
    controls.is_stopped = !controls.is_stopped;
    vehicle.speed = if controls.is_stopped { 0 } else { controls.momentum };
    vehicle.is_stopped_in_depot = controls.is_stopped && vehicle.is_in_depot;
    vehicle.state = match vehicle.state {
        VehicleState::BrokenDown => VehicleState::BrokenDown,
        _ if vehicle.is_stopped_in_depot => VehicleState::StoppedInDepot,
        _ if controls.is_stopped => VehicleState::Stopped,
        _ if vehicle.current_order.kind == OrderKind::Loading => VehicleState::AtStation,
        _ => VehicleState::Running,
    };
    Some(())
}
