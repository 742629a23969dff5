//! Houses: building, finishing and replacing them, and the cargo that they make.

use super::house_callbacks::{FALLS_DOWN, House, MAY_BUILD};
use super::house_tiles::HOUSE_WORK;
use super::streets::Pace;
use super::{Town, growth, roads};
use crate::economy::{BaseData, HouseCargo, HouseType, Land, clearing};
use crate::newgrfs::Answer;
use crate::{CargoId, Climate, Slope, Tile, TileIndex, TownId, World, setting};

/// The house on a tile, and its town.
fn house_at<'d>(world: &World, data: &'d BaseData, at: TileIndex) -> Option<(&'d HouseType, TownId)> {
    let tile = world.map.tile(at);
    Some((data.house(tile.house_type()?)?, tile.town()?))
}

/// Asks a house's NewGRF in the course of a tick, where no script could be told of a failure.
fn consult<T>(world: &mut World, at: TileIndex, question: impl Fn(House) -> Answer<T>) -> Option<T> {
    let answer = question(world.house(at)?);
    world.or_notice(answer)
}

/// Adds a house tile to its town's figures, or with `-1` takes it off them.
fn tally(world: &mut World, at: TileIndex, sign: i32) -> Result<(), &'static str> {
    let (house, town) = house_at(world, &world.data, at).ok_or("has a house of no known type")?;
    let towns = &mut world.economy.towns;
    let town = towns.pool.get_mut(town).ok_or("has a house of a town that does not exist")?;
    town.houses = town.houses.saturating_add_signed(sign * i32::from(house.part.is_none()));
    if world.map.tile(at).is_finished_house() {
        town.population = town.population.saturating_add_signed(sign * i32::from(house.people));
    }
    if world.data.has_new_houses() {
        town.census.change(house.id, sign);
        towns.census.change(house.id, sign);
    }
    Ok(())
}

/// Adds a house tile of a savegame to its town's figures, or says what is wrong with it.
pub(in crate::economy) fn count_house(world: &mut World, at: TileIndex) -> Result<(), &'static str> {
    tally(world, at, 1)
}

/// Counts every town's houses and people anew, after the types have changed.
pub(crate) fn recount_houses(world: &mut World) {
    world.economy.towns.census = Default::default();
    for town in world.economy.towns.pool.values_mut() {
        (town.houses, town.population, town.census) = Default::default();
    }
    world.map.indices().for_each(|at| _ = tally(world, at, 1));
}

/// The tiles of the building whose northern tile is `north`. A damaged map may lack some.
fn tiles_of(world: &World, north: TileIndex, house: &HouseType, town: TownId) -> Vec<TileIndex> {
    let part = |offset @ (dx, dy)| {
        let at = world.map.offset(north, dx, dy)?;
        let (part, owner) = house_at(world, &world.data, at)?;
        (part.part.unwrap_or_default() == offset && owner == town).then_some(at)
    };
    house.offsets().filter_map(part).collect()
}

/// Most of a run's time can go here, so the usual visit neither looks a thing up twice nor shares the base data.
#[inline]
pub(in crate::economy) fn visit_house(world: &mut World, at: TileIndex, tile: Tile) -> Option<()> {
    let (house, town) = (world.data.house(tile.house_type()?)?, tile.town()?);
    let (is_new, is_main, rates) = (house.source.is_some(), house.part.is_none(), [house.people, house.mail]);
    let (is_old, pause) = (tile.house_age() >= house.least_age, house.pause);
    if is_new && falls_down(world, at, pause) {
        return demolish_house(world, at);
    }
    if !tile.is_finished_house() {
        return is_main.then(|| carry_on_building(world, at))?;
    }
    if !is_new || make_own_cargo(world, at, town).is_none() {
        make_cargo(world, at, rates, town);
    }
    (is_main && is_old).then(|| wear_out(world, at, is_new, town))?
}

fn carry_on_building(world: &mut World, at: TileIndex) -> Option<()> {
    let (house, town) = house_at(world, &world.data, at)?;
    for part in tiles_of(world, at, house, town) {
        if !world.map.tile(part).is_finished_house() && tally(world, part, -1).is_ok() {
            world.map.set_tile(part, world.map.tile(part).with_house_advanced());
            _ = tally(world, part, 1);
        }
    }
    Some(())
}

