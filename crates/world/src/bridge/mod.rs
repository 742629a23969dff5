//! The bridge between scripts and NewGRFs: queries, triggers and the board of announcements.
//!
//! A query only reads the world. Triggers and announcements are commands.

mod board;
mod query;

use std::collections::BTreeMap;

use coupler_newgrf::bridge::numbers::REPORT_SUCCESS;
use coupler_newgrf::bridge::{Data, Input, Invalid};
use coupler_newgrf::callbacks::Runaway;
use serde::{Deserialize, Serialize};

pub use board::Entry;
pub(crate) use board::{Board, forget_readings, refresh, restore};
pub(crate) use query::Request;
pub use query::{Answer, Target};

use crate::command::ensure;
use crate::{Cost, ErrorCode, IndustryId, Issuer, Refusal, World, economy};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Puts an entry on the board, in place of one with the same format and address.
    Announce(Entry),
    /// Goes to each industry once, in the order of their IDs. It passes over those that lack the format.
    Trigger { industries: Vec<IndustryId>, format: String, data: Data },
}

/// Why an exchange came to nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("there is no such industry, industry type or NewGRF")]
    NoTarget,
    #[error("the format is not declared")]
    Undeclared,
    #[error("{0}")]
    Invalid(Invalid),
    #[error("the board is full, at {} entries", coupler_newgrf::bridge::MOST_ENTRIES)]
    BoardFull,
    #[error("the callback failed")]
    CallbackFailed,
    #[error("{0}")]
    Runaway(Runaway),
    #[error("the callback gave {0}, and no JSON/CBOU/{0} is declared")]
    UndeclaredResult(u16),
    #[error("the NewGRF reported a failure")]
    Declined,
}

/// How each industry took a trigger, in the order of their IDs.
pub type Verdicts = Vec<(IndustryId, Result<(), Failure>)>;

/// Those of the last trigger, which are no part of a world's state.
#[derive(Clone, Debug, Default)]
pub(crate) struct LastVerdicts(Verdicts);

impl PartialEq for LastVerdicts {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

pub(crate) fn check(world: &World, issuer: Issuer, command: &Command) -> Result<Cost, Refusal> {
    ensure(issuer.is_deity() && world.examine(command).is_ok(), ErrorCode::Unknown).map(|()| Cost::FREE)
}

pub(crate) fn execute(world: &mut World, command: &Command) -> Option<u32> {
    match command {
        Command::Announce(entry) => board::announce(world, entry),
        Command::Trigger { industries, format, data } => {
            let plan = Plan::new(world, industries, format, data).ok()?;
            let verdicts = plan.requests().map(|(id, request)| {
                (id, request.and_then(|request| verdict(economy::trigger_industry(world, id, &request))))
            });
            world.last_verdicts = LastVerdicts(verdicts.collect());
        }
    }
    None
}

fn verdict(result: Option<u16>) -> Result<(), Failure> {
    (result.ok_or(Failure::CallbackFailed)? & REPORT_SUCCESS != 0).then_some(()).ok_or(Failure::Declined)
}

/// A trigger whose data suits every NewGRF that it goes to.
struct Plan<'a> {
    format: &'a str,
    data: &'a Data,
    /// Each industry's NewGRF.
    industries: BTreeMap<IndustryId, Result<usize, Failure>>,
    /// By NewGRF: its index for the format, and its registers.
    inputs: BTreeMap<usize, (u32, Vec<(u16, u32)>)>,
}

impl<'a> Plan<'a> {
    fn new(
        world: &World,
        industries: &[IndustryId],
        format: &'a str,
        data: &'a Data,
    ) -> Result<Self, Failure> {
        data.check().map_err(Failure::Invalid)?;
        let mut plan = Self { format, data, industries: BTreeMap::new(), inputs: BTreeMap::new() };
        for &id in industries {
            let found = world.input(Target::Industry(id), format);
            if let Ok((grf, input)) = found
                && !plan.inputs.contains_key(&grf)
            {
                plan.inputs.insert(grf, (input.index, input.registers(data).map_err(Failure::Invalid)?));
            }
            plan.industries.insert(id, found.map(|(grf, _)| grf));
        }
        match plan.industries.values().next() {
            Some(Err(failure)) if plan.inputs.is_empty() => Err(failure.clone()),
            _ => Ok(plan),
        }
    }

    fn requests(&self) -> impl Iterator<Item = (IndustryId, Result<Request<'_>, Failure>)> {
        let request = |grf| {
            let (index, registers) = &self.inputs[&grf];
            Request { format: self.format, data: self.data, index: *index, registers }
        };
        self.industries.iter().map(move |(&id, grf)| (id, grf.clone().map(request)))
    }
}

impl World {
    /// Why a command of the bridge would be refused.
    pub fn examine(&self, command: &Command) -> Result<(), Failure> {
        match command {
            Command::Announce(entry) => self.board.examine(entry),
            Command::Trigger { industries, format, data } => {
                Plan::new(self, industries, format, data).map(drop)
            }
        }
    }

    /// Hands over the outcome of the last trigger that was carried out.
    pub fn take_verdicts(&mut self) -> Verdicts {
        std::mem::take(&mut self.last_verdicts.0)
    }

    /// What each industry would say to a trigger if it were the only one to get it. Nothing changes.
    pub fn try_trigger(
        &self,
        industries: &[IndustryId],
        format: &str,
        data: &Data,
    ) -> Result<Verdicts, Failure> {
        let plan = Plan::new(self, industries, format, data)?;
        let ask = |id, request| verdict(economy::try_trigger(self, id, &request));
        Ok(plan.requests().map(|(id, request)| (id, request.and_then(|request| ask(id, request)))).collect())
    }

    /// The place in the load order of the NewGRF that answers for a target. An original industry has none.
    pub fn answering_grf(&self, target: Target) -> Result<usize, Failure> {
        let kind = match target {
            Target::Industry(id) => self.economy.industries().get(id).ok_or(Failure::NoTarget)?.kind,
            Target::Type(kind) => kind,
            Target::NewGrf(id) => {
                let mut grfs = self.data.newgrfs().into_iter().flat_map(|loaded| &loaded.grfs);
                return grfs.position(|grf| grf.id() == id && grf.is_active()).ok_or(Failure::NoTarget);
            }
        };
        Ok(self.data.industry_type(kind).ok_or(Failure::NoTarget)?.source.ok_or(Failure::Undeclared)?.grf)
    }

    fn input(&self, target: Target, format: &str) -> Result<(usize, &Input), Failure> {
        let grf = self.answering_grf(target)?;
        let input = self.data.grf(grf).and_then(|grf| grf.file.bridge.inputs.get(format));
        Ok((grf, input.ok_or(Failure::Undeclared)?))
    }
}
