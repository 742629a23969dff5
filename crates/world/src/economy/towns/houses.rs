//! Houses: building, finishing and replacing them, and the passengers and mail that they make.

use super::streets::Pace;
use super::{Town, growth, roads};
use crate::economy::tiles::HOUSE_WORK;
use crate::economy::{BaseData, HouseType, Land, TownEffect, clearing};
use crate::{Climate, TileIndex, TownId, World, setting};

/// The house on a tile, and its town.
fn house_at<'d>(world: &World, data: &'d BaseData, at: TileIndex) -> Option<(&'d HouseType, TownId)> {
    let tile = world.map.tile(at);
    Some((data.house(tile.house_type()?)?, tile.town()?))
}

/// Adds a house tile of a savegame to its town's figures, or says what is wrong with it.
pub(in crate::economy) fn count_house(world: &mut World, at: TileIndex) -> Result<(), &'static str> {
    let data = world.data();
    let (house, town) = house_at(world, &data, at).ok_or("has a house of no known type")?;
    let town = world.economy.towns.pool.get_mut(town).ok_or("has a house of a town that does not exist")?;
    town.houses += u32::from(house.part.is_none());
    if world.map.tile(at).is_finished_house() {
        town.population += u32::from(house.people);
    }
    Ok(())
}

/// The tiles of the building whose northern tile is `north`. A damaged map may lack some.
fn tiles_of(world: &World, north: TileIndex, house: &HouseType, town: TownId) -> Vec<TileIndex> {
    let part = |(id, (dx, dy))| {
        let at = world.map.offset(north, dx, dy)?;
        house_at(world, &world.data, at).filter(|&(part, owner)| part.id == id && owner == town).map(|_| at)
    };
    (house.id..).zip(house.offsets()).filter_map(part).collect()
}

pub(in crate::economy) fn visit_house(world: &mut World, at: TileIndex) {
    let data = world.data();
    let Some((house, town)) = house_at(world, &data, at) else { return };
    if world.map.tile(at).is_finished_house() {
        make_cargo(world, at, house, town);
        if house.part.is_none() {
            wear_out(world, at, house, town);
        }
    } else if house.part.is_none() {
        for part in tiles_of(world, at, house, town) {
            if !world.map.tile(part).is_finished_house() {
                world.map.set_tile(part, world.map.tile(part).with_house_advanced());
            }
        }
        if let Some(town) = world.economy.towns.pool.get_mut(town)
            && world.map.tile(at).is_finished_house()
        {
            town.population += u32::from(house.people);
        }
    }
}

fn make_cargo(world: &mut World, at: TileIndex, house: &HouseType, town: TownId) -> Option<()> {
    let is_linear = world.settings.is_on(setting!("economy.town_cargogen_mode"));
    if is_linear && (world.clock.ticks >> 8) % 4 != u64::from(at.0 % 4) {
        return None;
    }
    for (effect, rate) in [(TownEffect::Passengers, house.people), (TownEffect::Mail, house.mail)] {
        let amount = if is_linear {
            // On every fourth visit, a coin is tossed for each eight people.
            (u64::from(world.random.next_u32()) >> (32 - rate.div_ceil(8))).count_ones()
        } else {
            Some(world.random.below(256)).filter(|&roll| roll < rate.into()).map_or(0, |roll| roll / 8 + 1)
        };
        if amount > 0 {
            let cargo = world.base_data().cargo_for(effect)?;
            let amount = world.scaled(world.damped(amount), setting!("economy.town_cargo_scale"));
            world
                .economy
                .towns
                .pool
                .get_mut(town)?
                .supplied
                .entry(cargo)
                .or_default()
                .this_month
                .offer(amount);
        }
    }
    Some(())
}

/// A growing town now and then pulls a house down, and nearly always builds another in its place.
fn wear_out(world: &mut World, at: TileIndex, house: &HouseType, id: TownId) {
    let Some(town) = world.economy.towns.pool.get_mut(id).filter(|town| town.is_growing()) else { return };
    town.visits_until_rebuild = town.visits_until_rebuild.wrapping_sub(1);
    if town.visits_until_rebuild == 0 {
        town.visits_until_rebuild = 192 + world.random.below(256) as u16;
        // Of a large building's tiles, the innermost is built on again.
        let (centre, plots) = (town.centre, tiles_of(world, at, house, id));
        let plot = plots.into_iter().min_by_key(|&plot| world.map.distance_manhattan(plot, centre));
        demolish_house(world, at);
        if !world.random.chance(12, 256) {
            build_house(world, id, plot.unwrap_or(at), Pace::Gradual);
        }
    }
}

