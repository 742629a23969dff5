//! The API of Game Scripts and AIs as a table, with capabilities and their inference.

mod capability;
mod grants;
mod infer;
mod setting;
mod table;
mod version;

pub use capability::{Capability, Kind, Mode, SettingNames};
pub use grants::{Applicant, Declaration, Grants, Holding, Origin, Policy, Refusal};
pub use infer::{Computed, ComputedAccess, Evidence, Import, Inference, ParsedFile, Program, infer};
pub use setting::ScriptSetting;
pub use table::{
    Class, Constant, ConstantValue, ERR_CAPABILITY_MISSING, Effect, Method, Param, Table, Type,
    error_category, table,
};
pub use version::{ApiVersion, Audience, Dialect, Role};