/// Counts down to the next time that a NewGRF may pull its house down, and says whether it does.
fn falls_down(world: &mut World, at: TileIndex, pause: u8) -> bool {
    let tile = world.map.tile(at);
    let left = tile.house_pause().checked_sub(1);
    world.map.set_tile(at, tile.with_house_pause(left.unwrap_or(pause)));
    left.is_none() && consult(world, at, |house| house.decides(FALLS_DOWN)) == Some(Some(true))
}

/// `None` if the house's NewGRF leaves its cargo to the game.
fn make_own_cargo(world: &mut World, at: TileIndex, town: TownId) -> Option<()> {
    let random = world.random.next_u32();
    let made = consult(world, at, |house| house.output(random))??;
    made.into_iter().for_each(|(cargo, amount)| supply(world, town, cargo, amount));
    Some(())
}

/// `rates` are those of passengers and of mail.
#[inline]
fn make_cargo(world: &mut World, at: TileIndex, rates: [u8; 2], town: TownId) {
    let is_linear = world.settings.is_on(setting!("economy.town_cargogen_mode"));
    if is_linear && (world.clock.ticks >> 8) % 4 != u64::from(at.0 % 4) {
        return;
    }
    for place in 0..world.data.house_cargoes.len() {
        let HouseCargo { id, is_mail, share } = world.data.house_cargoes[place];
        let (rate, boosted) = (rates[usize::from(is_mail)], |amount: u32| amount * u32::from(share) / 256);
        let amount = if is_linear {
            // On every fourth visit, a coin is tossed for each eight people.
            boosted((u64::from(world.random.next_u32()) >> (32 - rate.div_ceil(8))).count_ones())
        } else {
            let roll = Some(world.random.below(256)).filter(|&roll| roll < rate.into());
            roll.map_or(0, |roll| boosted(roll) / 8 + 1)
        };
        supply(world, town, id, world.market.damped(amount));
    }
}

#[inline]
fn supply(world: &mut World, town: TownId, cargo: CargoId, amount: u32) {
    let scaled = world.scaled(amount, setting!("economy.town_cargo_scale"));
    if let Some(town) = world.economy.towns.pool.get_mut(town).filter(|_| amount > 0) {
        town.supplied.entry(cargo).or_default().this_month.offer(scaled);
    }
}

/// A growing town now and then pulls an old house down. A NewGRF may protect its own.
#[inline]
fn wear_out(world: &mut World, at: TileIndex, is_new: bool, id: TownId) -> Option<()> {
    world.economy.towns.growing.has(id).then_some(())?;
    (!is_new || !consult(world, at, |house| house.is_protected())?).then_some(())?;
    let town = world.economy.towns.pool.get_mut(id)?;
    town.visits_until_rebuild = town.visits_until_rebuild.wrapping_sub(1);
    (town.visits_until_rebuild == 0).then(|| rebuild(world, at))?
}

/// Nearly always, another house comes in the place of the one that goes.
#[cold]
fn rebuild(world: &mut World, at: TileIndex) -> Option<()> {
    let (house, id) = house_at(world, &world.data, at)?;
    let plots = tiles_of(world, at, house, id);
    let town = world.economy.towns.pool.get_mut(id)?;
    town.visits_until_rebuild = 192 + world.random.below(256) as u16;
    // Of a large building's tiles, the innermost is built on again.
    let plot = plots.into_iter().min_by_key(|&plot| world.map.distance_manhattan(plot, town.centre));
    demolish_house(world, at);
    if !world.random.chance(12, 256) {
        build_house(world, id, plot.unwrap_or(at), Pace::Gradual);
    }
    Some(())
}

