//! Founding a town.

use serde::{Deserialize, Serialize};

use super::growth::{self, Growth};
use super::streets::{Pace, grow};
use super::{Goal, Layout, Standing, Town, check_name, roads};
use crate::MAX_NAME_CHARS;
use crate::command::ensure;
use crate::economy::{Event, TownEffect};
use crate::{
    Area, Climate, Cost, ErrorCode, Expense, Issuer, Refusal, Slope, Tile, TileIndex, TileKind, TownId,
    World, price, setting,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TownSize {
    Small,
    Medium,
    Large,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewTown {
    pub centre: TileIndex,
    pub size: TownSize,
    pub is_city: bool,
    /// `None` lets the place decide.
    pub layout: Option<Layout>,
    pub name_seed: u32,
    pub custom_name: Option<String>,
}

impl World {
    /// The first of some seeds whose name a new town may have.
    pub fn free_town_name(&self, seeds: impl IntoIterator<Item = u32>) -> Option<u32> {
        let is_free = |name: String| {
            name.chars().count() <= MAX_NAME_CHARS && self.economy.towns.named(&name).next().is_none()
        };
        let mut seeds = seeds.into_iter().inspect(|_| self.exert(300));
        seeds.find(|&seed| self.data.town_name(self.name_style(), seed).is_some_and(is_free))
    }
}

pub(in crate::economy) fn check_founding(
    world: &World,
    issuer: Issuer,
    plan: &NewTown,
) -> Result<Cost, Refusal> {
    let usual_layout = Layout::from_number(world.settings.get(setting!("economy.town_layout")) as usize);
    let company_may = match world.settings.get(setting!("economy.found_town")) {
        0 => false,
        1 => plan.layout == usual_layout,
        _ => true,
    };
    ensure(issuer.is_deity() || (company_may && plan.size != TownSize::Large), ErrorCode::Unknown)?;
    match &plan.custom_name {
        Some(name) => check_name(world, name)?,
        None => ensure(world.free_town_name([plan.name_seed]).is_some(), ErrorCode::NameIsNotUnique)?,
    }
    let (map, at) = (&world.map, plan.centre);
    let has_room = world.economy.towns().next_id().is_some()
        && map.distance_from_edge(at) >= 12
        && world.nearest_town_centre(at).is_none_or(|(distance, _)| distance >= 20);
    ensure(has_room, ErrorCode::Unknown)?;
    let is_open = matches!(map.tile(at).kind(), TileKind::Clear | TileKind::Trees);
    ensure(is_open && map.slope(at) == Slope::FLAT, ErrorCode::SiteUnsuitable)?;
    let factor = if plan.is_city { [20, 35, 55] } else { [15, 25, 40] }[plan.size as usize];
    Ok(Cost::new(world.price(price!("build_town")).saturating_mul(factor), Expense::Other))
}

pub(in crate::economy) fn found(world: &mut World, plan: &NewTown) -> Option<TownId> {
    // While it is laid out, the town has the zones of one that already has this many houses.
    let planned = 3 + 16 * plan.size as u32;
    let mut town = Town {
        centre: plan.centre,
        name_style: world.name_style(),
        name_seed: plan.name_seed,
        custom_name: plan.custom_name.clone(),
        houses: planned,
        is_city: plan.is_city,
        layout: plan.layout.or_else(|| layout_of_place(world.map.xy(plan.centre)))?,
        standings: [Standing { rating: 500, ..Standing::default() }; _],
        growth: Growth {
            interval: 17_569,
            counter: world.economy.towns().next_id()?.0 % 70,
            ..Growth::default()
        },
        visits_until_rebuild: 10,
        ..Town::default()
    };
    let needs: &[_] = match world.settings.climate() {
        Climate::Arctic => &[(TownEffect::Food, Goal::InSnow)],
        Climate::Tropic => &[(TownEffect::Food, Goal::InDesert), (TownEffect::Water, Goal::InDesert)],
        Climate::Temperate | Climate::Toyland => &[],
    };
    let possible = needs.iter().filter(|&&(effect, _)| world.data.cargo_for(effect).is_some());
    possible.for_each(|&(effect, goal)| town.goals[effect as usize] = goal);
    town.generate_name(&world.data);
    let name = town.name();
    let id = world.economy.towns.pool.add(town)?;
    world.economy.towns.names.insert((name, id));
    world.economy.towns.centres.insert(world.map.xy(plan.centre), id);
    for _ in 0..4 * planned {
        grow(world, id, Pace::Founding);
    }
    world.economy.towns.pool.get_mut(id)?.houses -= planned;
    growth::review_interval(world, id);
    growth::estimate_supply(world, id);
    reassign_roads(world, plan.centre);
    world.announce(Event::TownFounded(id));
    Some(id)
}

/// The game's choice where the layout is "random".
fn layout_of_place(place: (u32, u32)) -> Option<Layout> {
    Layout::from_number(tile_hash(place) as usize)
}

/// A number from 0 to 3 that is the same for a patch of the map.
pub(super) fn tile_hash((x, y): (u32, u32)) -> u32 {
    ((x >> 4) ^ (x >> 6) ^ (y >> 4)).wrapping_sub(y >> 6) % 4
}

/// The squares of the map in which some tile may be nearest to the town with this centre.
fn surroundings(world: &World, centre: TileIndex) -> Vec<Area> {
    const SIDE: u32 = 64;
    let map = &world.map;
    let middles = |length| (SIDE / 2..length).step_by(SIDE as usize);
    let middles =
        middles(map.height()).flat_map(|y| middles(map.width()).filter_map(move |x| map.index(x, y)));
    // No tile of a square is further than its side from the middle.
    let is_near = |&middle: &TileIndex| {
        let rival = world.nearest_town_centre(middle);
        rival.is_some_and(|(distance, _)| map.distance_manhattan(middle, centre) <= distance + 2 * SIDE)
    };
    middles.filter(is_near).map(|middle| map.grow(Area::single(middle), SIDE / 2)).collect()
}

/// A road that no town owns records the nearest one.
fn reassign_roads(world: &mut World, centre: TileIndex) {
    let tiles: Vec<_> =
        surroundings(world, centre).into_iter().map(|area| world.map.tiles_in(area)).collect();
    for at in tiles.into_iter().flatten() {
        let tile = world.map.tile(at);
        if tile.kind() == TileKind::Road
            && tile.town().is_some()
            && !roads::is_town_road(tile)
            && let Some((_, town)) = world.nearest_town_centre(at)
        {
            world.map.set_tile(at, Tile { m2: town.0, ..tile });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_towns_surroundings_hold_every_tile_that_is_nearest_to_it() {
        let world = World::builtin();
        let areas: Vec<_> =
            world.economy.towns().values().map(|town| surroundings(&world, town.centre)).collect();
        for at in world.map.indices().step_by(7) {
            let (_, town) = world.nearest_town_centre(at).unwrap();
            assert!(areas[usize::from(town.0)].iter().any(|&area| world.map.area_contains(area, at)), "{at}");
        }
        assert!(areas.iter().any(|areas| areas.len() < 16), "no square is ever left out");
    }
}
