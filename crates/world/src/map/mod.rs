//! The grid of tiles and its geometry.

mod area;
mod grid;
mod load;
mod shape;
mod stored;
mod tile;
mod ways;

pub use area::Area;
pub(crate) use grid::Place;
pub use shape::{Deck, Shape};
pub use tile::{Ground, Tile, TileKind, TropicZone, WaterClass, WaterKind};
pub use ways::{Mode, RoadLayer, Side, StationPart};

use serde::Deserialize;

use crate::TileIndex;

/// Which corners of a tile stand above its lowest, in the game's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slope(pub u8);

impl Slope {
    pub const FLAT: Self = Self(0);
    pub const WEST: u8 = 1;
    pub const SOUTH: u8 = 2;
    pub const EAST: u8 = 4;
    pub const NORTH: u8 = 8;
    /// One corner is two levels above the opposite one.
    pub const STEEP: u8 = 16;

    pub fn is_steep(self) -> bool {
        self.0 & Self::STEEP != 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "stored::Planes")]
pub struct Map {
    width_bits: u32,
    height: u32,
    tiles: grid::Grid,
}

impl Map {
    pub fn width(&self) -> u32 {
        1 << self.width_bits
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    /// The number of tiles, the void border included.
    pub fn size(&self) -> u32 {
        self.tiles.len() as u32
    }

    pub fn indices(&self) -> impl Iterator<Item = TileIndex> + use<> {
        (0..self.size()).map(TileIndex)
    }

    /// The tile at an index. Everything outside the map is void.
    #[inline]
    pub fn tile(&self, at: TileIndex) -> Tile {
        self.tiles.get(at.0 as usize).unwrap_or(Tile::VOID)
    }

    /// Replaces a tile. An index outside the map is ignored.
    #[inline]
    pub fn set_tile(&mut self, at: TileIndex, tile: Tile) {
        self.tiles.set(at.0 as usize, tile);
    }

    /// The place of a tile of the map, which holds until [`Map::move_to_end`].
    pub(crate) fn place(&mut self, at: TileIndex) -> Place {
        self.tiles.place(at.0 as usize, false)
    }

    /// Puts a tile just after the one that was moved last.
    pub(crate) fn move_to_end(&mut self, at: TileIndex) -> Place {
        self.tiles.place(at.0 as usize, true)
    }

    #[inline]
    pub(crate) fn tile_at(&self, place: Place) -> Tile {
        self.tiles.at_place(place)
    }

    /// False for the void border, and for anything beyond it.
    #[inline]
    pub fn is_valid(&self, at: TileIndex) -> bool {
        self.tile(at).kind() != TileKind::Void
    }

    #[inline]
    pub fn xy(&self, at: TileIndex) -> (u32, u32) {
        (at.0 & (self.width() - 1), at.0 >> self.width_bits)
    }

    /// The index of a place, if it is on the map.
    #[inline]
    pub fn index(&self, x: u32, y: u32) -> Option<TileIndex> {
        (x < self.width() && y < self.height).then(|| TileIndex(y << self.width_bits | x))
    }

    /// The tile at an offset from another, if it is on the map.
    #[inline]
    pub fn offset(&self, from: TileIndex, dx: i32, dy: i32) -> Option<TileIndex> {
        let (x, y) = self.xy(from);
        self.index(x.checked_add_signed(dx)?, y.checked_add_signed(dy)?)
    }

    fn deltas(&self, a: TileIndex, b: TileIndex) -> (u32, u32) {
        let ((ax, ay), (bx, by)) = (self.xy(a), self.xy(b));
        (ax.abs_diff(bx), ay.abs_diff(by))
    }

    pub fn distance_manhattan(&self, a: TileIndex, b: TileIndex) -> u32 {
        let (dx, dy) = self.deltas(a, b);
        dx + dy
    }

    pub fn distance_max(&self, a: TileIndex, b: TileIndex) -> u32 {
        let (dx, dy) = self.deltas(a, b);
        dx.max(dy)
    }

    pub fn distance_square(&self, a: TileIndex, b: TileIndex) -> u32 {
        let (dx, dy) = self.deltas(a, b);
        (dx * dx).wrapping_add(dy.wrapping_mul(dy))
    }

    pub fn distance_from_edge(&self, at: TileIndex) -> u32 {
        let (x, y) = self.xy(at);
        x.min(y).min(self.width() - 1 - x).min((self.height - 1).saturating_sub(y))
    }

    /// The heights of a tile's west, south, east and north corners.
    pub fn corners(&self, at: TileIndex) -> [u8; 4] {
        let (x, y) = self.xy(at);
        let height = |dx: u32, dy: u32| {
            let corner = self.index((x + dx).min(self.width() - 1), (y + dy).min(self.height - 1));
            corner.map_or(0, |corner| self.tile(corner).height)
        };
        [height(1, 0), height(1, 1), height(0, 1), height(0, 0)]
    }

    pub fn min_height(&self, at: TileIndex) -> u8 {
        self.shape(at).bottom()
    }

    pub fn max_height(&self, at: TileIndex) -> u8 {
        self.shape(at).top()
    }

    pub fn slope(&self, at: TileIndex) -> Slope {
        self.shape(at).slope()
    }
}
