//! What is noted about callbacks as they run: faults, and on request their cost and a trace.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use coupler_diagnostics::Diagnostic;
use coupler_newgrf::callbacks::{Evaluator, callback_name};

use super::{About, Explanation, TraceRequest};
use crate::World;
use crate::economy::IndustryTypeId;

/// A NewGRF, a type, whether it is the tiles of that type, and a callback.
type Key = (usize, IndustryTypeId, bool, u16);

#[derive(Clone, Debug, Default)]
pub(super) struct Watch {
    faults: Vec<Diagnostic>,
    reported: BTreeSet<Key>,
    /// Callbacks that did not end, and fail from then on without being run.
    abandoned: BTreeSet<Key>,
    profile: Option<Profile>,
    pub wanted: Option<TraceRequest>,
    pub explained: Option<Explanation>,
}

#[derive(Clone, Debug)]
struct Profile {
    is_timed: bool,
    /// Calls and nanoseconds.
    costs: BTreeMap<Key, (u64, u64)>,
}

/// What one callback of one industry type, or of its tiles, has cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallbackCost {
    pub newgrf: String,
    pub industry_type: String,
    pub is_for_tiles: bool,
    pub callback: u16,
    pub calls: u64,
    /// 0 unless timing was asked for.
    pub nanoseconds: u64,
}

pub(super) struct Started(Option<Instant>);

fn key(about: &About, callback: u16) -> Key {
    (about.source().map_or(0, |source| source.grf), about.kind.id, about.part.is_some(), callback)
}

/// Such as `callback 35 (monthly production change)`.
pub(super) fn title(callback: u16) -> String {
    match callback {
        0 => "the production callback".into(),
        _ => format!(
            "callback {callback:02X}{}",
            callback_name(callback).map_or(String::new(), |it| format!(" ({it})"))
        ),
    }
}

pub(super) fn newgrf_name(world: &World, grf: usize) -> String {
    world.base_data().grf(grf).map(|grf| grf.name.clone()).unwrap_or_default()
}

impl Watch {
    #[inline]
    pub fn is_timing(&self) -> bool {
        self.profile.as_ref().is_some_and(|profile| profile.is_timed)
    }

    /// `None` if the callback is not to be run.
    #[inline]
    pub fn begin(&mut self, about: &About, callback: u16, evaluator: &mut Evaluator) -> Option<Started> {
        if !self.abandoned.is_empty() && self.abandoned.contains(&key(about, callback)) {
            return None;
        }
        if self.wanted.is_some_and(|wanted| wanted.is_met(about, callback)) {
            evaluator.start_trace();
        }
        Some(Started(self.is_timing().then(Instant::now)))
    }

    #[inline]
    pub fn end(&mut self, about: &About, callback: u16, evaluator: &mut Evaluator, started: Started) {
        if let Some(profile) = &mut self.profile {
            let time = started.0.map_or(0, |start| start.elapsed().as_nanos() as u64);
            let cost = profile.costs.entry(key(about, callback)).or_default();
            *cost = (cost.0 + 1, cost.1 + time);
        }
        if self.wanted.is_some()
            && let Some(trace) = evaluator.take_trace()
        {
            (self.wanted, self.explained) = (None, Some(Explanation::new(about, callback, trace)));
        }
    }

    #[cold]
    pub fn complain(&mut self, about: &About, callback: u16, problem: &str) {
        if self.reported.insert(key(about, callback)) {
            let (world, whose) = (about.world, if about.part.is_some() { "a tile of " } else { "" });
            let newgrf = newgrf_name(world, key(about, callback).0);
            let message = format!("{newgrf}: {} of {whose}{} {problem}", title(callback), about.kind.name);
            let place =
                about.id.and_then(|id| Some(format!(" at {} (industry {id})", world.industry_name(id)?)));
            let date = world.clock.economy.ymd();
            let name = if callback == 0 { "production".into() } else { format!("{callback:02X}") };
            let which = about.id.map(|id| format!(":{id}")).unwrap_or_default();
            let fault = Diagnostic::error("newgrf-callback", message)
                .note(format!("it first did so on {date}{}", place.unwrap_or_default()));
            // An industry without a place is being set up, which may be before the run.
            self.faults.push(match about.at {
                Some(_) => {
                    fault.help(format!("`--trace {name}{which}@{date}` shows the way through its groups"))
                }
                None => fault,
            });
        }
    }

    #[cold]
    pub fn give_up(&mut self, about: &About, callback: u16, problem: &str) {
        self.reported.remove(&key(about, callback));
        self.complain(about, callback, &format!("is not called again: {problem}"));
        self.abandoned.insert(key(about, callback));
    }
}

impl World {
    /// Hands over the errors that industries' callbacks have made since the last call.
    pub fn take_callback_faults(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.economy.industries.bench.tools().watch.faults)
    }

    pub(crate) fn add_callback_fault(&self, fault: Diagnostic) {
        self.economy.industries.bench.tools().watch.faults.push(fault);
    }

    /// Counts callbacks from now on. Timing them reads the wall clock, which nothing else sees.
    pub fn profile_callbacks(&self, is_timed: bool) {
        self.economy.industries.bench.tools().watch.profile =
            Some(Profile { is_timed, costs: BTreeMap::new() });
    }

    /// By NewGRF, type and callback.
    pub fn callback_costs(&self) -> Vec<CallbackCost> {
        let tools = self.economy.industries.bench.tools();
        let cost = |(&(grf, kind, is_for_tiles, callback), &(calls, nanoseconds)): (&Key, &(u64, u64))| {
            let (newgrf, industry_type) =
                (newgrf_name(self, grf), self.base_data().industry_type(kind)?.name.clone());
            Some(CallbackCost { newgrf, industry_type, is_for_tiles, callback, calls, nanoseconds })
        };
        tools.watch.profile.iter().flat_map(|profile| &profile.costs).filter_map(cost).collect()
    }
}
