//! Cargoes, towns and industries.

mod catchment;
mod clearing;
mod command;
mod data;
mod delivery;
pub mod flows;
mod industries;
mod marks;
mod notes;
mod places;
mod schedule;
mod stations;
mod stored;
#[cfg(test)]
mod tests;
mod tiles;
mod towns;

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

pub use command::Command;
pub(crate) use command::{check, execute};
pub use data::*;
pub(crate) use delivery::FULL_ACCEPTANCE;
pub use delivery::Receipt;
pub use industries::{
    CallbackCost, ControlFlags, Explanation, Industry, IndustryTexts, Input, Output, PRODUCTION_LEVELS,
    Reply, Storage, Subject, TraceRequest,
};
pub(crate) use industries::{adopt as adopt_industries, animate};
pub(crate) use industries::{evaluate_whole, query_industry, trigger_industry, try_trigger};
pub use notes::Notes;
pub(crate) use stored::restore;
pub(crate) use towns::recount_houses;
pub use towns::{
    Goal, GrowthRate, Layout, MAX_EXPANSION, NewTown, RATINGS, Standing, Town, TownAction, TownSize,
};

use crate::{CompanyId, IndustryId, Pool, ScriptId, Setting, TileKind, TownId, Turn, World};
use industries::Industries;
use schedule::{Round, TileVisits};
use towns::Towns;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Economy {
    towns: Towns,
    industries: Industries,
    flows: flows::Flows,
    visits: TileVisits,
    #[serde(skip)]
    station_signs: stations::Signs,
    /// The cheat that lets anything be demolished.
    has_magic_bulldozer: bool,
}

impl Economy {
    pub fn towns(&self) -> &Pool<TownId, Town> {
        &self.towns.pool
    }

    pub fn industries(&self) -> &Pool<IndustryId, Industry> {
        &self.industries.pool
    }

    pub fn flows(&self) -> &flows::Flows {
        &self.flows
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    IndustryOpened(IndustryId),
    /// The closure is announced. The industry goes at the start of the next month.
    IndustryClosed(IndustryId),
    TownFounded(TownId),
    RoadWorks {
        company: CompanyId,
        town: TownId,
    },
    ExclusiveRights {
        company: CompanyId,
        town: TownId,
    },
}

/// A figure for the running month and the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Monthly<T> {
    pub this_month: T,
    pub last_month: T,
}

impl<T: Default> Monthly<T> {
    fn roll_over(&mut self) {
        self.last_month = std::mem::take(&mut self.this_month);
    }
}

/// How much of a cargo was made, and how much of that reached a station.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Supply {
    pub produced: u32,
    pub transported: u32,
}

impl Supply {
    /// All that towns and industries make passes through here. Flows come for it on their next run.
    fn offer(&mut self, amount: u32) {
        self.produced = self.produced.saturating_add(amount);
    }

    /// Reads a list of months, the running one first.
    fn load_history(months: &[coupler_savegame::Record]) -> Result<Monthly<Self>> {
        let month = |ago: usize| match months.get(ago) {
            Some(month) => {
                Ok(Self { produced: month.int("production")?, transported: month.int("transported")? })
            }
            None => Ok(Self::default()),
        };
        Ok(Monthly { this_month: month(0)?, last_month: month(1)? })
    }
}

impl World {
    pub fn base_data(&self) -> &BaseData {
        &self.data
    }

    /// The base data, to hold while the world changes.
    pub fn data(&self) -> std::sync::Arc<BaseData> {
        self.data.clone()
    }

    /// Applies a setting that scales output, in per cent. What would round to nothing is left to chance.
    #[inline]
    fn scaled(&mut self, amount: u32, scale: Setting) -> u32 {
        let percent = self.settings.get(scale).max(1) as u32;
        if percent == 100 {
            return amount;
        }
        match (u64::from(amount) * u64::from(percent) / 100) as u32 {
            0 if amount > 0 => self.random.chance(1, 100 / percent).into(),
            scaled => scaled,
        }
    }

    fn announce(&mut self, event: Event) {
        self.events.push(crate::Event::Economy(event));
    }
}

/// Runs once the map, clock, settings, companies and stations are loaded.
pub(crate) fn load(world: &mut World, save: &Savegame) -> Result<()> {
    world.economy.visits = TileVisits::load(save, &world.map, world.clock.ticks)?;
    world.economy.has_magic_bulldozer = save.single("CHTS")?.flag("magic_bulldozer.value")?;
    stations::index_signs(world);
    towns::load(world, save)?;
    industries::load(world, save)?;
    for at in world.map.indices() {
        let problem = match world.map.tile(at).kind() {
            TileKind::House => {
                world.map.set_tile(at, world.map.tile(at).with_house_normalised(save.version()));
                towns::count_house(world, at)
            }
            TileKind::Industry => industries::check_tile(world, at),
            _ => continue,
        };
        problem.map_err(|problem| save.invalid("MAP2", format!("tile {at} {problem}")))?;
        world.watch(at);
    }
    world.economy.visits.line_up(&mut world.map);
    Ok(())
}

/// Gives the savegame's town and industry texts to the script that inherits its work.
pub(crate) fn bequeath_texts(world: &mut World, heir: ScriptId) {
    world.economy.towns.pool.values_mut().for_each(|town| town.notes.bequeath(heir));
    world.economy.industries.pool.values_mut().for_each(|industry| industry.notes.bequeath(heir));
}

/// Drops what towns remember of having made cargoes that have left the game.
pub(crate) fn forget_supplies(world: &mut World, is_gone: impl Fn(crate::CargoId) -> bool) {
    world.economy.towns.pool.values_mut().for_each(|town| town.supplied.retain(|&cargo, _| !is_gone(cargo)));
}

/// Runs when a company closes, once its stations are gone.
pub(crate) fn forget_company(world: &mut World, company: CompanyId) {
    flows::forget_company(world, company);
    stations::index_signs(world);
    world.economy.towns.pool.values_mut().for_each(|town| town.forget(company));
    for it in world.economy.industries.pool.values_mut() {
        if it.founder.company() == Some(company) {
            it.founder = crate::Owner::Nobody;
        }
        for role in [&mut it.exclusive_supplier, &mut it.exclusive_consumer] {
            role.take_if(|holder| *holder == company);
        }
    }
}

/// Runs on every unpaused tick, after the clock has moved. `turn` is the economy clock's.
pub(crate) fn tick(world: &mut World, turn: Turn) {
    if turn >= Turn::Day {
        industries::new_day(world);
    }
    if turn >= Turn::Month {
        industries::new_month(world);
        towns::new_month(world);
    }
    if turn == Turn::Year {
        towns::age_houses(world);
    }
    let mut round = Round::START;
    while let Some((at, tile)) = world.economy.visits.next(&world.map, world.clock.ticks, &mut round) {
        match tile.kind() {
            TileKind::House => _ = towns::visit_house(world, at, tile),
            TileKind::Industry => _ = industries::visit_tile(world, at, tile),
            _ => clearing::visit_ground(world, at),
        }
    }
    flows::unload(world, turn);
    towns::tick(world);
    industries::tick(world);
}
