//! Tests that authors write in Squirrel.
//!
//! A test has a VM of its own beside the scripts', and calls the API as one of them would. It has no turns:
//! the world and the scripts stand still until a method of `Test` runs them.

mod assertions;
mod bench;
mod coverage;
mod driving;
mod newgrfs;
mod options;
mod reading;
mod suite;
mod time;
mod values;

use coupler_content::{Package, Search};
use coupler_diagnostics::Diagnostic;
use coupler_script_api::ApiVersion;
use coupler_world::World;

pub(crate) use bench::FIRST_TEST_METHOD;
pub use coverage::{Coverage, FileCoverage};
pub use suite::{Suite, TESTS_FOLDER, Test};

use crate::script::memory_limit;
use crate::{Checked, Info, Selection};

/// What every test starts from.
#[derive(Clone)]
pub struct Fixture {
    selection: Selection,
    search: Search,
    world: World,
    checked: Checked,
    seed: u64,
    /// What a test is to the API.
    info: Info,
}

/// How a test ended.
#[derive(Debug, Default)]
pub struct TestOutcome {
    /// Why it failed, with the deaths that led to that. A test that passed has none.
    pub failure: Vec<Diagnostic>,
    /// The end of what the scripts and the test logged, and of the notices about the run.
    pub output: Vec<String>,
}

impl Fixture {
    /// `checked` is what [`check`](crate::check) made of the first three, and must be able to start.
    pub fn new(
        selection: Selection,
        search: Search,
        world: World,
        checked: Checked,
        seed: u64,
    ) -> Result<Self, Diagnostic> {
        let version = checked.infos().map(|info| info.api_version).fold(ApiVersion::BASE, Ord::max);
        let text = include_str!("info.nut").replace("VERSION", &version.to_string());
        let info = Info::read(
            &Package::from_memory("test", &[("info.nut", text.as_bytes())]),
            memory_limit(&world),
        )?;
        Ok(Self { selection, search, world, checked, seed, info })
    }

    /// The scripts' own lines and functions, none of which has run.
    pub fn blank_coverage(&self) -> Coverage {
        Coverage::blank(self.checked.own_sources())
    }

    /// Runs a test in a fresh world, and adds what it ran to `coverage`.
    pub fn run(&self, suite: &Suite, test: &Test, coverage: Option<&mut Coverage>) -> TestOutcome {
        bench::run(self, suite, test, coverage)
    }
}
