//! Finds and reads add-ons, their language files and configuration. Runs nothing.

mod config;
mod game_files;
mod input;
pub mod newgrf;
mod package;
mod search;
mod strings;
mod walk;

pub use config::{Assignment, Config, Located, flows};
pub use game_files::{config_file, in_save_folder};
pub use input::{from_utf16, has_extension, read_limited, read_start, read_toml};
pub use package::path::is_device;
pub use package::{File, Kind, MAX_FILE_SIZE, Package, ReadError};
pub use search::{GAME_FOLDERS_VARIABLE, Search};
pub use strings::{
    Cargo, Complaint, Form, Joined, Named, Names, Param, Section, Signature, Strings, Takes, Text, Wording,
};
