//! Runs the callbacks of cargoes, houses and vehicles.
//!
//! Coupler lacks some of what these may read. A call that needs such a thing has no result: it is
//! [`Unanswered`], with the name of the NewGRF.

use std::cell::Cell;
use std::fmt;

use coupler_newgrf::callbacks::{Call, Environment, Evaluator, Registers, Scope};

use crate::economy::{Cargo, Source};
use crate::{Money, Refusal, World};

const PROFIT: u16 = 0x39;

/// The callback that keeps a question from being answered, in words that follow "Coupler does not model".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unanswered(pub String);

pub type Answer<T> = Result<T, Unanswered>;

impl fmt::Display for Unanswered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<Unanswered> for Refusal {
    fn from(unanswered: Unanswered) -> Self {
        Self::Unsupported(unanswered.0)
    }
}

/// What a variable gives.
pub(crate) enum Reading {
    Value(u32),
    /// The game has no such variable here either.
    Unavailable,
    /// The game has it and Coupler does not.
    Unmodelled,
}

/// The thing that a callback is about.
pub(crate) trait Subject {
    fn variable(&self, _: Scope, _number: u8, _parameter: u32, _: &Registers) -> Reading {
        Reading::Unavailable
    }

    fn random_bits(&self, _: Scope) -> Option<u32> {
        Some(0)
    }

    /// Persistent storage, if the scope has any. It is only read.
    fn stored(&self, _: Scope, _index: u32, _: &Registers) -> Option<u32> {
        None
    }

    fn has_storage(&self, _: Scope) -> bool {
        false
    }
}

impl Subject for Cargo {}

#[derive(Clone, Copy)]
enum Lack {
    Variable(u8),
    RandomBits,
    Storing,
}

struct Asking<'a, S> {
    world: &'a World,
    grf: usize,
    subject: &'a S,
    lack: Cell<Option<Lack>>,
}

impl<S> Asking<'_, S> {
    fn miss(&self, lack: Lack) {
        self.lack.set(self.lack.get().or(Some(lack)));
    }
}

impl<S: Subject> Environment for Asking<'_, S> {
    fn global(&self, number: u8) -> Option<u32> {
        self.world.global_variable(self.grf, number)
    }

    fn variable(&self, scope: Scope, number: u8, parameter: u32, registers: &Registers) -> Option<u32> {
        match self.subject.variable(scope, number, parameter, registers) {
            Reading::Value(value) => return Some(value),
            Reading::Unmodelled => self.miss(Lack::Variable(number)),
            Reading::Unavailable => {}
        }
        None
    }

    fn board(&self, index: u32) -> Option<u32> {
        self.world.board_variable(self.grf, index)
    }

    fn has_storage(&self, scope: Scope) -> bool {
        self.subject.has_storage(scope)
    }

    fn load(&self, scope: Scope, index: u32, registers: &Registers) -> u32 {
        self.subject.stored(scope, index, registers).unwrap_or(0)
    }

    fn store(&mut self, _: Scope, _: u32, _: u32, _: &Registers) {
        self.miss(Lack::Storing);
    }

    fn random_bits(&self, scope: Scope) -> u32 {
        self.subject.random_bits(scope).unwrap_or_else(|| {
            self.miss(Lack::RandomBits);
            0
        })
    }
}

impl World {
    /// A callback's result, or `None` if it fails, which leaves the decision to the properties.
    pub(crate) fn ask(&self, source: Source, call: Call, subject: &impl Subject) -> Answer<Option<u16>> {
        Ok(self.ask_for_text(source, call, subject)?.map(|(result, _)| result))
    }

    /// The same, with the registers from which a text takes its parameters.
    pub(crate) fn ask_for_text(
        &self,
        source: Source,
        call: Call,
        subject: &impl Subject,
    ) -> Answer<Option<(u16, [u32; 6])>> {
        let Some((groups, root)) = self.data.groups(source.grf).zip(source.root) else { return Ok(None) };
        self.exert(100);
        let mut asking = Asking { world: self, grf: source.grf, subject, lack: Cell::new(None) };
        let mut evaluator = Evaluator::default();
        let mut outcome = evaluator.run(groups, root, call, &mut asking);
        if asking.lack.take().is_some() {
            // A compiled chain may read ahead. A traced one reads only what it needs.
            evaluator.start_trace();
            outcome = evaluator.run(groups, root, call, &mut asking);
        }
        let flaw = match (asking.lack.get(), outcome) {
            (None, Ok(outcome)) => {
                let stack = std::array::from_fn(|at| evaluator.registers().get(0x100 + at as u32));
                return Ok(outcome.value().map(|result| (result, stack)));
            }
            (None, Err(runaway)) => format!("does not end: {runaway}"),
            (Some(Lack::Variable(number)), _) => format!("reads variable {number:02X}"),
            (Some(Lack::RandomBits), _) => {
                "reads the random bits of a neighbour, or of an unbuilt vehicle".to_owned()
            }
            (Some(Lack::Storing), _) => "writes to a town's storage".to_owned(),
        };
        let newgrf = self.data.describe_grf(source.grf);
        Err(Unanswered(format!("callback {:02X} of the NewGRF {newgrf} where it {flaw}", call.callback)))
    }

    /// Payment for carrying `units` over `distance` tiles in `periods` of 2.5 days.
    pub fn income(&self, cargo: &Cargo, units: u32, distance: u32, periods: u16) -> Answer<Money> {
        let inflation = self.market.payment_inflation;
        let var18 = distance.min(0xFFFF) | units.min(0xFF) << 16 | u32::from(periods.min(0xFF)) << 24;
        let call = Call { callback: PROFIT, var10: 0, var18 };
        let asked = cargo.source.filter(|_| cargo.callbacks & Cargo::ASKS_PROFIT != 0);
        Ok(match asked.map(|source| self.ask(source, call, cargo)).transpose()?.flatten() {
            // The factor has a sign in its 15 bits.
            Some(factor) => {
                (i64::from((factor << 1) as i16 >> 1) * i64::from(units))
                    .saturating_mul(cargo.rate(inflation))
                    / 8192
            }
            None => cargo.income(units, distance, periods, inflation),
        })
    }
}
