//! Finds what is due on a tick without looking at anything else.

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use crate::{Map, TileIndex};

/// Things that are each due once in 256 ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Wheel<T>(Vec<Vec<T>>);

impl<T> Default for Wheel<T> {
    fn default() -> Self {
        Self((0..256).map(|_| Vec::new()).collect())
    }
}

impl<T: Copy + Ord> Wheel<T> {
    pub fn insert(&mut self, phase: u8, item: T) {
        let slot = &mut self.0[usize::from(phase)];
        if let Err(place) = slot.binary_search(&item) {
            slot.insert(place, item);
        }
    }

    pub fn remove(&mut self, phase: u8, item: T) {
        let slot = &mut self.0[usize::from(phase)];
        if let Ok(place) = slot.binary_search(&item) {
            slot.remove(place);
        }
    }

    /// The item of a phase that follows `previous`. Going by value lets a visit add and remove items.
    pub fn next(&self, phase: u8, previous: Option<T>) -> Option<T> {
        let slot = &self.0[usize::from(phase)];
        slot.get(slot.partition_point(|&item| Some(item) <= previous)).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.0.iter().flatten().copied()
    }
}

/// The game visits every tile once in 256 ticks. This holds the tiles that do something when visited, at the
/// same ticks, because those decide in which month an industry's output is counted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct TileVisits {
    /// For each tile, the low byte of the game's tick count when it is visited.
    phases: Vec<u8>,
    wheel: Wheel<TileIndex>,
}

/// The game's visiting order is the sequence of a shift register with these taps, for maps of 2^12 tiles up.
const TAPS: [u32; 13] = [
    0xD8F, 0x1296, 0x2496, 0x4357, 0x8679, 0x1030E, 0x206CD, 0x403FE, 0x807B8, 0x1004B2, 0x2006A8, 0x4004B2,
    0x800B87,
];

impl TileVisits {
    pub fn load(save: &Savegame, map: &Map, ticks: u64) -> Result<Self> {
        let record = save.single("DATE")?;
        let first: u32 = record.int("cur_tileloop_tile")?;
        if !(1..map.size()).contains(&first) {
            return Err(record.invalid("cur_tileloop_tile", "is not a tile of the map"));
        }
        let taps = TAPS[map.size().ilog2() as usize - 12];
        let mut order = std::iter::successors(Some(first), |tile| Some((tile >> 1) ^ ((tile & 1) * taps)));
        let mut phases = vec![0; map.size() as usize];
        for ahead in 1..=256 {
            let phase = ticks.wrapping_add(ahead) as u8;
            // The sequence lacks tile 0, which takes a turn in phase 0.
            for tile in order.by_ref().take(phases.len() / 256 - usize::from(phase == 0)) {
                phases[tile as usize] = phase;
            }
        }
        Ok(Self { phases, wheel: Wheel::default() })
    }

    pub fn add(&mut self, at: TileIndex) {
        self.wheel.insert(self.phases[at.0 as usize], at);
    }

    pub fn remove(&mut self, at: TileIndex) {
        self.wheel.remove(self.phases[at.0 as usize], at);
    }

    pub fn next(&self, ticks: u64, previous: Option<TileIndex>) -> Option<TileIndex> {
        self.wheel.next(ticks as u8, previous)
    }

    pub fn tiles(&self) -> impl Iterator<Item = TileIndex> {
        self.wheel.iter()
    }
}
