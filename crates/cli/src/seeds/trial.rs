//! The run of one seed, reduced to what is compared.

use coupler_diagnostics::Diagnostic;
use coupler_host::{Checked, Length, LogLine, ScriptResult, Sink, State, Verdict};
use coupler_report as report;
use coupler_world::{CargoId, CompanyId, World};

use crate::progress::{Meter, Progress};
use crate::results;

/// What a figure counts. The report has them in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Population,
    LargestTown,
    Towns,
    Industries,
    CompanyValue(CompanyId),
    Produced(CargoId),
    /// By the script's place in the load order.
    Script(usize, Deed),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Deed {
    Operations,
    Commands,
    FailedCommands,
    PeakMemory,
    Work(&'static str),
}

pub struct Ending {
    pub run: report::Run,
    pub verdict: Verdict,
    /// By script.
    pub states: Vec<State>,
    pub figures: Vec<(Measure, i64)>,
    pub diagnostics: Vec<Diagnostic>,
}

/// What the runs of all seeds have in common.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub world: &'a World,
    pub length: Length,
    pub wants_hash: bool,
    pub progress: &'a Progress,
}

/// Keeps diagnostics, and drops the log.
struct Listener<'a> {
    progress: &'a Progress,
    meter: Meter,
    diagnostics: Vec<Diagnostic>,
}

impl Sink for Listener<'_> {
    fn log(&mut self, _: LogLine<'_>) {}

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    fn time_passed(&mut self, world: &World, ticks: u64) {
        self.meter.show(self.progress, world, ticks);
    }
}

impl Trial<'_> {
    pub fn run(self, checked: Checked, seed: u64) -> Ending {
        let meter = Meter::new(self.length, self.world);
        let mut listener = Listener { progress: self.progress, meter, diagnostics: Vec::new() };
        let mut session = checked.start(self.world.clone(), seed);
        let verdict = session.run(self.length, &mut listener);
        let (run, scripts) = (results::run(&session, seed, self.wants_hash), session.results());
        let figures =
            of_world(session.world()).chain(scripts.iter().enumerate().flat_map(of_script)).collect();
        let faults = session.world().take_callback_faults();
        let verdict = if faults.is_empty() { verdict } else { Verdict::AddOnFault };
        listener.diagnostics.extend(faults);
        session.rehearse_saving(&mut listener);
        listener.meter.complete(self.progress);
        let states = scripts.iter().map(|script| script.state).collect();
        Ending { run, verdict, states, figures, diagnostics: listener.diagnostics }
    }
}

fn signed(count: u64) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

fn of_world(world: &World) -> impl Iterator<Item = (Measure, i64)> {
    let economy = world.economy();
    let populations = || economy.towns().values().map(|town| i64::from(town.population));
    let totals = [
        (Measure::Population, populations().sum()),
        (Measure::LargestTown, populations().max().unwrap_or(0)),
        (Measure::Towns, economy.towns().len() as i64),
        (Measure::Industries, economy.industries().len() as i64),
    ];
    let value = |id| Some((Measure::CompanyValue(id), world.company_value(id)?));
    let produced = world.production_by_cargo().into_iter();
    (totals.into_iter())
        .chain(world.companies().ids().filter_map(value))
        .chain(produced.map(|(cargo, amount)| (Measure::Produced(cargo), signed(amount))))
}

fn of_script((place, script): (usize, &ScriptResult)) -> impl Iterator<Item = (Measure, i64)> {
    let costs = [
        (Deed::Operations, script.operations),
        (Deed::Commands, script.commands()),
        (Deed::FailedCommands, script.failed_commands()),
        (Deed::PeakMemory, script.peak_memory as u64),
    ];
    let work = script.work.iter().map(|work| (Deed::Work(work.kind), work.entries.len() as u64));
    costs.into_iter().chain(work).map(move |(deed, count)| (Measure::Script(place, deed), signed(count)))
}
