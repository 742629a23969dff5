//! What a command found, as plain data, and its text and JSON forms. Knows nothing of how it was found.

mod flows;
mod layout;
mod model;
#[cfg(test)]
mod tests;
mod text;

pub use flows::{Flow, Site};
pub use model::{
    Command, Cost, Entry, Holding, LogLine, Report, Run, SCHEMA, Script, SiteText, State, Work, World,
};
