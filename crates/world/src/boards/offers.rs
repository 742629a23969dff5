//! The subsidies that the game offers by itself: at most one a month, for a short route that is badly served.

use super::{Route, Site, subsidies};
use crate::economy::{Cargo, CargoClass, FULL_ACCEPTANCE, Supply, TownEffect};
use crate::{Event, Id, Pool, Random, World, setting};

/// How many routes are drawn before the month goes without an offer.
const DRAWS: u32 = 1001;
const LONGEST_ROUTE: u32 = 70;
/// The share of last month's output that may have been transported, in 256ths.
const BADLY_SERVED: u64 = 42;
const PEOPLE_FOR_PASSENGERS: u32 = 400;
const PEOPLE_FOR_MAIL: u32 = 900;
/// A town makes and takes what the houses this near its centre do.
const CENTRE: u32 = 6;

pub(super) fn new_month(world: &mut World) {
    if !world.settings.is_on(setting!("difficulty.subsidy_duration")) {
        return;
    }
    let draw = match world.random.below(16) {
        0 | 1 => between_towns,
        2 => of_mail,
        3 => from_an_industry,
        _ => return,
    };
    for _ in 0..DRAWS {
        if let Some(route) = draw(world).filter(|&route| is_worth_offering(world, route)) {
            let event = subsidies::offer(world, None, route);
            return world.events.extend(event.map(Event::Board));
        }
    }
}

fn any<I: Id, T>(pool: &Pool<I, T>, random: &mut Random) -> Option<I> {
    I::from_index(random.below(pool.bound() as u32) as usize).filter(|&id| pool.contains(id))
}

fn is_badly_served(supply: Supply) -> bool {
    u64::from(supply.transported) * 256 / u64::from(supply.produced).max(1) <= BADLY_SERVED
}

fn between_towns(world: &mut World) -> Option<Route> {
    let (cargo, towns) =
        (world.base_data().made_by_houses(TownEffect::Passengers).next()?.id, world.economy.towns());
    let (from, to) = (any(towns, &mut world.random)?, any(towns, &mut world.random)?);
    let (source, destination) = (towns.get(from)?, towns.get(to)?);
    (source.population.min(destination.population) >= PEOPLE_FOR_PASSENGERS
        && is_badly_served(source.last_month(cargo)))
    .then_some(Route { cargo, from: Site::Town(from), to: Site::Town(to) })
}

fn of_mail(world: &mut World) -> Option<Route> {
    let cargo = world.base_data().made_by_houses(TownEffect::Mail).next()?.id;
    let from = any(world.economy.towns(), &mut world.random)?;
    let town = world.economy.towns().get(from)?;
    let qualifies = town.population >= PEOPLE_FOR_MAIL
        && is_badly_served(town.last_month(cargo))
        && world.houses_around(town.centre, CENTRE).any(|house| house.mail > 0);
    Some(Route { cargo, from: Site::Town(from), to: taker(world, cargo)? }).filter(|_| qualifies)
}

fn from_an_industry(world: &mut World) -> Option<Route> {
    let from = any(world.economy.industries(), &mut world.random)?;
    let outputs = &world.economy.industries().get(from)?.outputs;
    let output = outputs.get(world.random.below(outputs.len() as u32) as usize)?;
    let (cargo, supply) = (output.cargo, output.supply.last_month);
    let qualifies = supply.produced > 0 && is_badly_served(supply);
    Some(Route { cargo, from: Site::Industry(from), to: taker(world, cargo)? }).filter(|_| qualifies)
}

/// Draws a town or an industry, and keeps it if it takes the cargo.
fn taker(world: &mut World, cargo: crate::CargoId) -> Option<Site> {
    if world.random.chance(1, 2) {
        let town = any(world.economy.towns(), &mut world.random)?;
        let houses = world.houses_around(world.economy.towns().get(town)?.centre, CENTRE);
        let eighths: u32 = houses.map(|house| house.accepts.eighths(cargo)).sum();
        (eighths >= FULL_ACCEPTANCE).then_some(Site::Town(town))
    } else {
        let industry = any(world.economy.industries(), &mut world.random)?;
        world.economy.industries().get(industry)?.input(cargo).map(|_| Site::Industry(industry))
    }
}

fn is_worth_offering(world: &World, route: Route) -> bool {
    let ends = world.site_tile(route.from).zip(world.site_tile(route.to));
    route.from != route.to
        && ends.is_some_and(|(from, to)| world.map.distance_manhattan(from, to) <= LONGEST_ROUTE)
        && world.base_data().cargo(route.cargo).is_some_and(|cargo| !is_distributed(world, cargo))
        && world.boards.subsidies.values().all(|subsidy| subsidy.route != route)
}

/// Whether cargo distribution, not the player, chooses where a cargo goes.
fn is_distributed(world: &World, cargo: &Cargo) -> bool {
    let is = |class| cargo.is(class);
    world.settings.is_on(match () {
        _ if is(CargoClass::Passengers) => setting!("linkgraph.distribution_pax"),
        _ if is(CargoClass::Mail) => setting!("linkgraph.distribution_mail"),
        _ if is(CargoClass::Armoured) => setting!("linkgraph.distribution_armoured"),
        _ => setting!("linkgraph.distribution_default"),
    })
}
