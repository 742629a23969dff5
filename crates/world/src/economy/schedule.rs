//! Finds what is due on a tick without looking at anything else.

use std::cmp::Ordering;

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::stored::{Checked, require};
use crate::{Map, Place, Tile, TileIndex};

/// Things that are each due once in 256 ticks.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Wheel<T>(Vec<Vec<T>>);

impl<T> Default for Wheel<T> {
    fn default() -> Self {
        Self((0..256).map(|_| Vec::new()).collect())
    }
}

/// A way through the items of one phase: the last one so far, and where it was.
pub(super) struct Round<T>(Option<(usize, T)>);

impl<T> Round<T> {
    pub const START: Self = Self(None);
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

    /// The next item of a phase. Going by value lets a visit add and remove items.
    #[inline]
    pub fn next(&self, phase: u8, round: &mut Round<T>) -> Option<T> {
        let slot = &self.0[usize::from(phase)];
        let Round(last) = round;
        let place = match *last {
            None => 0,
            Some((place, item)) if slot.get(place) == Some(&item) => place + 1,
            Some((_, item)) => slot.partition_point(|&other| other <= item),
        };
        slot.get(place).copied().inspect(|&item| *last = Some((place, item)))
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
    wheel: Wheel<Visit>,
}

/// Visits are told apart and ordered by their tiles alone.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    at: TileIndex,
    place: Place,
}

impl PartialEq for Visit {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl Eq for Visit {}

impl PartialOrd for Visit {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Visit {
    fn cmp(&self, other: &Self) -> Ordering {
        self.at.cmp(&other.at)
    }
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

    pub fn add(&mut self, map: &mut Map, at: TileIndex) {
        self.wheel.insert(self.phases[at.0 as usize], Visit { at, place: map.place(at) });
    }

    pub fn remove(&mut self, at: TileIndex) {
        self.wheel.remove(self.phases[at.0 as usize], Visit { at, place: Place::default() });
    }

    /// Lays the tiles out in memory in the order of their visits. Those of one tick lie all over the map, and on
    /// a large one most of a run would go to waiting for them. It must follow the reading of a run save.
    pub fn line_up(&mut self, map: &mut Map) {
        self.wheel.0.iter_mut().flatten().for_each(|visit| visit.place = map.move_to_end(visit.at));
    }

    #[inline]
    pub fn next(&self, map: &Map, ticks: u64, round: &mut Round<Visit>) -> Option<(TileIndex, Tile)> {
        self.wheel.next(ticks as u8, round).map(|visit| (visit.at, map.tile_at(visit.place)))
    }

    pub fn tiles(&self) -> impl Iterator<Item = TileIndex> {
        self.wheel.iter().map(|visit| visit.at)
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
        for at in visited {
            visits
                .wheel
                .insert(visits.phases[at], Visit { at: TileIndex(at as u32), place: Place::default() });
        }
        Ok(visits)
    }
}
