//! Cargoes, towns and industries.

use coupler_savegame::Savegame;
use serde::{Deserialize, Serialize};

use crate::{Cost, Issuer, Refusal, Turn, World};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Economy {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {}

/// Runs once the map, clock, settings, companies and stations are loaded.
pub(crate) fn load(_world: &mut World, _save: &Savegame) -> coupler_savegame::Result<()> {
    Ok(())
}

pub(crate) fn check(_world: &World, _issuer: Issuer, command: &Command) -> Result<Cost, Refusal> {
    match *command {}
}

/// Returns the ID of what the command created.
pub(crate) fn execute(_world: &mut World, _issuer: Issuer, command: &Command) -> Result<Option<u32>, Refusal> {
    match *command {}
}

/// Runs on every unpaused tick, after the clock has moved. `turn` is the economy clock's.
pub(crate) fn tick(_world: &mut World, _turn: Turn) {}
