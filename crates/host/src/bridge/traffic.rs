//! A record of what crosses the bridge, for reports and tests. It is no part of the game's state.
//!
//! Scripts may query in their inner loops, so an exchange is kept as it came and put into words only on request.

use std::collections::VecDeque;

use coupler_newgrf::bridge::{Data, LONGEST_FORMAT};
use coupler_world::bridge::{Failure, Target};
use coupler_world::{Date, World, Ymd};
use rustc_hash::FxHashMap;

pub(super) const EXCHANGES_KEPT: usize = 100;
/// A script can make up any number of formats. Those past this many share the name [`OTHER_FORMATS`].
const MOST_FORMATS: usize = 1000;
const OTHER_FORMATS: &str = "(other formats)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Query,
    Trigger,
    Board,
}

impl Channel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Query => "query",
            Self::Trigger => "trigger",
            Self::Board => "board",
        }
    }
}

/// The calls of one script to one NewGRF in one format. A trigger to a group counts once for each industry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The script's place in the load order.
    pub script: usize,
    /// The NewGRF's place. An announcement to all has none, nor has a call that reached no NewGRF.
    pub newgrf: Option<usize>,
    pub channel: Channel,
    pub format: String,
    pub calls: u64,
    pub failures: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exchange {
    pub date: Ymd,
    /// Its place among the routes.
    pub route: usize,
    /// In words, such as `industry 5`.
    pub target: String,
    /// `None` if it was not JSON.
    pub request: Option<Data>,
    /// A query's answer, or why the call failed.
    pub reply: Result<Option<Data>, String>,
}

pub(super) enum Reply {
    Answer { result: u16, fields: Vec<u32> },
    Done,
    Failed(Failure),
}

impl From<Result<(), Failure>> for Reply {
    fn from(verdict: Result<(), Failure>) -> Self {
        verdict.map_or_else(Self::Failed, |()| Self::Done)
    }
}

struct Kept {
    date: Date,
    route: usize,
    target: Option<Target>,
    request: Option<Data>,
    reply: Reply,
}

#[derive(Default)]
pub struct Traffic {
    routes: Vec<Route>,
    by_format: FxHashMap<String, Vec<usize>>,
    latest: VecDeque<Kept>,
}

impl Traffic {
    /// In the order of their first use.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// The latest hundred, oldest first.
    pub fn exchanges(&self, world: &World) -> Vec<Exchange> {
        let exchange = |kept: &Kept| {
            let grf = self.routes[kept.route].newgrf.and_then(|grf| world.base_data().grf(grf));
            let output = |result: u16| grf?.file.bridge.outputs.get(&result.into());
            Exchange {
                date: world.clock().economy.calendar().split(kept.date),
                route: kept.route,
                target: match kept.target {
                    Some(Target::Industry(id)) => format!("industry {id}"),
                    Some(Target::Type(kind)) => format!("industry type {kind}"),
                    Some(Target::NewGrf(id)) => format!("NewGRF {id}"),
                    None => "all NewGRFs".to_owned(),
                },
                request: kept.request.clone(),
                reply: match &kept.reply {
                    Reply::Answer { result, fields } => Ok(output(*result).map(|output| output.data(fields))),
                    Reply::Done => Ok(None),
                    Reply::Failed(failure) => Err(failure.to_string()),
                },
            }
        };
        self.latest.iter().map(exchange).collect()
    }

    pub(super) fn record(&mut self, world: &World, call: Call, request: Option<Data>, reply: Reply) {
        let route = self.route(&call, call.target.and_then(|target| world.answering_grf(target).ok()));
        self.routes[route].calls += 1;
        self.routes[route].failures += u64::from(matches!(reply, Reply::Failed(_)));
        if self.latest.len() == EXCHANGES_KEPT {
            self.latest.pop_front();
        }
        self.latest.push_back(Kept {
            date: world.clock().economy.date(),
            route,
            target: call.target,
            request,
            reply,
        });
    }

    fn route(&mut self, call: &Call, newgrf: Option<usize>) -> usize {
        let Call { script, channel, format, .. } = *call;
        let fits = |route: &Route| (route.script, route.newgrf, route.channel) == (script, newgrf, channel);
        match self.by_format.get(format) {
            Some(known) if let Some(&route) = known.iter().find(|&&route| fits(&self.routes[route])) => {
                return route;
            }
            None if format != OTHER_FORMATS
                && (self.by_format.len() >= MOST_FORMATS || format.len() > LONGEST_FORMAT) =>
            {
                return self.route(&Call { format: OTHER_FORMATS, ..*call }, newgrf);
            }
            _ => {}
        }
        self.by_format.entry(format.to_owned()).or_default().push(self.routes.len());
        self.routes.push(Route { script, newgrf, channel, format: format.to_owned(), calls: 0, failures: 0 });
        self.routes.len() - 1
    }
}

/// Who says something to whom.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub script: usize,
    pub channel: Channel,
    pub target: Option<Target>,
    pub format: &'a str,
}
