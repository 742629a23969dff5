//! The progress bar of a long run. It is drawn on stderr, and only if that is a terminal.

use std::sync::Once;
use std::time::Duration;

use coupler_host::Length;
use coupler_world::{Date, World};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A run that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
/// What one run adds to the bar.
const STEPS: u64 = 10_000;

pub struct Progress {
    bar: ProgressBar,
    shown: Once,
}

impl Progress {
    pub fn new(runs: usize) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(runs as u64 * STEPS), ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid"))
            .with_message(if runs == 1 { "Running".into() } else { format!("Running {runs} seeds") })
            .with_finish(ProgressFinish::AndClear);
        Self { bar, shown: Once::new() }
    }

    /// Takes the bar off the screen while something else is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.shown.is_completed() { self.bar.suspend(print) } else { print() }
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    fn advance(&self, steps: u64) {
        if self.bar.elapsed() >= DELAY {
            self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.inc(steps);
    }
}

/// How far one run has come.
pub struct Meter {
    length: Length,
    first_day: Date,
    steps: u64,
}

impl Meter {
    pub fn new(length: Length, world: &World) -> Self {
        Self { length, first_day: world.clock().economy.date(), steps: 0 }
    }

    /// `ticks` are the scripts'.
    pub fn show(&mut self, progress: &Progress, world: &World, ticks: u64) {
        let days = u64::from(world.clock().economy.date().0.abs_diff(self.first_day.0));
        let (done, all) = match self.length {
            Length::Ticks(all) => (ticks, all),
            Length::Days(all) => (days, all.into()),
            Length::Months(all) => (days * 12, u64::from(all) * 365),
            Length::Years(all) => (days, u64::from(all) * 365),
        };
        self.reach(progress, done.saturating_mul(STEPS) / all.max(1));
    }

    pub fn complete(&mut self, progress: &Progress) {
        self.reach(progress, STEPS);
    }

    fn reach(&mut self, progress: &Progress, steps: u64) {
        let steps = steps.clamp(self.steps, STEPS);
        progress.advance(steps - std::mem::replace(&mut self.steps, steps));
    }
}
