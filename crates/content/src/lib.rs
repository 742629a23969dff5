//! Finds and reads add-ons, their language files and configuration. Runs nothing.

mod package;
mod search;

pub use package::{File, Kind, MAX_FILE_SIZE, Package, ReadError};
pub use search::{GAME_FOLDERS_VARIABLE, Search};
