//! What a command found, as plain data, and its forms: text, JSON, HTML, JUnit XML and lcov.
//! It knows nothing of how it was found.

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
pub use testing::coverage::{Covered, LCOV_START, coverage_summary, lcov};
pub use testing::junit::JUNIT_START;
pub use testing::{TestCase, TestRun};
