//! The methods of `Test` that let the scripts run.

use coupler_squirrel_vm::{Result, Value, Vm};
use coupler_world::TICKS_PER_DAY;

use super::bench::{Bench, Method, fail, failure};
use super::options::Given;
use crate::addon::fatal;
use crate::{Length, Resumed, Selection, check};

/// How long one test may run, which ends a loop that waits in vain.
const MAX_YEARS: u64 = 200;
/// A test has the operations for a thousand reloads.
const RELOAD_OPS: i64 = 100_000;
const DAY: u64 = TICKS_PER_DAY as u64;

pub(super) const METHODS: &[Method] = &[
    ("RunTicks(ticks)", |bench, _, args| {
        bench.run_ticks(Given::new("ticks", &args[0]).number()?).map(|()| Value::Null)
    }),
    ("RunDays(days)", |bench, _, args| bench.run_for("days", &args[0], 1, Length::Days)),
    ("RunMonths(months)", |bench, _, args| bench.run_for("months", &args[0], 30, Length::Months)),
    ("RunYears(years)", |bench, _, args| bench.run_for("years", &args[0], 365, Length::Years)),
    ("RunUntil(condition, days)", run_until),
    ("SaveAndReload()", |bench, vm, _| {
        vm.charge(RELOAD_OPS);
        bench.save_and_reload().map(|()| Value::Null)
    }),
];

/// Asks once a day, and answers with the days that it took.
fn run_until(bench: &mut Bench, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let limit: u32 = Given::new("days", &args[1]).number()?;
    for day in 0..=limit {
        if day > 0 {
            bench.run(Length::Days(1), DAY)?;
        }
        if vm.call(bench, &args[0], &vm.root().into(), &[])?.is_truthy() {
            return Ok(Value::Int(day.into()));
        }
    }
    Err(fail(format!("the condition still does not hold after {limit} days")))
}

impl Bench<'_> {
    pub(super) fn run_ticks(&mut self, ticks: u64) -> Result<()> {
        self.run(Length::Ticks(ticks), ticks)
    }

    fn run_for(
        &mut self,
        unit: &'static str,
        count: &Value,
        days: u64,
        length: fn(u32) -> Length,
    ) -> Result<Value> {
        let count = Given::new(unit, count).number()?;
        self.run(length(count), u64::from(count) * days * DAY).map(|()| Value::Null)
    }

    /// `ticks` is about how long that is.
    fn run(&mut self, length: Length, ticks: u64) -> Result<()> {
        self.ticks = self.ticks.saturating_add(ticks);
        if self.ticks > MAX_YEARS * 365 * DAY {
            return Err(fail(format!("a test may run the world for at most {MAX_YEARS} years")));
        }
        self.session.run(length, &mut self.record);
        self.require_no_errors()
    }

    pub(super) fn require_no_errors(&mut self) -> Result<()> {
        self.record.errors.extend(self.session.world().take_callback_faults());
        match self.record.errors.first() {
            None => Ok(()),
            Some(error) if error.code == "script-died" => Err(fail("a script died during this call")),
            Some(error) if error.code == "endless-pause" => {
                Err(fatal(failure("the days cannot pass").help("Test.RunTicks runs through a pause")))
            }
            Some(error) if error.code == "newgrf-callback" => {
                Err(fail("a NewGRF's callback has made an error"))
            }
            Some(_) => Err(fail("the run failed during this call")),
        }
    }

    /// Goes the way of `run --save` and a second `run`. The scripts get their data in their next turn.
    fn save_and_reload(&mut self) -> Result<()> {
        let save = self.session.save(&mut self.record);
        self.require_no_errors()?;
        self.count_coverage();
        let fixture = self.fixture;
        // Settings and AIs come from the save, as the test may have changed them.
        let resumed =
            Resumed { history: save.history, origins: vec![Default::default()], built_in: Vec::new() };
        let (params, saved_params, ais) = Default::default();
        let selection = Selection {
            resumed: Some(resumed),
            is_new_game: false,
            params,
            saved_params,
            ais,
            ..fixture.selection.clone()
        };
        let checked = check(&selection, fixture.search.clone(), &save.world);
        self.record.errors.extend(checked.diagnostics.iter().filter(|found| found.is_error()).cloned());
        self.require_no_errors()?;
        self.session = checked.start(save.world, fixture.seed);
        if self.coverage.is_some() {
            self.session.start_profiling();
        }
        self.state.index = self.session.admit_observer(&fixture.info).index;
        Ok(())
    }
}
