//! How the tiles lie in memory.
//!
//! Nearly all of a map is open land, trees and water, of which there are a few thousand different tiles. Those are
//! kept once each, which takes a third of the memory. A tile that is built on or changed has a place of its own.

use rustc_hash::FxHashMap;

use super::{Tile, TileKind};

/// In a cell: other cells may name the same tile, so it must not be written.
const SHARED: u32 = 1 << 31;
/// Real maps stay far below. It bounds the memory that a map of noise takes.
const MOST_SHARED: usize = 1 << 20;

/// Where a tile lies in memory. Reading it from there spares a look at the cells, which are far larger than a cache.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place(u32);

#[derive(Clone, Debug)]
pub(super) struct Grid {
    /// For each tile of the map, its place in `tiles`.
    cells: Vec<u32>,
    tiles: Vec<Tile>,
}

impl Grid {
    #[inline]
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn get(&self, at: usize) -> Option<Tile> {
        self.tiles.get((self.cells.get(at)? & !SHARED) as usize).copied()
    }

    /// Does nothing past the end.
    #[inline]
    pub fn set(&mut self, at: usize, tile: Tile) {
        match self.cells.get_mut(at) {
            Some(cell) if *cell & SHARED == 0 => self.tiles[*cell as usize] = tile,
            Some(cell) => {
                *cell = self.tiles.len() as u32;
                self.tiles.push(tile);
            }
            None => {}
        }
    }

    /// Gives a tile a place of its own, where it stays until it is moved. `moves` asks for a new one at the end.
    pub fn place(&mut self, at: usize, moves: bool) -> Place {
        let cell = &mut self.cells[at];
        if moves || *cell & SHARED != 0 {
            self.tiles.push(self.tiles[(*cell & !SHARED) as usize]);
            *cell = self.tiles.len() as u32 - 1;
        }
        Place(*cell)
    }

    #[inline]
    pub fn at_place(&self, place: Place) -> Tile {
        self.tiles[place.0 as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = Tile> {
        self.cells.iter().map(|cell| self.tiles[(cell & !SHARED) as usize])
    }

    pub fn change_all(&mut self, change: impl Fn(Tile) -> Tile) {
        self.tiles.iter_mut().for_each(|tile| *tile = change(*tile));
    }

    /// The first tile whose kind the game does not have.
    pub fn first_unknown(&self) -> Option<usize> {
        let is_unknown = |tile: Tile| tile.kind_and_zone >> 4 > TileKind::Object as u8;
        self.tiles.iter().copied().any(is_unknown).then(|| self.iter().position(is_unknown))?
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Grid {}

/// Adds a value to the part of a tile that one plane holds.
pub(super) type Part = fn(&mut Tile, u16);

/// Makes a grid from planes, each of which has one part of every tile. Until its plane comes, a part is 0.
pub(super) struct Weaver {
    grid: Grid,
    shared: usize,
    /// What a shared cell becomes with a value of the present plane.
    next: FxHashMap<u64, u32>,
}

impl Weaver {
    pub fn new() -> Self {
        Self {
            grid: Grid { cells: Vec::new(), tiles: vec![Tile::default()] },
            shared: 0,
            next: Default::default(),
        }
    }

    /// Takes a piece of a plane, from the tile `start` on, in big-endian values of `WIDTH` bytes. Each plane must
    /// come whole and in order, and that of the kinds is best first.
    pub fn add<const WIDTH: usize>(&mut self, part: Part, start: usize, bytes: &[u8]) {
        const RUN: usize = 16;
        let Self { grid: Grid { cells, tiles }, shared, next } = self;
        let values = bytes.as_chunks::<WIDTH>().0;
        if start == 0 {
            next.clear();
        }
        cells.resize(cells.len().max(start + values.len()), SHARED);
        for (cells, values) in cells[start..].chunks_mut(RUN).zip(values.chunks(RUN)) {
            if values.as_flattened().iter().fold(0, |bits, byte| bits | byte) == 0 {
                continue;
            }
            for (cell, value) in cells.iter_mut().zip(values) {
                let value = value.iter().fold(0, |high, &low| high << 8 | u16::from(low));
                let key = u64::from(*cell) << 16 | u64::from(value);
                if value == 0 {
                } else if *cell & SHARED == 0 {
                    part(&mut tiles[*cell as usize], value);
                } else if let Some(&known) = next.get(&key) {
                    *cell = known;
                } else {
                    let mut tile = tiles[(*cell & !SHARED) as usize];
                    part(&mut tile, value);
                    *cell = tiles.len() as u32;
                    tiles.push(tile);
                    if is_common(tile) && *shared < MOST_SHARED {
                        *shared += 1;
                        *cell |= SHARED;
                        next.insert(key, *cell);
                    }
                }
            }
        }
    }

    pub fn finish(self) -> Grid {
        self.grid
    }
}

fn is_common(tile: Tile) -> bool {
    matches!(tile.kind(), TileKind::Clear | TileKind::Trees | TileKind::Water | TileKind::Void)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn sharing_cannot_be_seen() {
        let mut random = Random::new(1);
        let mut draw = |limit| random.below(limit) as u8;
        let mut tile = || Tile {
            kind_and_zone: [0, 0, 0x40, 0x30][usize::from(draw(4))],
            height: draw(3),
            m2: [0, 1, 0x100][usize::from(draw(3))],
            ..Tile::default()
        };
        let mut plain: Vec<_> = (0..999).map(|_| tile()).collect();
        let mut weaver = Weaver::new();
        let bytes = |part: fn(&Tile) -> u8| plain.iter().map(part).collect::<Vec<_>>();
        weaver.add::<1>(|tile, value| tile.kind_and_zone = value as u8, 0, &bytes(|tile| tile.kind_and_zone));
        for (number, piece) in bytes(|tile| tile.height).chunks(100).enumerate() {
            weaver.add::<1>(|tile, value| tile.height = value as u8, 100 * number, piece);
        }
        let words: Vec<_> = plain.iter().flat_map(|tile| tile.m2.to_be_bytes()).collect();
        weaver.add::<2>(|tile, value| tile.m2 = value, 0, &words);
        let mut grid = weaver.finish();
        assert!(grid.tiles.len() < plain.len() / 3);
        for at in (0..1500).map(|turn| turn * 7 % 999) {
            assert_eq!(grid.iter().collect::<Vec<_>>(), plain);
            plain[at] = tile();
            grid.set(at, plain[at]);
        }
        assert_eq!((grid.get(998), grid.get(999)), (Some(plain[998]), None));
    }
}
