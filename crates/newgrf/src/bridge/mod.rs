//! The NewGRF's side of the bridge to scripts: what its Action 14 declares, compiled into paths and masks.
//!
//! docs/bridge-format.md specifies the format.

mod attach;
pub mod check;
mod data;
mod declarations;
mod formats;
mod manifest;
pub mod numbers;
mod template;
#[cfg(test)]
mod tests;

pub use data::{Data, Invalid, Key, LONGEST_FORMAT, MOST_BYTES, MOST_ENTRIES, MOST_LEVELS, Path};
pub use declarations::{Declarations, Fault};
pub use formats::{BoardVariable, Build, Input, Mask, Output};
pub use manifest::{Manifest, SCHEMA};
