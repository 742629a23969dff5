//! Random changes of production, and closures.
//!
//! In the smooth economy every industry is reviewed each month and its rates drift. In the original one a few
//! are picked each day, and their level doubles or halves.

use std::collections::BTreeMap;

use super::{CLOSING, ControlFlags, Industry, PRODUCTION_LEVELS, building, openings};
use crate::economy::{Event, IndustryKind, IndustryType, IndustryTypeId, TownEffect, Trait};
use crate::{CargoId, IndustryId, Random, World, setting};

/// Values of the setting `economy.type`. The third, frozen, changes nothing.
const ORIGINAL: i64 = 0;
const SMOOTH: i64 = 1;

/// Shares of output transported, in 256ths, above which an industry tends to grow, and then to grow more.
const WELL_SERVED: u32 = 153;
const VERY_WELL_SERVED: u32 = 204;
const MOST_PASSENGERS: u32 = 16;
/// A processing industry may close after this many years without output.
const IDLE_YEARS: i32 = 5;

pub(in crate::economy) fn new_day(world: &mut World) {
    // A map of 256 x 256 has one change a month.
    let progress = world.economy.industries.change_progress + world.map.size() / 31;
    world.economy.industries.change_progress = progress & 0xFFFF;
    for _ in 0..progress >> 16 {
        let percent = (3 + openings::shortfall(world)).min(9);
        if world.random.chance(percent, 100) {
            openings::try_opening(world);
        } else if world.settings.get(setting!("economy.type")) == ORIGINAL {
            let pick = world.random.below(world.economy.industries().len() as u32);
            let picked = world.economy.industries().ids().nth(pick as usize);
            picked.and_then(|id| review(world, id));
        }
    }
}

pub(in crate::economy) fn new_month(world: &mut World) {
    openings::raise_demand(world);
    let year = world.clock.economy.ymd().year;
    let ids: Vec<_> = world.economy.industries().ids().collect();
    for id in ids {
        let Some(industry) = world.economy.industries.pool.get_mut(id) else { continue };
        for output in &mut industry.outputs {
            if output.supply.this_month.produced > 0 {
                industry.last_production_year = year;
            }
            output.supply.roll_over();
        }
        if industry.level == CLOSING {
            building::demolish(world, id);
        } else if world.settings.get(setting!("economy.type")) == SMOOTH {
            review(world, id);
        }
    }
}

/// How many industries there are of each type.
pub(super) fn census(world: &World) -> BTreeMap<IndustryTypeId, u32> {
    let mut counts = BTreeMap::new();
    world.economy.industries().values().for_each(|industry| *counts.entry(industry.kind).or_default() += 1);
    counts
}

fn review(world: &mut World, id: IndustryId) -> Option<()> {
    let data = world.data();
    let kind = data.industry_type(world.economy.industries().get(id)?.kind)?;
    let passengers = data.cargo_for(TownEffect::Passengers);
    let is_smooth = world.settings.get(setting!("economy.type")) == SMOOTH;
    let (industry, random) = (world.economy.industries.pool.get_mut(id)?, &mut world.random);
    let gives_up = match kind.kind() {
        IndustryKind::Service => false,
        IndustryKind::Raw if is_smooth => drift(industry, kind, passengers, random),
        IndustryKind::Raw => jump(industry, kind, random),
        IndustryKind::Processing => {
            world.clock.economy.ymd().year.saturating_sub(industry.last_production_year) >= IDLE_YEARS
                && random.chance(1, if is_smooth { 180 } else { 2 })
        }
    };
    if !gives_up || industry.control.has(ControlFlags::NO_CLOSURE) {
        return None;
    }
    // The last of a type stays, unless it is one that runs dry.
    let has_sibling = world.economy.industries().iter().any(|(other, it)| other != id && it.kind == kind.id);
    if has_sibling || kind.has(Trait::Depletes) {
        world.economy.industries.pool.get_mut(id)?.level = CLOSING;
        world.announce(Event::IndustryClosed(id));
    }
    Some(())
}

/// A month of the smooth economy. Says whether the industry gives up, which it does if no output holds up.
fn drift(
    industry: &mut Industry,
    kind: &IndustryType,
    passengers: Option<CargoId>,
    random: &mut Random,
) -> bool {
    let control = industry.control;
    let mut holds_up = control.has(ControlFlags::NO_DECREASE);
    for output in &mut industry.outputs {
        let (old, share) = (u32::from(output.rate), output.transported_share());
        let mut new = old;
        if random.chance(1, 22) {
            let against_trend = random.chance(1, if share > VERY_WELL_SERVED { 6 } else { 3 });
            let rises = !kind.has(Trait::Depletes) && (share > WELL_SERVED) != against_trend;
            let step = (old * (10 + random.below(50)) / 256).max(1);
            new = if rises { old + step } else { old.saturating_sub(step) };
        }
        new = new.clamp(1, if Some(output.cargo) == passengers { MOST_PASSENGERS } else { 255 });
        // As in the game, an output whose change is forbidden does not count as holding up.
        let forbidding = if new < old { ControlFlags::NO_DECREASE } else { ControlFlags::NO_INCREASE };
        if new == old || !control.has(forbidding) {
            output.rate = new as u8;
            holds_up |= new > 1;
        }
    }
    !holds_up
}

/// A turn of the original economy. Says whether the industry gives up, which it does below the lowest level.
fn jump(industry: &mut Industry, kind: &IndustryType, random: &mut Random) -> bool {
    let depletes = kind.has(Trait::Depletes);
    if !depletes && !random.chance(1, 3) {
        return false;
    }
    let is_well_served =
        industry.outputs.first().is_some_and(|output| output.transported_share() > WELL_SERVED);
    let rises = !depletes && is_well_served != random.chance(1, 3);
    let forbidding = if rises { ControlFlags::NO_INCREASE } else { ControlFlags::NO_DECREASE };
    let (lowest, highest) = PRODUCTION_LEVELS.into_inner();
    if industry.control.has(forbidding | ControlFlags::EXTERNAL_LEVEL) {
        return false;
    }
    match (rises, industry.level) {
        (false, level) if level == lowest => return true,
        (false, level) => industry.set_level(kind, (level / 2).max(lowest)),
        (true, level) if level < highest => industry.set_level(kind, (level * 2).min(highest)),
        (true, _) => {}
    }
    false
}
