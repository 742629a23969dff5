//! `coupler run --seeds`: the same run from many seeds, on several threads.

mod list;
mod tally;
mod trial;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use coupler_diagnostics::Diagnostic;
use coupler_host::{Checked, Length, Sink, Verdict};
use coupler_world::World;

pub use list::Seeds;

use crate::STACK_SIZE;
use crate::args::{self, Format};
use crate::output::Output;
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
    let jobs = options.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let progress = &Progress::new(seeds.len());
    let trial = Trial { world, length, wants_hash: options.format == Format::Json, progress };
    let next = &AtomicUsize::new(0);
    let mut tally = Tally::new(output.report.scripts.len());
    std::thread::scope(|scope| {
        let (sender, endings) = mpsc::channel();
        for _ in 0..jobs.min(seeds.len()) {
            let (checked, sender) = (checked.clone(), sender.clone());
            let work = move || {
                loop {
                    let place = next.fetch_add(1, Ordering::Relaxed);
                    let Some(&seed) = seeds.get(place) else { return };
                    // Nobody listens if a later thread could not start.
                    let Ok(()) = sender.send((place, trial.run(checked.clone(), seed))) else { return };
                }
            };
            std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work).map_err(
                |cause| {
                    Diagnostic::error("limit", format!("cannot start a thread: {cause}"))
                        .help("ask for fewer with --jobs")
                },
            )?;
        }
        drop(sender);
        // Counting them in the order of their seeds makes the threads' timing invisible.
        let mut early = BTreeMap::new();
        for (place, ending) in endings {
            early.insert(place, ending);
            while let Some(ending) = early.remove(&tally.len()) {
                tally.add(ending);
            }
        }
        Ok::<_, Diagnostic>(())
    })?;
    progress.clear();
    let verdict = tally.verdict;
    let (spread, diagnostics) = tally.conclude(world, &mut output.report.scripts);
    diagnostics.into_iter().for_each(|diagnostic| output.diagnostic(diagnostic));
    output.report.spread = Some(spread);
    Ok(verdict)
}