/// Removes the building that covers a tile.
pub(in crate::economy) fn demolish_house(world: &mut World, at: TileIndex) -> Option<()> {
    let data = world.data();
    let (dx, dy) = house_at(world, &data, at)?.0.part.unwrap_or_default();
    let north = world.map.offset(at, -dx, -dy)?;
    let (house, id) = house_at(world, &data, north).filter(|(house, _)| house.part.is_none())?;
    if let Some(landmark) = house.landmark() {
        world.economy.towns.pool.get_mut(id)?.landmarks[landmark as usize] = false;
    }
    for part in tiles_of(world, north, house, id) {
        tally(world, part, -1).ok()?;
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

/// Draws houses that suit the place and the year until one's NewGRF has no objection.
///
/// Gives its northern tile and its random bits too.
fn choose<'d>(
    world: &mut World,
    data: &'d BaseData,
    id: TownId,
    at: TileIndex,
) -> Option<(&'d HouseType, TileIndex, u8)> {
    let town = world.economy.towns().get(id).filter(|town| is_plot(world, town, at))?;
    let (land, zone, year) = (land(world, at), zone(world, town, at), world.clock.calendar.ymd().year);
    let mut candidates: Vec<_> = (data.houses().filter(|house| house.is_built(land, zone, year)))
        .filter(|house| house.landmark().is_none_or(|landmark| !town.landmarks[landmark as usize]))
        .filter_map(|house| Some((house, room_for(world, town, house, at)?)))
        .collect();
    loop {
        let mut chances = candidates.iter().map(|(house, _)| u32::from(house.chance));
        let mut left = world.random.below(chances.clone().sum());
        let drawn = chances.position(|chance| left.checked_sub(chance).map(|rest| left = rest).is_none())?;
        let (kind, north) = candidates.swap_remove(drawn);
        let random_bits = kind.source.map_or(0, |_| world.random.next_u32() as u8);
        let answer = House { world, kind, at: north, town: id, random_bits }.decides(MAY_BUILD);
        if world.or_notice(answer).is_some_and(|answer| answer != Some(false)) {
            return Some((kind, north, random_bits));
        }
    }
}

/// Builds any house that suits the place and the year on a tile, and says whether there was one.
pub(super) fn build_house(world: &mut World, id: TownId, at: TileIndex, pace: Pace) -> bool {
    let data = world.data();
    let Some((house, north, random_bits)) = choose(world, &data, id, at) else { return false };
    let work = match pace {
        Pace::Gradual => 0,
        Pace::Founding if world.random.chance(3, 28) => {
            (world.random.below(3) * 8 + world.random.below(4)) as u8
        }
        Pace::Founding => HOUSE_WORK,
    };
    for (part, (dx, dy)) in (house.id..).zip(house.offsets()) {
        if let Some(at) = world.map.offset(north, dx, dy) {
            let tile = world.map.tile(at).with_house(id, part, work, random_bits);
            world.map.set_tile(at, tile.with_house_pause(data.house(part).map_or(0, |part| part.pause)));
            world.watch(at);
            _ = tally(world, at, 1);
        }
    }
    if let Some((town, landmark)) = world.economy.towns.pool.get_mut(id).zip(house.landmark()) {
        town.landmarks[landmark as usize] = true;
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
        (part == at || (is_plot(world, town, part) && map.max_height(part) == map.max_height(at)))
            && (house.flags & HouseType::NEEDS_FLAT_LAND == 0 || map.slope(part) == Slope::FLAT)
    };
    (house.offsets().filter_map(|(dx, dy)| map.offset(at, -dx, -dy)))
        .find(|&north| house.offsets().all(|(dx, dy)| map.offset(north, dx, dy).is_some_and(fits)))
}

fn land(world: &World, at: TileIndex) -> Land {
    match world.settings.climate() {
        Climate::Temperate => Land::Temperate,
        Climate::Arctic if world.map.max_height(at) > *world.snow_lines().end() => Land::Snow,
        Climate::Arctic => Land::Arctic,
        Climate::Tropic => Land::Tropic,
        Climate::Toyland => Land::Toyland,
    }
}

/// The innermost zone that holds a tile. Funding makes the middle of any town a centre.
pub(in crate::economy) fn zone(world: &World, town: &Town, at: TileIndex) -> usize {
    const CENTRE: usize = 4;
    let distance = world.map.distance_square(town.centre, at);
    if town.funded_months > 0 && distance <= 25 {
        return CENTRE;
    }
    (0..=CENTRE).rfind(|&zone| distance < town.zone_radius_squared(zone)).unwrap_or(0)
}
