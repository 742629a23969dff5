//! Runs Game Scripts and AIs side by side on a world.
//!
//! [`check`] turns a [`Selection`] into scripts that are ready to start, or says why it cannot.
//! [`Checked::start`] makes the [`Session`] that runs them. Logs and deaths stream to a [`Sink`], and
//! [`Session::results`] says what each script did and cost. Nothing here prints.
//!
//! `examples/embed.rs` is a whole program that does these three things.

mod addon;
mod api;
mod bind;
mod bridge;
mod capabilities;
mod failure;
mod installed;
mod profile;
mod render;
mod results;
mod resumption;
mod run_save;
mod script;
mod seating;
mod selection;
mod session;
mod shared;
mod testing;
mod work;

use coupler_script_api::Method;

pub use addon::Info;
pub use bridge::{Channel, Exchange, Route, Traffic};
pub use installed::{Installed, installed};
pub use profile::{FunctionCost, LineCost, Profile};
pub use results::{Calls, Level, LogLine, ScriptResult, Sink, State, Verdict, Work, WorkEntry};
pub use run_save::{History, OpenedRun, Participant, RunSave};
use selection::Problem;
pub use selection::{Checked, Code, Resumed, Selection, SourceFile, Sources, check};
pub use session::{Length, Session};
pub use testing::{Coverage, FileCoverage, Fixture, Suite, TESTS_FOLDER, Test, TestOutcome};

/// The stack that a thread needs to check or run scripts. Valuators, comparators and nested source code recurse on
/// it, up to their own limits. Only the pages that are used take memory.
pub const STACK_SIZE: usize = 256 << 20;

/// The methods of the API table that work. Calling any other ends the script with an error that names it.
pub fn supported_methods() -> Vec<&'static Method> {
    bind::Api::new().bound_methods().collect()
}
