//! The grid of tiles and its geometry.

mod area;
mod shape;
mod stored;
mod tile;
mod ways;

pub use area::Area;
pub use shape::{Deck, Shape};
pub use tile::{Ground, Tile, TileKind, TropicZone, WaterClass, WaterKind};
pub use ways::{Mode, RoadLayer, Side, StationPart};

use coupler_savegame::{Result, Savegame};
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
    tiles: Vec<Tile>,
}

impl Map {
    pub(crate) fn load(save: &Savegame) -> Result<Self> {
        let record = save.single("MAPS")?;
        let side = |name| match record.int::<u32>(name)? {
            side @ 64..=4096 if side.is_power_of_two() => Ok(side),
            side => Err(record.invalid(name, format_args!("is {side}, not a power of two from 64 to 4096"))),
        };
        let (width, height) = (side("dim_x")?, side("dim_y")?);
        let size = (width * height) as usize;
        let bytes = |tag| save.raw(tag, size);
        let words = |tag| Ok(save.raw(tag, 2 * size)?.as_chunks::<2>().0);
        let (kinds, heights, m1, m3) = (bytes("MAPT")?, bytes("MAPH")?, bytes("MAPO")?, bytes("M3LO")?);
        let (m4, m5, m6, m7) = (bytes("M3HI")?, bytes("MAP5")?, bytes("MAPE")?, bytes("MAP7")?);
        let (m2, m8) = (words("MAP2")?, words("MAP8")?);
        if let Some(at) = kinds.iter().position(|kind| kind >> 4 > TileKind::Object as u8) {
            return Err(save.invalid("MAPT", format!("tile {at} is of no known kind")));
        }
        let tile = |at: usize| Tile {
            kind_and_zone: kinds[at],
            height: heights[at],
            m1: m1[at],
            m2: u16::from_be_bytes(m2[at]),
            m3: m3[at],
            m4: m4[at],
            m5: m5[at],
            m6: m6[at],
            m7: m7[at],
            m8: u16::from_be_bytes(m8[at]),
        };
        let tiles = (0..size).map(|at| tile(at).normalised(save.version())).collect();
        Ok(Self { width_bits: width.ilog2(), height, tiles })
    }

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
        self.tiles.get(at.0 as usize).copied().unwrap_or(Tile::VOID)
    }

    /// Replaces a tile. An index outside the map is ignored.
    pub fn set_tile(&mut self, at: TileIndex, tile: Tile) {
        if let Some(slot) = self.tiles.get_mut(at.0 as usize) {
            *slot = tile;
        }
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
