//! The game's numbers for what NewGRFs define.
//!
//! A NewGRF has numbers of its own. The game gives each thing a free one of its kind when it first meets it, and
//! keeps that for good, even if the NewGRF leaves.

use std::collections::BTreeMap;
use std::ops::Range;

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use crate::{EngineId, Id, Mode};

/// In place of a GRF ID: an engine that belongs to no NewGRF in particular.
pub(super) const SHARED: u32 = u32::MAX;
/// How many original engines there are of each mode. They take the first numbers, in this order.
const ORIGINAL_ENGINES: [(Mode, u16); 4] =
    [(Mode::Rail, 116), (Mode::Road, 88), (Mode::Water, 11), (Mode::Air, 41)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Claim {
    pub grfid: u32,
    pub local_id: u16,
    /// The original that takes its place if its NewGRF leaves.
    pub substitute: u16,
}

/// The numbers of one kind that are taken.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Claims(pub BTreeMap<u16, Claim>);

impl Claims {
    fn load(save: &Savegame, chunk: &str) -> Result<Self> {
        let mut claims = BTreeMap::new();
        for record in save.records(chunk)? {
            let record = record?;
            let (grfid, local_id) = (record.int("grfid")?, record.int("entity_id")?);
            let number = record.index().try_into().map_err(|_| record.damaged("its number is too high"))?;
            if (grfid, local_id) != (0, 0) {
                claims.insert(number, Claim { grfid, local_id, substitute: record.int("substitute_id")? });
            }
        }
        Ok(Self(claims))
    }

    /// Hands out numbers from a range, in order. Any claim past its end is dropped.
    pub fn allot(&mut self, range: Range<u16>) -> Allotment<'_> {
        self.0.retain(|number, _| range.contains(number));
        let numbers = self.0.iter().rev().map(|(&number, it)| ((it.grfid, it.local_id), number)).collect();
        Allotment { claims: self, numbers, free: range }
    }
}

pub(super) struct Allotment<'a> {
    claims: &'a mut Claims,
    /// By GRF ID and local number.
    pub numbers: BTreeMap<(u32, u16), u16>,
    free: Range<u16>,
}

impl Allotment<'_> {
    /// The number that a thing has, or else the first that is free and `is_open`. `None` if they have run out.
    pub fn number(&mut self, claim: Claim, is_open: impl Fn(u16) -> bool) -> Option<u16> {
        if let Some(&number) = self.numbers.get(&(claim.grfid, claim.local_id)) {
            return Some(number);
        }
        let number = self.free.find(|&number| !self.claims.0.contains_key(&number) && is_open(number))?;
        self.claims.0.insert(number, claim);
        self.numbers.insert((claim.grfid, claim.local_id), number);
        Some(number)
    }

    /// The numbers as scripts find them. The game's table has zeros in its free places, so zeros find the first.
    pub fn into_table(mut self) -> BTreeMap<(u32, u16), u16> {
        let free = (0..self.free.end).find(|number| !self.claims.0.contains_key(number));
        self.numbers.extend(free.map(|number| ((0, 0), number)));
        self.numbers
    }

    /// Fills each taken number that nothing defines with a copy of its substitute.
    pub fn fill_gaps<T>(&self, things: &mut Vec<Option<T>>, copy: impl Fn(u16, u16) -> Option<T>) {
        for (&number, claim) in &self.claims.0 {
            if things.get(usize::from(number)).is_none_or(Option::is_none) {
                *slot(things, number) = copy(number, claim.substitute);
            }
        }
    }
}

/// The place of a number in a list, which grows to have it.
pub(super) fn slot<T>(things: &mut Vec<Option<T>>, number: u16) -> &mut Option<T> {
    let index = usize::from(number);
    things.resize_with(things.len().max(index + 1), || None);
    &mut things[index]
}

/// What a NewGRF calls an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct EngineKey {
    pub mode: Mode,
    pub grfid: u32,
    pub local_id: u16,
}

impl EngineKey {
    fn originals() -> impl Iterator<Item = Self> {
        let of_mode = |(mode, count)| (0..count).map(move |local_id| Self { mode, grfid: SHARED, local_id });
        ORIGINAL_ENGINES.into_iter().flat_map(of_mode)
    }

    /// The number of the original that it starts from, if one has its local number.
    pub fn original(self) -> Option<usize> {
        let before: u16 = ORIGINAL_ENGINES[..self.mode as usize].iter().map(|&(_, count)| count).sum();
        (self.local_id < ORIGINAL_ENGINES[self.mode as usize].1).then(|| (before + self.local_id).into())
    }

    pub fn sortable(self) -> (u8, u32, u16) {
        (self.mode as u8, self.grfid, self.local_id)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Numbering {
    pub(super) industries: Claims,
    pub(super) industry_tiles: Claims,
    pub(super) houses: Claims,
    pub(super) airports: Claims,
    pub(super) objects: Claims,
    /// By number. It is empty while no NewGRF has touched an engine.
    engines: Vec<EngineKey>,
}

impl Numbering {
    pub(super) fn load(save: &Savegame) -> Result<Self> {
        let mut engines = BTreeMap::new();
        for record in save.records("EIDS")?.take(EngineId::LIMIT) {
            let record = record?;
            let mode = Mode::from_number(record.int("type")?);
            let mode = mode.ok_or_else(|| record.invalid("type", "is no kind of vehicle"))?;
            let key = EngineKey { mode, grfid: record.int("grfid")?, local_id: record.int("internal_id")? };
            engines.insert(record.index() as usize, key);
        }
        if engines.keys().enumerate().any(|(expected, &number)| number != expected) {
            return Err(save.invalid("EIDS", "the numbers of the engines have a gap"));
        }
        let mut numbering = Self {
            industries: Claims::load(save, "IIDS")?,
            industry_tiles: Claims::load(save, "TIDS")?,
            houses: Claims::load(save, "HIDS")?,
            airports: Claims::load(save, "APID")?,
            objects: Claims::load(save, "OBID")?,
            engines: Vec::new(),
        };
        numbering.set_engines(engines.into_values().collect());
        Ok(numbering)
    }

    pub(super) fn engines(&self) -> Vec<EngineKey> {
        let saved = self.engines.iter().copied().take(EngineId::LIMIT);
        saved.chain(EngineKey::originals().skip(self.engines.len())).collect()
    }

    pub(super) fn set_engines(&mut self, keys: Vec<EngineKey>) {
        self.engines = if keys.iter().copied().eq(EngineKey::originals()) { Vec::new() } else { keys };
    }
}
