//! What variables tell about the land.

use crate::economy::{Town, towns};
use crate::{Climate, Map, Tile, TileIndex, TileKind, World, setting};

/// How far the searches for water and for land go.
const FURTHEST_WATER: u32 = 0x7F;
const FURTHEST_LAND: u32 = 0x200;

/// The tile at an offset of a nibble along x and one along y. It wraps round the map.
pub(super) fn nearby(map: &Map, from: TileIndex, offset: u32, is_signed: bool) -> TileIndex {
    let nibble = |bits: u32| if is_signed && bits & 8 != 0 { bits | !15 } else { bits & 15 };
    let shift = nibble(offset >> 4).wrapping_mul(map.width()).wrapping_add(nibble(offset));
    TileIndex(from.0.wrapping_add(shift) & (map.size() - 1))
}

/// Before version 8 of the format, heights are in eighths of a level.
pub(super) fn height_for(version: u8, level: u8) -> u32 {
    (u32::from(level) * if version < 8 { 8 } else { 1 }).min(0xFF)
}

/// 1 for desert, 2 for rainforest and 4 for snow.
pub(super) fn terrain(world: &World, at: TileIndex) -> u32 {
    match world.settings.climate() {
        Climate::Tropic => world.map.tile(at).tropic_zone() as u32,
        Climate::Arctic if world.map.is_snowy(at, world.snow_line()) => 4,
        _ => 0,
    }
}

/// A tile's kind, height, water, terrain and slope in one number.
pub(super) fn summary(world: &World, at: TileIndex, version: u8) -> u32 {
    let (tile, shape) = (world.map.tile(at), world.map.shape(at));
    let kind = if tile.is_coast() { TileKind::Water } else { tile.kind() };
    let water = tile.water_class().map_or(0, |class| class as u32 + 1);
    let surface = water << 5 | terrain(world, at) << 2 | u32::from(kind == TileKind::Water) << 1;
    (kind as u32) << 24
        | height_for(version, shape.bottom()) << 16
        | surface << 8
        | u32::from(shape.slope().0)
}

/// From 0 at a town's edge and beyond, to 4 in its centre.
pub(super) fn town_zone(world: &World, town: &Town, at: TileIndex) -> u32 {
    towns::zone(world, town, at) as u32
}

/// The Manhattan distance to the nearest open water, or to the nearest tile that is none.
pub(super) fn distance_to(world: &World, from: TileIndex, seeks_water: bool) -> u32 {
    let map = &world.map;
    let is_sought = |tile: Tile| (tile.water_class().is_some() && !tile.is_coast()) == seeks_water;
    let first = world.settings.get(setting!("construction.freeform_edges")) as i32;
    let (columns, rows) = (first..map.width() as i32 - 1, first..map.height() as i32 - 1);
    let (x, y) = map.xy(from);
    let is_found = |dx: i32, dy: i32| {
        let (x, y) = (x as i32 + dx, y as i32 + dy);
        columns.contains(&x)
            && rows.contains(&y)
            && is_sought(map.tile(TileIndex(y as u32 * map.width() + x as u32)))
    };
    let is_on_ring =
        |&far: &i32| (-far..=far).any(|dy| is_found(far - dy.abs(), dy) || is_found(dy.abs() - far, dy));
    let limit = if seeks_water { FURTHEST_WATER } else { FURTHEST_LAND };
    if is_sought(map.tile(from)) {
        return 0;
    }
    (1..limit as i32).find(is_on_ring).map_or_else(
        || {
            let is_dry = |at| !matches!(map.tile(at).kind(), TileKind::Void | TileKind::Water);
            limit - u32::from(!seeks_water && map.indices().any(is_dry))
        },
        |distance| distance as u32,
    )
}

impl World {
    /// The tile at a signed offset of a nibble along x and one along y.
    pub(crate) fn nearby_tile(&self, at: TileIndex, offset: u8) -> TileIndex {
        nearby(&self.map, at, offset.into(), true)
    }

    pub(crate) fn tile_information(&self, at: TileIndex, grf: usize) -> u32 {
        summary(self, at, self.base_data().grf_version(grf))
    }

    pub(crate) fn terrain_type(&self, at: TileIndex) -> u32 {
        terrain(self, at)
    }
}
