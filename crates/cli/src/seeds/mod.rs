//! `coupler run --seeds`: the same run from many seeds, on several threads.

mod list;
mod tally;
mod trial;

use coupler_diagnostics::Diagnostic;
use coupler_host::{Checked, Length, Sink, Verdict};
use coupler_world::World;

pub use list::Seeds;

use crate::args::{self, Format};
use crate::output::Output;
use crate::parallel;
use crate::progress::Progress;
use tally::Tally;
use trial::Trial;

/// The report must have the scripts as they stand before their first tick.
pub fn run(
    Seeds(seeds): &Seeds,
    options: &args::Run,
    (world, checked): (&World, &Checked),
    length: Length,
    output: &mut Output,
) -> Result<Verdict, Diagnostic> {
    if options.format == Format::Log {
        return Err(Diagnostic::error("bad-seeds", "--seeds compares runs, and keeps no log")
            .help("--seed N --format log prints the log of one of them"));
    }
    let progress = &Progress::new(seeds.len());
    let trial = Trial { world, length, wants_hash: options.format == Format::Json, progress };
    let mut tally = Tally::new(output.report.scripts.len());
    let work = |checked: &mut Checked, &seed: &u64| trial.run(checked.clone(), seed);
    parallel::in_order(seeds, options.jobs, checked, work, |_, ending| tally.add(ending))?;
    progress.clear();
    let verdict = tally.verdict;
    let (spread, diagnostics) = tally.conclude(world, &mut output.report.scripts);
    diagnostics.into_iter().for_each(|diagnostic| output.diagnostic(diagnostic));
    output.report.spread = Some(spread);
    Ok(verdict)
}
