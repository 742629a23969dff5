//! Runs the callbacks of industries and their tiles.
//!
//! A callback sees the world read-only, and writes to a draft of its storage. A question, such as whether a site
//! would do, drops the draft. What the game does in the course of a tick keeps it.

mod explain;
mod globals;
mod industry_variables;
mod land;
pub(in crate::economy) mod numbers;
pub(in crate::economy) mod scripts;
mod view;
mod watch;

use std::sync::{Mutex, MutexGuard, PoisonError};

use coupler_newgrf::callbacks::{Call, Evaluator, GroupId, Groups, REGISTERS, Runaway};

pub use explain::{Explanation, TraceRequest};
pub(super) use view::{About, View};
pub use watch::CallbackCost;

use super::Industry;
use crate::economy::{IndustryTypeId, Source};
use crate::{IndustryId, TileIndex, World};
use numbers::Callback;
use view::Draft;
use watch::Watch;

/// What a callback is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Industry(IndustryId),
    /// A type without an industry, as in the purchase list.
    Type(IndustryTypeId),
    /// A tile of an industry.
    Tile(TileIndex),
}

/// What a callback answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// `None` if it failed.
    pub result: Option<u16>,
    /// Registers 00 to 10F. Those below 100 hold only what a production result or the bridge reads.
    pub registers: Vec<u32>,
}

/// Working memory, and what is noted about callbacks. None of it is part of a world's state.
#[derive(Debug, Default)]
pub(super) struct Bench(Mutex<Box<Tools>>);

#[derive(Clone, Debug, Default)]
struct Tools {
    evaluator: Evaluator,
    draft: Draft,
    watch: Watch,
}

impl Bench {
    fn tools(&self) -> MutexGuard<'_, Box<Tools>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tools_mut(&mut self) -> &mut Tools {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Bench {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.tools().clone()))
    }
}

impl PartialEq for Bench {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A chain, ready to be run on one subject.
pub(super) struct Run<'a, 'w> {
    pub evaluator: &'a mut Evaluator,
    pub groups: &'w Groups,
    pub root: GroupId,
    pub view: View<'a, 'w>,
}

impl Run<'_, '_> {
    pub fn value(&mut self, call: Call) -> Result<Option<u16>, Runaway> {
        Ok(self.evaluator.run(self.groups, self.root, call, &mut self.view)?.value())
    }

    pub fn register(&self, index: u32) -> u32 {
        self.evaluator.registers().get(index)
    }
}

/// Every callback of an industry or a tile passes through here. `None` if there is no chain, or it ran away.
pub(super) fn evaluate<'w, T>(
    about: About<'w>,
    callback: u16,
    work: impl FnOnce(&mut Run<'_, 'w>) -> Result<T, Runaway>,
) -> Option<T> {
    let mut tools = about.world.economy.industries.bench.tools();
    let Tools { evaluator, draft, watch } = &mut **tools;
    draft.discard();
    let source = about.source()?;
    let (grf, root) = (about.world.base_data().grf(source.grf)?, source.root?);
    if watch.is_timing() {
        // Compiling happens once, and would drown the time of a callback that is seldom called.
        grf.groups.prepare(root, callback);
    }
    let started = watch.begin(&about, callback, evaluator)?;
    about.world.exert(100);
    let view = View { about, grf, source, callback, draft };
    let outcome = work(&mut Run { evaluator, groups: &grf.groups, root, view });
    watch.end(&about, callback, evaluator, started);
    outcome.map_err(|runaway| watch.give_up(&about, callback, &runaway.to_string())).ok()
}

/// A callback's result, or `None` if it fails. What it stores is dropped, unless [`commit`] follows.
pub(super) fn ask(about: About, call: Call) -> Option<u16> {
    evaluate(about, call.callback, |run| run.value(call))?
}

/// The same for a callback that may be switched off, and whose variable 10 is 0.
pub(super) fn consult(about: About, callback: Callback, var18: u32) -> Option<u16> {
    about.uses(callback).then(|| ask(about, Call { callback: callback.number, var10: 0, var18 }))?
}

/// Keeps what the last callback stored.
pub(super) fn commit(world: &mut World) {
    let industries = &mut world.economy.industries;
    let draft = &mut industries.bench.tools_mut().draft;
    if let Some(industry) = draft.industry.take().and_then(|id| industries.pool.get_mut(id)) {
        industry.storage.copy(draft.of_industry.values());
    }
    if let Some((town, grfid)) = draft.town.take() {
        let stores = industries.town_stores.entry(town).or_default();
        stores.entry(grfid).or_default().copy(draft.of_town.values());
    }
}

/// Runs a callback of an industry that exists, if its type has it, and keeps what it stores.
pub(super) fn perform(
    world: &mut World,
    id: IndustryId,
    callback: Callback,
    var10: u32,
    var18: u32,
) -> Option<u16> {
    let about = About::industry(world, id).filter(|about| about.uses(callback))?;
    let result = ask(about, Call { callback: callback.number, var10, var18 });
    commit(world);
    result
}

impl About<'_> {
    /// Reports a fault of the NewGRF, once for each type and callback.
    pub fn complain(&self, callback: u16, problem: &str) {
        self.world.economy.industries.bench.tools().watch.complain(self, callback, problem);
    }

    /// The same, for a callback that would hold the run up if it were called again.
    pub fn give_up(&self, callback: u16, problem: &str) {
        self.world.economy.industries.bench.tools().watch.give_up(self, callback, problem);
    }

    pub fn unknown_result(&self, callback: Callback, result: u16) {
        self.complain(callback.number, &format!("gave {result:X}, which is no result of that callback"));
    }

    /// Reads a result that is yes or no. Before version 8 any other number is a yes without an error.
    pub fn is_yes(&self, callback: Callback, result: u16) -> bool {
        if result > 1 && self.version() >= 8 {
            self.unknown_result(callback, result);
        }
        result != 0
    }

    /// The version of the format that its NewGRF declares.
    pub fn version(&self) -> u8 {
        let grf = self.source().and_then(|Source { grf, .. }| self.world.base_data().grf(grf));
        grf.map_or(0, |grf| grf.format)
    }
}

impl World {
    /// Runs any callback, whether or not the NewGRF has switched it on, and drops what it stores. `given` fills
    /// registers for the callbacks of the bridge. `None` if the subject is not there or has no chain.
    pub fn ask_callback(&self, subject: Subject, call: Call, given: &[(u16, u32)]) -> Option<Reply> {
        evaluate(About::of(self, subject)?, call.callback, |run| {
            run.evaluator.give(given);
            let result = run.value(call)?;
            Ok(Reply { result, registers: (0..REGISTERS as u32).map(|index| run.register(index)).collect() })
        })
    }

    /// The same, but what it stores is kept. Its result is not acted on.
    pub fn run_callback(&mut self, subject: Subject, call: Call, given: &[(u16, u32)]) -> Option<Reply> {
        let reply = self.ask_callback(subject, call, given)?;
        commit(self);
        Some(reply)
    }
}

/// Random bits for what does not touch the world's stream, so that skipping a callback shifts nothing else.
pub(super) fn aside(world: &World, salt: u64) -> u32 {
    let moment = crate::Random::new(world.random.position() ^ world.clock.ticks.rotate_left(32)).next_u64();
    crate::Random::new(moment ^ salt).next_u32()
}

impl Industry {
    /// The game's count, which falls by one each tick.
    pub(super) fn counter(&self, world: &World) -> u16 {
        self.beat.wrapping_sub(world.economy.industries.counted)
    }
}
