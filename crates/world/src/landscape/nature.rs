//! What nature does to land that has been worked: grass, snow, sand and the sea come back.
//!
//! The game visits every tile once in 256 ticks. Coupler visits, on the same ticks, only the tiles that
//! have been disturbed, until they have settled.

use crate::{
    Climate, Ground, Map, Owner, Shape, Side, Tile, TileIndex, TileKind, TropicZone, WaterClass, WaterKind,
    World,
};

/// The steps to the eight tiles around one.
const AROUND: [(i32, i32); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];

/// Has a changed tile visited, and at sea level the water and shores around it too.
pub(crate) fn disturb(world: &mut World, at: TileIndex) {
    world.watch(at);
    if world.map.min_height(at) == 0 {
        for (dx, dy) in AROUND {
            world.map.offset(at, dx, dy).into_iter().for_each(|next| world.watch(next));
        }
    }
}

/// Visits a tile that has neither a house nor an industry, and says whether to come again.
pub(crate) fn visit(world: &mut World, at: TileIndex) -> bool {
    let tile = world.map.tile(at);
    if tile.kind() == TileKind::Clear {
        let covered = cover(world, at);
        let is_thin = covered.ground() == Some(Ground::Grass) && covered.density() < 3;
        let grown = if is_thin { covered.with_grass_advanced() } else { covered };
        world.map.set_tile(at, grown);
        return grown != tile;
    }
    if spills(&world.map, at) {
        for step in AROUND {
            flood(world, at, step);
        }
    } else if tile.is_coast() && !is_washed(&world.map, at) {
        let dry = if tile.kind() == TileKind::Trees {
            tile.with_wet_roots(false)
        } else {
            tile.cleared(Ground::Grass, 3)
        };
        world.map.set_tile(at, dry);
        return true;
    }
    false
}

/// Clear land with its snow or sand one visit nearer to what its place calls for.
fn cover(world: &World, at: TileIndex) -> Tile {
    let (map, tile) = (&world.map, world.map.tile(at));
    match world.settings.climate() {
        Climate::Arctic => {
            let snow_line = i64::from(world.snow_line());
            let depth = u8::try_from((i64::from(map.min_height(at)) + 1 - snow_line).min(3)).ok();
            match (tile.ground() == Some(Ground::Snow), depth) {
                (false, None) => tile,
                (false, Some(_)) => tile.with_snow(true),
                (true, None) if tile.density() == 0 => tile.with_snow(false),
                (true, depth) => {
                    let density = tile.density();
                    tile.with_density(depth.unwrap_or(0).clamp(density.saturating_sub(1), density + 1))
                }
            }
        }
        Climate::Tropic if tile.tropic_zone() == TropicZone::Desert => {
            let is_green = |next: Tile| {
                next.kind() != TileKind::Void
                    && (next.tropic_zone() != TropicZone::Desert
                        || next.water_class() == Some(WaterClass::Sea))
            };
            let is_fringe = Side::ALL
                .into_iter()
                .filter_map(|side| map.neighbour(at, side))
                .any(|it| is_green(map.tile(it)));
            tile.cleared(Ground::Desert, if is_fringe { 1 } else { 3 })
        }
        _ => tile,
    }
}

/// Whether the sea spreads from a tile.
fn spills(map: &Map, at: TileIndex) -> bool {
    let tile = map.tile(at);
    match tile.kind() {
        TileKind::Void => true,
        TileKind::Trees => false,
        TileKind::Rail => map.is_half_flooded(at),
        _ if tile.water_kind() == Some(WaterKind::Coast) => map.shape(at).has_one_raised_corner(),
        _ => tile.water_class() == Some(WaterClass::Sea),
    }
}

/// Whether the sea can enter a tile from the neighbour that is a step away.
fn is_open_towards(shape: Shape, step: (i32, i32)) -> bool {
    let low = shape.0.map(|height| height == shape.bottom());
    let sides = || Side::ALL.into_iter().filter(|side| side.step().0 * step.0 + side.step().1 * step.1 == 1);
    let low_ends = |side| shape.edge(side).into_iter().filter(|&height| height == shape.bottom()).count();
    // A tile with one low corner is reached from all three tiles there. Others need a whole side low.
    match low.into_iter().filter(|&is_low| is_low).count() {
        1 => sides().all(|side| low_ends(side) == 1),
        _ => sides().any(|side| side.step() == step && low_ends(side) == 2),
    }
}

fn is_washed(map: &Map, at: TileIndex) -> bool {
    let is_source = |(dx, dy)| map.offset(at, dx, dy).is_some_and(|next| spills(map, next));
    AROUND.into_iter().any(|step| is_open_towards(map.shape(at), step) && is_source(step))
}

/// Lets the sea into a neighbour. It takes only open land and trees.
fn flood(world: &mut World, from: TileIndex, (dx, dy): (i32, i32)) -> Option<()> {
    let at = world.map.offset(from, dx, dy)?;
    let (tile, shape) = (world.map.tile(at), world.map.shape(at));
    let is_land = matches!(tile.kind(), TileKind::Clear | TileKind::Trees) && !tile.is_coast();
    if is_land && shape.bottom() == 0 && is_open_towards(shape, (-dx, -dy)) {
        let flooded = match tile.kind() {
            _ if shape.is_flat() => tile.with_water(WaterClass::Sea, Owner::Water),
            TileKind::Trees if !shape.has_one_raised_corner() => tile.with_wet_roots(true),
            _ => tile.with_shore(),
        };
        world.map.set_tile(at, flooded);
        world.watch(at);
    }
    Some(())
}
