//! A run put aside: the world, and what is known of every script that has taken part.
//!
//! The names of these types' fields, and of everything within them, are a file format.
//! `docs/run-saves.md` has the rule for changing them.

mod file;
mod history;

use coupler_world::World;
use serde::{Deserialize, Serialize};

pub use file::OpenedRun;
pub use history::{History, Participant};
pub(crate) use history::{Member, SavedData};

/// What [`Session::save`](crate::Session::save) makes and a later [`check`](crate::check) takes up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunSave {
    pub history: History,
    pub world: World,
}
