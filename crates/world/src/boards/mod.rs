//! What scripts show to players, and the pauses that they hold.

use coupler_savegame::Savegame;
use serde::{Deserialize, Serialize};

use crate::{Cost, Issuer, Refusal, ScriptId, World};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Boards {}

impl Boards {
    /// Whether any script holds the pause.
    pub fn is_paused(&self) -> bool {
        false
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {}

impl Event {
    /// The one script that the event is for, or `None` if every script gets it.
    pub fn recipient(&self) -> Option<ScriptId> {
        match *self {}
    }
}

/// Runs once everything else is loaded.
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
