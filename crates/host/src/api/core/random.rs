//! `GSBase`: a script's own random numbers.

use crate::bind::prelude::*;

/// A SplitMix64 stream. It depends on the seed and the script alone, so that adding another script
/// to a run does not change it.
pub(crate) struct Random(pub u64);

impl Random {
    pub fn new(seed: u64, name: &str) -> Self {
        name.bytes().fold(Self(seed), |mut stream, byte| Self(stream.next_wide() ^ u64::from(byte)))
    }

    fn next_wide(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    pub fn draw(&mut self) -> u32 {
        (self.next_wide() >> 32) as u32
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
