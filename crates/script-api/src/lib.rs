//! The Game Script API as a table, with capabilities and their inference.

mod capability;
mod table;
mod version;

pub use capability::{Capability, Kind, Mode, SettingNames};
pub use table::{
    Class, Constant, ConstantValue, ERR_CAPABILITY_MISSING, Effect, Method, Param, Table, Type,
    error_category, table,
};
pub use version::{ApiVersion, Versions};
