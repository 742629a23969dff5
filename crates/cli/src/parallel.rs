//! Runs many worlds side by side, such that the threads' timing does not show.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use coupler_diagnostics::Diagnostic;
use coupler_host::STACK_SIZE;

/// Does `work` for every item, and hands the outcomes to `finish` in the items' order, each as soon as it can.
/// Each thread has a copy of `state`, and those are returned. By default there is one for each processor.
pub fn in_order<Item: Sync, State: Clone + Send, Outcome: Send>(
    items: &[Item],
    jobs: Option<NonZero<usize>>,
    state: &State,
    work: impl Fn(&mut State, &Item) -> Outcome + Sync,
    mut finish: impl FnMut(&Item, Outcome),
) -> Result<Vec<State>, Diagnostic> {
    let jobs = jobs.or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let (next, work) = (&AtomicUsize::new(0), &work);
    thread::scope(|scope| {
        let (sender, outcomes) = mpsc::channel();
        let start_worker = |_| {
            let (mut state, sender) = (state.clone(), sender.clone());
            thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { return state };
                    // Nobody listens if a later thread could not start.
                    let Ok(()) = sender.send((index, work(&mut state, item))) else { return state };
                }
            })
        };
        let workers: Result<Vec<_>, _> = (0..jobs.min(items.len())).map(start_worker).collect();
        let workers = workers.map_err(|cause| {
            Diagnostic::error("limit", format!("cannot start a thread: {cause}"))
                .help("ask for fewer with --jobs")
        })?;
        drop(sender);
        let (mut early, mut finished) = (BTreeMap::new(), 0);
        for (index, outcome) in outcomes {
            early.insert(index, outcome);
            while let Some(outcome) = early.remove(&finished) {
                finish(&items[finished], outcome);
                finished += 1;
            }
        }
        let joined = workers.into_iter().map(|worker| worker.join());
        Ok(joined.map(|state| state.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect())
    })
}
