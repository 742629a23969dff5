//! Finds and reads add-ons, their language files and configuration. Runs nothing.

mod config;
pub mod newgrf;
mod package;
mod search;
mod strings;

pub use config::{Assignment, Config, Located, flows};
pub use package::{File, Kind, MAX_FILE_SIZE, Package, ReadError};
pub use search::{GAME_FOLDERS_VARIABLE, Search};
pub use strings::{Joined, Section, Wording, Cargo, Complaint, Form, Named, Names, Param, Signature, Strings, Takes, Text};
