//! What scripts ask before they build: how roads can join on a slope, and where a station would serve an industry.

use coupler_world::economy::Industry;
use coupler_world::transport::PLAIN_CATCHMENT;
use coupler_world::{Area, IndustryId, Shape, Side, Slope, TileIndex, World, setting};

use super::map::valid;
use crate::api::effort;
use crate::bind::prelude::*;

/// The order in which the game lists the roads on a tile.
const ROAD_ORDER: [Side; 4] = [Side::NorthWest, Side::SouthWest, Side::SouthEast, Side::NorthEast];

/// Whether a road from `start` to `end` can be added to those on a tile, in the API's numbers.
#[derive(Clone, Copy)]
enum Join {
    Invalid = -1,
    Impossible,
    Possible,
    /// Building the half at `start` builds the other half too.
    AtOnce,
}

fn join(world: &World, slope: Slope, existing: &[Side], start: Side, end: Side) -> Join {
    let shape = Shape::of_slope(slope);
    let is_straight = start == end.opposite();
    if !world.settings().is_on(setting!("construction.build_on_slopes")) {
        let climbs = is_straight && shape.and_then(Shape::ramp).is_some_and(|up| up.is_in_line(start));
        return match existing.first() {
            _ if slope == Slope::FLAT => Join::Possible,
            None if climbs => Join::AtOnce,
            Some(first) if climbs && first.is_in_line(start) => Join::Possible,
            _ => Join::Impossible,
        };
    }
    let Some(shape) = shape else { return Join::Invalid };
    // Either all of it lies on a level foundation, or it is one straight road up the slope.
    if existing.iter().chain([&start, &end]).all(|&side| shape.is_high(side)) {
        Join::Possible
    } else if !is_straight
        || shape.incline(start).is_none()
        || existing.iter().any(|it| !it.is_in_line(start))
    {
        Join::Impossible
    } else if shape.is_high(start) || existing.contains(&end) {
        Join::Possible
    } else {
        Join::AtOnce
    }
}

fn join_by_offsets(cx: &mut Ctx, slope: u8, existing: Vec<i64>, start: i32, end: i32) -> i64 {
    let width = cx.world.map().width() as i32;
    let side =
        |offset: i32| Side::ALL.into_iter().find(|side| side.step().0 + side.step().1 * width == offset);
    let existing: Option<Vec<_>> = existing.into_iter().map(|offset| side(offset as i32)).collect();
    match (existing, side(start), side(end)) {
        (Some(existing), Some(start), Some(end)) if start != end => {
            join(cx.world, Slope(slope), &existing, start, end) as i64
        }
        _ => Join::Invalid as i64,
    }
}

fn join_here(world: &World, tile: u32, start: u32, end: u32) -> Option<Join> {
    let (map, at) = (world.map(), valid(world.map(), tile)?);
    let (start, end) = (map.side_towards(at, valid(map, start)?)?, map.side_towards(at, valid(map, end)?)?);
    let roads = map.tile(at).all_road_bits();
    let existing: Vec<_> = ROAD_ORDER.into_iter().filter(|side| roads & side.road_bit() != 0).collect();
    (start != end).then(|| join(world, map.slope(at), &existing, start, end))
}

/// The tiles from which a station reaches an industry that it may serve, and its reach.
fn surroundings(world: &World, id: u16, radius: i64) -> Option<(&Industry, Vec<TileIndex>, u32)> {
    let (map, id, settings) = (world.map(), IndustryId(id), world.settings());
    let industry = world.economy().industries().get(id).filter(|it| radius > 0 && world.is_servable(it))?;
    let radius = match settings.is_on(setting!("station.modified_catchment")) {
        true => radius.min(map.width().max(map.height()).into()) as u32,
        false => PLAIN_CATCHMENT,
    };
    let is_part = |&at: &TileIndex| map.tile(at).industry() == Some(id);
    let parts: Vec<_> = map.tiles_in(industry.area).filter(is_part).collect();
    let is_near = |&at: &TileIndex| parts.iter().any(|&part| map.distance_max(at, part) <= radius);
    let tiles = map.tiles_in(map.grow(industry.area, radius)).filter(|at| map.is_valid(*at) && !is_part(at));
    Some((industry, tiles.filter(is_near).collect(), radius))
}

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSRoad.CanBuildConnectedRoadParts", join_by_offsets);
    b.bind("GSRoad.CanBuildConnectedRoadPartsHere", |cx: &mut Ctx, tile: u32, start: u32, end: u32| {
        join_here(cx.world, tile, start, end).unwrap_or(Join::Invalid) as i64
    });
    b.list("GSTileList_IndustryProducing", |cx: &mut Ctx, id: u16, radius: i64| -> Answer<Vec<TileIndex>> {
        let Some((industry, tiles, _)) = surroundings(cx.world, id, radius) else { return Ok(Vec::new()) };
        cx.vm.exert(10 * tiles.len())?;
        Ok(if industry.outputs.is_empty() { Vec::new() } else { tiles })
    });
    b.list("GSTileList_IndustryAccepting", |cx: &mut Ctx, id: u16, radius: i64| -> Answer<Vec<TileIndex>> {
        let (world, map) = (&*cx.world, cx.world.map());
        let Some((industry, tiles, radius)) = surroundings(world, id, radius) else { return Ok(Vec::new()) };
        // Any tile in reach that takes one of its cargoes will do. Its own come first, as the likeliest.
        let mut takers = Vec::new();
        effort::visit(cx, map.grow(industry.area, 2 * radius), 20)?;
        for at in map.tiles_in(industry.area).chain(map.tiles_in(map.grow(industry.area, 2 * radius))) {
            let eighths = industry.inputs.iter().map(|it| world.acceptance(Area::single(at), it.cargo));
            takers.extend((cx.answered(eighths.sum::<Result<u32, _>>())? > 0).then_some(at));
        }
        let mut served = Vec::new();
        for at in tiles {
            let first = takers.iter().position(|&taker| map.distance_max(at, taker) <= radius);
            cx.vm.exert(first.unwrap_or(takers.len()))?;
            served.extend(first.map(|_| at));
        }
        Ok(served)
    });
}
