//! What a command found, as plain data, and its text and JSON forms. Knows nothing of how it was found.

pub mod bridge;
mod flows;
mod html;
pub mod inspection;
mod layout;
mod listing;
mod model;
mod newgrfs;
mod packed;
pub mod production;
mod profile;
pub mod spread;
mod testing;
#[cfg(test)]
mod tests;
mod text;

pub use flows::{Flow, Site};
pub use html::{PAGE_START, scene};
pub use listing::{Clash, Listed, Listing};
pub use model::{
    Command, Cost, Entry, Holding, LogLine, Report, Run, SCHEMA, Script, SiteText, State, Work, World,
};
pub use newgrfs::{Culprit, NewGrf, NewGrfStatus};
pub use packed::{Fate, Member, Packed, Trial};
pub use profile::{CallbackCost, FunctionCost, LineCost, Profile, ScriptProfile, Stack};
pub use testing::{Covered, JUNIT_START, LCOV_START, TestCase, TestRun, coverage_summary, lcov};
