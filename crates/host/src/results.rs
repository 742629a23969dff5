//! What a check or a run found, as plain data.

use std::collections::BTreeMap;

use coupler_diagnostics::Diagnostic;
use coupler_script_api::Holding;
use coupler_world::CompanyId;

use crate::Info;

/// Whose fault it is, if anything went wrong. A later variant outweighs an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Fine,
    /// A conflict, a broken script or a death.
    AddOnFault,
    /// Wrong usage, or input that cannot be found or read.
    BadInput,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Running,
    /// Its `Start()` returned, or it is an AI whose company is gone.
    Finished,
    Dead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Info,
    Warning,
    Error,
}

#[derive(Clone, Copy, Debug)]
pub struct LogLine<'a> {
    /// The script's place in the load order.
    pub script: usize,
    /// That of an AI ends in `#COMPANY` if another script has the same.
    pub short_name: &'a str,
    /// 0 while its files load.
    pub tick: u64,
    pub level: Level,
    pub text: &'a str,
}

/// Receives what a run has to say, as it happens. The host keeps none of it.
pub trait Sink {
    fn log(&mut self, line: LogLine<'_>);
    /// A script's death, or a notice about the run.
    fn diagnostic(&mut self, diagnostic: Diagnostic);
    /// For those who keep figures. The scripts have not had their turns yet.
    fn month_began(&mut self, _: &coupler_world::World) {}
    /// For those who show progress. It is called now and then, with the scripts' ticks so far.
    fn time_passed(&mut self, _: &coupler_world::World, _ticks: u64) {}
}

/// How the calls of one state-changing method ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Calls {
    pub done: u64,
    /// Refused for a precondition, by the world, or for want of a capability.
    pub failed: u64,
    /// Would have worked, in test mode.
    pub tested: u64,
}

/// One kind of thing that a script has put into the world and that is still there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Work {
    /// A plural such as "goals" or "town texts".
    pub kind: &'static str,
    pub entries: Vec<WorkEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkEntry {
    /// What it is about or whom it is for, such as a town's or a company's name.
    pub subject: String,
    /// As a player would read it. It may have several lines.
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct ScriptResult {
    pub info: Info,
    /// The company that an AI plays.
    pub company: Option<CompanyId>,
    pub state: State,
    pub settings: Vec<(String, i32)>,
    pub capabilities: Vec<Holding>,
    pub operations: u64,
    /// The ticks for which it lived.
    pub ticks: u64,
    /// The ticks in which it was not asleep.
    pub busy_ticks: u64,
    /// The most bytes that it held at the end of a turn.
    pub peak_memory: usize,
    pub log_lines: u64,
    /// By method, such as `GSGoal.New`.
    pub calls: BTreeMap<String, Calls>,
    pub work: Vec<Work>,
}

impl ScriptResult {
    /// The commands that changed the world.
    pub fn commands(&self) -> u64 {
        self.calls.values().map(|calls| calls.done).sum()
    }

    pub fn failed_commands(&self) -> u64 {
        self.calls.values().map(|calls| calls.failed).sum()
    }
}
