//! Finds what is due on a tick without looking at anything else.

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::stored::{Checked, require};
use crate::{Map, TileIndex};

/// Things that are each due once in 256 ticks.
#[derive(Clone, Debug, PartialEq)]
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
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "StoredVisits")]
pub(super) struct TileVisits {
    /// The tile that was to be visited next, and the low byte of the tick count then. `phases` follows from it.
    origin: (TileIndex, u8),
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
        Ok(Self::new(map.size(), TileIndex(first), ticks as u8))
    }

    fn new(tiles: u32, first: TileIndex, ticks: u8) -> Self {
        let taps = TAPS[tiles.ilog2() as usize - 12];
        let mut order = std::iter::successors(Some(first.0), |tile| Some((tile >> 1) ^ ((tile & 1) * taps)));
        let mut phases = vec![0; tiles as usize];
        for ahead in 1..=256 {
            let phase = (u32::from(ticks) + ahead) as u8;
            // The sequence lacks tile 0, which takes a turn in phase 0.
            for tile in order.by_ref().take(phases.len() / 256 - usize::from(phase == 0)) {
                phases[tile as usize] = phase;
            }
        }
        Self { origin: (first, ticks), phases, wheel: Wheel::default() }
    }

    pub fn check(&self, map: &Map) -> Checked {
        require(self.phases.len() == map.size() as usize, "the visits to tiles are for a map of another size")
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

#[derive(Serialize, Deserialize)]
struct StoredVisits {
    first_tile: TileIndex,
    first_tick: u8,
    /// A bit for each tile, the lowest first.
    is_visited: ByteBuf,
}

impl Serialize for TileVisits {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut bits = vec![0; self.phases.len() / 8];
        self.tiles().for_each(|at| bits[at.0 as usize / 8] |= 1 << (at.0 % 8));
        let (first_tile, first_tick) = self.origin;
        StoredVisits { first_tile, first_tick, is_visited: bits.into() }.serialize(serializer)
    }
}

impl TryFrom<StoredVisits> for TileVisits {
    type Error = String;

    fn try_from(stored: StoredVisits) -> std::result::Result<Self, String> {
        let (bits, tiles) = (stored.is_visited.as_slice(), stored.is_visited.len().saturating_mul(8));
        let fits = tiles.is_power_of_two() && (1 << 12..=1 << 24).contains(&tiles);
        require(
            fits && (1..tiles).contains(&(stored.first_tile.0 as usize)),
            "the visits to tiles fit no map",
        )?;
        let mut visits = Self::new(tiles as u32, stored.first_tile, stored.first_tick);
        let visited = (0..tiles).filter(|at| bits[at / 8] >> (at % 8) & 1 != 0);
        visited.for_each(|at| visits.add(TileIndex(at as u32)));
        Ok(visits)
    }
}
