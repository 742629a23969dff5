//! Commands about engines, stations, vehicles and groups.

use serde::{Deserialize, Serialize};

use super::{GroupChange, Scope, group, replacement, traffic};
use crate::command::ensure;
use crate::names::is_valid_name;
use crate::{
    CompanyId, Cost, EngineId, ErrorCode, GroupId, Issuer, Mode, Owner, Refusal, StationId, VehicleId, World,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// The deity lets a company buy an engine, or stops it.
    OfferEngine {
        engine: EngineId,
        company: CompanyId,
        is_offered: bool,
    },
    /// Renames a station or a waypoint of the issuer's company.
    RenameStation {
        station: StationId,
        name: String,
    },
    /// Closes an open airport to landings, or opens a closed one.
    OpenOrCloseAirport(StationId),
    RenameVehicle {
        vehicle: VehicleId,
        name: String,
    },
    StartOrStop(VehicleId),
    /// A parent that does not exist counts as none.
    CreateGroup {
        mode: Mode,
        parent: GroupId,
    },
    ChangeGroup(GroupId, GroupChange),
    MoveToGroup {
        vehicle: VehicleId,
        group: Option<GroupId>,
    },
    /// `None` ends the rule.
    SetReplacement {
        scope: Scope,
        from: EngineId,
        to: Option<EngineId>,
    },
}

pub(crate) fn check(world: &World, issuer: Issuer, command: &Command) -> Result<Cost, Refusal> {
    let company = issuer.company.ok_or(ErrorCode::Unknown);
    let own_vehicle = |id| -> Result<_, Refusal> {
        let vehicle =
            world.transport.vehicles.get(id).filter(|it| it.is_primary).ok_or(ErrorCode::Unknown)?;
        ensure(vehicle.owner == Owner::Company(company?), ErrorCode::OwnedByAnotherCompany).map(|()| vehicle)
    };
    match command {
        Command::OfferEngine { engine, company, .. } => {
            let exist = world.transport.engines.contains(*engine) && world.companies.contains(*company);
            ensure(issuer.is_deity() && exist, ErrorCode::Unknown)?;
        }
        Command::RenameStation { station, name } => {
            let stations = world.scan(&world.transport.stations);
            let (station, company) = stations.get(*station).zip(issuer.company).ok_or(ErrorCode::Unknown)?;
            // Buoys belong to nobody, and anyone may name them.
            let is_buoy = station.is_waypoint() && station.owner == Owner::Nobody;
            ensure(is_buoy || station.owner == Owner::Company(company), ErrorCode::OwnedByAnotherCompany)?;
            ensure(is_valid_name(name), ErrorCode::Unknown)?;
            let mut peers = stations.values().filter(|other| other.is_waypoint() == station.is_waypoint());
            ensure(peers.all(|other| other.custom_name.as_ref() != Some(name)), ErrorCode::NameIsNotUnique)?;
        }
        &Command::OpenOrCloseAirport(station) => {
            let station = world.transport.stations.get(station).filter(|it| it.airport.is_some());
            let owner = station.and_then(|station| station.owner.company()).ok_or(ErrorCode::Unknown)?;
            ensure(owner == company?, ErrorCode::OwnedByAnotherCompany)?;
        }
        Command::RenameVehicle { vehicle, name } => {
            own_vehicle(*vehicle)?;
            ensure(is_valid_name(name), ErrorCode::Unknown)?;
            let is_free = world
                .scan(&world.transport.vehicles)
                .values()
                .all(|it| it.custom_name.as_ref() != Some(name));
            ensure(is_free, ErrorCode::NameIsNotUnique)?;
        }
        &Command::StartOrStop(vehicle) => {
            own_vehicle(vehicle).and_then(|_| traffic::check_start_or_stop(world, vehicle))?
        }
        &Command::CreateGroup { mode, parent } => {
            let groups = &world.transport.groups;
            let fits = group::admits(world, company?, parent, mode) || !groups.contains(parent);
            ensure(fits && groups.next_id().is_some(), ErrorCode::Unknown)?;
            group::check_room_under(world, parent)?;
        }
        Command::ChangeGroup(group, change) => group::check(world, company?, *group, change)?,
        &Command::MoveToGroup { vehicle, group } => {
            let (mode, company) = (own_vehicle(vehicle)?.mode, company?);
            ensure(group.is_none_or(|group| group::admits(world, company, group, mode)), ErrorCode::Unknown)?;
        }
        &Command::SetReplacement { scope, from, to } => {
            replacement::check(world, company?, (scope, from), to)?
        }
    }
    Ok(Cost::FREE)
}

pub(crate) fn execute(world: &mut World, issuer: Issuer, command: &Command) -> Option<u32> {
    match command {
        Command::OfferEngine { engine, company, is_offered } => {
            world.transport.engines.get_mut(*engine)?.offer(*company, *is_offered);
        }
        Command::RenameStation { station, name } => {
            world.transport.stations.get_mut(*station)?.custom_name = Some(name.clone());
        }
        &Command::OpenOrCloseAirport(station) => {
            world.transport.stations.get_mut(station)?.airport.as_mut()?.is_closed ^= true
        }
        Command::RenameVehicle { vehicle, name } => {
            world.transport.vehicles.get_mut(*vehicle)?.custom_name = Some(name.clone());
        }
        &Command::StartOrStop(vehicle) => traffic::start_or_stop(world, vehicle)?,
        &Command::CreateGroup { mode, parent } => {
            let parent = Some(parent).filter(|&parent| world.transport.groups.contains(parent));
            return group::create(world, issuer.company?, mode, parent).map(|group| group.0.into());
        }
        Command::ChangeGroup(group, change) => group::change(world, *group, change)?,
        &Command::MoveToGroup { vehicle, group } => world.transport.vehicles.get_mut(vehicle)?.group = group,
        &Command::SetReplacement { scope, from, to } => {
            replacement::set(world, issuer.company?, (scope, from), to)
        }
    }
    None
}
