//! Add-ons before they run: finding them, their descriptions and settings, and their source files.

mod catalog;
mod encoding;
mod files;
mod info;
mod loads;
mod program;
mod run_file;
mod settings;

pub(crate) use catalog::{Catalog, fit};
pub(crate) use files::{Files, OpenError};
pub use info::Info;
pub(crate) use program::Program;
pub(crate) use run_file::{SETUP_OPS, STEPS_PER_FILE, call_limited, fatal, required, run_file};

pub(crate) use settings::Values;
