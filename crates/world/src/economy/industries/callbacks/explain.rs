//! Explains one call of a callback.

use coupler_newgrf::callbacks::{Call, PRODUCTION, RANDOM_TRIGGER, Trace};

use super::numbers::{LOCATION, is_for_tiles};
use super::watch::{newgrf_name, title};
use super::{About, evaluate};
use crate::economy::IndustryTypeId;
use crate::{Date, IndustryId, World, Ymd};

/// Which call to explain: the first that fits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TraceRequest {
    pub callback: u16,
    pub industry: Option<IndustryId>,
    pub kind: Option<IndustryTypeId>,
    /// The first day, on the economy's clock.
    pub from: Date,
}

#[derive(Clone, Debug)]
pub struct Explanation {
    pub newgrf: String,
    pub callback: u16,
    /// Such as `callback 35 (monthly production change)`.
    pub title: String,
    /// The industry, type or tile, in words.
    pub subject: String,
    pub date: Ymd,
    /// Whether the run made no such call, so that one was made for the trace, without any effect.
    pub is_staged: bool,
    pub trace: Trace,
}

impl TraceRequest {
    pub(super) fn is_met(self, about: &About, callback: u16) -> bool {
        callback == self.callback && about.world.clock.economy.date() >= self.from && self.concerns(about)
    }

    fn concerns(self, about: &About) -> bool {
        self.industry.is_none_or(|id| about.id == Some(id))
            && self.kind.is_none_or(|kind| about.kind.id == kind)
    }
}

impl Explanation {
    pub(super) fn new(about: &About, callback: u16, trace: Trace) -> Self {
        let world = about.world;
        let place = about.at.map(|at| world.map.xy(at)).map(|(x, y)| format!("{x}, {y}")).unwrap_or_default();
        let name = match (about.id, about.industry) {
            (Some(id), _) => format!("{} (industry {id})", world.industry_name(id).unwrap_or_default()),
            (None, Some(_)) if about.part.is_none() => format!("a planned {} at {place}", about.kind.name),
            (None, Some(_)) => format!("a planned {}", about.kind.name),
            (None, None) => format!("the type {}", about.kind.name),
        };
        Self {
            newgrf: newgrf_name(world, about.source().map_or(0, |source| source.grf)),
            callback,
            title: title(callback),
            subject: if about.part.is_some() { format!("tile {place} of {name}") } else { name },
            date: world.clock.economy.ymd(),
            is_staged: false,
            trace,
        }
    }
}

impl World {
    /// Has the next call that fits explained. That changes nothing in the world.
    pub fn trace_callback(&self, request: TraceRequest) {
        self.economy.industries.bench.tools().watch.wanted = Some(request);
    }

    /// The call that was asked for. If there was none, the first subject whose chain knows the callback is asked.
    pub fn take_explanation(&self) -> Option<Explanation> {
        let watched = || self.economy.industries.bench.tools();
        let wanted = watched().watch.wanted.take();
        if let Some(wanted) = wanted {
            let about = self.subject_for(wanted)?;
            self.trace_callback(TraceRequest { from: Date(0), ..wanted });
            let call = Call { callback: wanted.callback, ..Call::default() };
            evaluate(about, call.callback, |run| run.value(call));
        }
        Some(Explanation { is_staged: wanted.is_some(), ..watched().watch.explained.take()? })
    }

    fn subject_for(&self, wanted: TraceRequest) -> Option<About<'_>> {
        let (data, callback) = (self.base_data(), wanted.callback);
        let industries = self.economy.industries().ids().filter_map(|id| About::industry(self, id));
        let subjects: Vec<_> = if is_for_tiles(callback) {
            let tiles =
                industries.flat_map(|about| about.id.into_iter().flat_map(|id| self.industry_tiles(id)));
            tiles.filter_map(|at| About::tile(self, at)).collect()
        } else {
            // A site cannot be judged without a place.
            let types = data.industry_types().filter(|_| callback != LOCATION.number);
            industries.chain(types.map(|kind| About::kind(self, kind))).collect()
        };
        let chain = |about: &About| {
            let source = about.source().filter(|_| wanted.concerns(about))?;
            Some(data.grf(source.grf)?.groups.effects(source.root?, callback))
        };
        let knows = |about: &&About| {
            chain(about).is_some_and(|it| match callback {
                PRODUCTION => about.kind.keeps_stock(),
                RANDOM_TRIGGER => it.reseeds,
                _ => it.may_answer,
            })
        };
        subjects.iter().find(knows).or_else(|| subjects.iter().find(|about| chain(about).is_some())).copied()
    }
}
