//! `GSBase`: a script's own random numbers.

use coupler_world::{AiRandom, Random as SplitMix};

use crate::bind::prelude::*;

/// A stream that adding another script to a run does not change.
pub(crate) enum Random {
    /// A Game Script's, which depends on the seed and its name.
    OfScript(SplitMix),
    /// An AI's, which is the one that the game keeps for its company.
    OfCompany(AiRandom),
}

impl Random {
    /// `saved` is what [`Random::position`] was when the run was saved.
    pub fn new(seed: u64, name: &str, of_company: Option<AiRandom>, saved: Option<u64>) -> Self {
        let of_name =
            || name.bytes().fold(seed, |state, byte| SplitMix::new(state).next_u64() ^ u64::from(byte));
        match of_company {
            Some(stream) => Self::OfCompany(saved.map_or(stream.varied(seed), AiRandom::from_bits)),
            None => Self::OfScript(SplitMix::new(saved.unwrap_or_else(of_name))),
        }
    }

    pub fn position(&self) -> u64 {
        match self {
            Self::OfScript(stream) => stream.position(),
            Self::OfCompany(stream) => stream.to_bits(),
        }
    }

    pub fn draw(&mut self) -> u32 {
        match self {
            Self::OfScript(stream) => stream.next_u32(),
            Self::OfCompany(stream) => stream.draw(),
        }
    }

    /// A number below `limit`, or 0 if that is 0.
    pub fn below(&mut self, limit: u32) -> u32 {
        ((u64::from(self.draw()) * u64::from(limit)) >> 32) as u32
    }
}

fn clamp(number: i64) -> u32 {
    number.clamp(0, u32::MAX.into()) as u32
}

fn rand(cx: &mut Ctx) -> i64 {
    cx.script.random.draw().into()
}

fn range(cx: &mut Ctx, limit: i64) -> i64 {
    cx.script.random.below(clamp(limit)).into()
}

fn chance(cx: &mut Ctx, hits: i64, out_of: i64) -> Answer<bool> {
    cx.require(clamp(hits) <= clamp(out_of))?;
    Ok(cx.script.random.below(clamp(out_of)) < clamp(hits))
}

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSBase.Rand", rand);
    b.bind("GSBase.RandRange", range);
    b.bind("GSBase.Chance", chance);
    b.bind("GSBase.RandItem", rand);
    b.bind("GSBase.RandRangeItem", |cx: &mut Ctx, _: i64, limit: i64| range(cx, limit));
    b.bind("GSBase.ChanceItem", |cx: &mut Ctx, _: i64, hits: i64, out_of: i64| chance(cx, hits, out_of));
}
