//! Commands about engines and stations.

use serde::{Deserialize, Serialize};

use crate::command::ensure;
use crate::company::MAX_NAME_CHARS;
use crate::{CompanyId, Cost, EngineId, ErrorCode, Issuer, Owner, Refusal, StationId, World};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// The deity lets a company buy an engine, or stops it.
    OfferEngine { engine: EngineId, company: CompanyId, is_offered: bool },
    /// Renames a station or a waypoint of the issuer's company.
    RenameStation { station: StationId, name: String },
}

pub(crate) fn check(world: &World, issuer: Issuer, command: &Command) -> Result<Cost, Refusal> {
    match command {
        Command::OfferEngine { engine, company, .. } => {
            let exist = world.transport.engines.contains(*engine) && world.companies.contains(*company);
            ensure(issuer.is_deity() && exist, ErrorCode::Unknown)?;
        }
        Command::RenameStation { station, name } => {
            let stations = &world.transport.stations;
            let (station, company) = stations.get(*station).zip(issuer.company).ok_or(ErrorCode::Unknown)?;
            // Buoys belong to nobody, and anyone may name them.
            let is_buoy = station.is_waypoint() && station.owner == Owner::Nobody;
            ensure(is_buoy || station.owner == Owner::Company(company), ErrorCode::OwnedByAnotherCompany)?;
            ensure((1..=MAX_NAME_CHARS).contains(&name.chars().count()), ErrorCode::Unknown)?;
            let mut peers = stations.values().filter(|other| other.is_waypoint() == station.is_waypoint());
            ensure(peers.all(|other| other.custom_name.as_ref() != Some(name)), ErrorCode::NameIsNotUnique)?;
        }
    }
    Ok(Cost::FREE)
}

pub(crate) fn execute(world: &mut World, command: &Command) -> Option<u32> {
    match command {
        Command::OfferEngine { engine, company, is_offered } => {
            world.transport.engines.get_mut(*engine)?.offer(*company, *is_offered);
        }
        Command::RenameStation { station, name } => {
            world.transport.stations.get_mut(*station)?.custom_name = Some(name.clone());
        }
    }
    None
}