/// Removes the building that covers a tile.
pub(in crate::economy) fn demolish_house(world: &mut World, at: TileIndex) -> Option<()> {
    let data = world.data();
    let (dx, dy) = house_at(world, &data, at)?.0.part.unwrap_or_default();
    let north = world.map.offset(at, -dx, -dy)?;
    let (house, id) = house_at(world, &data, north).filter(|(house, _)| house.part.is_none())?;
    let tiles = tiles_of(world, north, house, id);
    let town = world.economy.towns.pool.get_mut(id)?;
    town.houses = town.houses.saturating_sub(1);
    if world.map.tile(north).is_finished_house() {
        town.population = town.population.saturating_sub(house.people.into());
    }
    if let Some(landmark) = house.unique {
        town.landmarks[landmark as usize] = false;
    }
    for part in tiles {
        clearing::strip(world, part);
    }
    Some(())
}

pub(in crate::economy) fn age_houses(world: &mut World) {
    for at in world.economy.visits.tiles() {
        let tile = world.map.tile(at);
        if tile.house_type().is_some() && tile.is_finished_house() {
            world.map.set_tile(at, tile.with_house_aged());
        }
    }
}

/// Builds any house that suits the place and the year on a tile, and says whether there was one.
pub(super) fn build_house(world: &mut World, id: TownId, at: TileIndex, pace: Pace) -> bool {
    let Some(town) = world.economy.towns().get(id).filter(|town| is_plot(world, town, at)) else {
        return false;
    };
    let (land, zone, year) = (land(world, at), zone(world, town, at), world.clock.calendar.ymd().year);
    let data = world.data();
    let candidates: Vec<_> = (data.houses().iter())
        .filter(|house| house.is_built(land, zone, year))
        .filter(|house| house.unique.is_none_or(|landmark| !town.landmarks[landmark as usize]))
        .filter_map(|house| Some((house, room_for(world, town, house, at)?)))
        .collect();
    let Some(&(house, north)) = candidates.get(world.random.below(candidates.len() as u32) as usize) else {
        return false;
    };
    let work = match pace {
        Pace::Gradual => 0,
        Pace::Founding if world.random.chance(3, 28) => {
            (world.random.below(3) * 8 + world.random.below(4)) as u8
        }
        Pace::Founding => HOUSE_WORK,
    };
    for (part, (dx, dy)) in (house.id..).zip(house.offsets()) {
        if let Some(at) = world.map.offset(north, dx, dy) {
            world.map.set_tile(at, world.map.tile(at).with_house(id, part, work));
            world.economy.visits.add(at);
        }
    }
    if let Some(town) = world.economy.towns.pool.get_mut(id) {
        town.houses += 1;
        town.population += if work == HOUSE_WORK { house.people.into() } else { 0 };
        if let Some(landmark) = house.unique {
            town.landmarks[landmark as usize] = true;
        }
    }
    growth::review_interval(world, id);
    true
}

/// Whether a house could stand on a tile. A town on a grid keeps the lines of its streets free.
fn is_plot(world: &World, town: &Town, at: TileIndex) -> bool {
    let is_kept = world.settings.is_on(setting!("economy.allow_town_roads"))
        && town.layout.grid_links(&world.map, town.centre, at).is_some_and(|links| !links.is_empty());
    roads::is_free(&world.map, at) && !world.map.tile(at).has_bridge_above() && !is_kept
}

/// The northern tile of a level site for a building that covers the plot `at`.
fn room_for(world: &World, town: &Town, house: &HouseType, at: TileIndex) -> Option<TileIndex> {
    let map = &world.map;
    let fits = |part: TileIndex| {
        part == at || (is_plot(world, town, part) && map.max_height(part) == map.max_height(at))
    };
    (house.offsets().filter_map(|(dx, dy)| map.offset(at, -dx, -dy)))
        .find(|&north| house.offsets().all(|(dx, dy)| map.offset(north, dx, dy).is_some_and(fits)))
}

fn land(world: &World, at: TileIndex) -> Land {
    let snow_line = world.settings.get(setting!("game_creation.snow_line_height"));
    match world.settings.climate() {
        Climate::Temperate => Land::Temperate,
        Climate::Arctic if i64::from(world.map.max_height(at)) > snow_line => Land::Snow,
        Climate::Arctic => Land::Arctic,
        Climate::Tropic => Land::Tropic,
        Climate::Toyland => Land::Toyland,
    }
}

/// The innermost zone that holds a tile. Funding makes the middle of any town a centre.
fn zone(world: &World, town: &Town, at: TileIndex) -> usize {
    const CENTRE: usize = 4;
    let distance = world.map.distance_square(town.centre, at);
    if town.funded_months > 0 && distance <= 25 {
        return CENTRE;
    }
    (0..=CENTRE).rfind(|&zone| distance < town.zone_radius_squared(zone)).unwrap_or(0)
}
