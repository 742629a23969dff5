//! When a town grows: its rate, its countdown and its cargo goals.

use serde::{Deserialize, Serialize};

use super::streets::{Pace, grow};
use super::{Town, Towns};
use crate::economy::{TownEffect, flows, stations};
use crate::{TICKS_PER_DAY, TownId, TropicZone, World, setting};

/// The most steps that one command may ask for. The largest towns of real games have a few thousand houses.
pub const MAX_EXPANSION: u32 = 20_000;

/// Growth is reckoned in periods of this many ticks.
const PERIOD: u16 = 70;
const MAX_PERIODS: i64 = 930;
const NEVER: u16 = u16::MAX;

/// Periods between steps at the slowest setting, by the number of served stations.
const NORMAL_PERIODS: [u32; 6] = [320, 420, 300, 220, 160, 100];
const FUNDED_PERIODS: [u32; 6] = [120, 120, 120, 100, 80, 60];

/// The countdown to a town's next step. It is brought up to date only when something changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Growth {
    /// Ticks between two steps, or [`NEVER`].
    pub interval: u16,
    /// Whether a script has set the interval.
    pub is_custom: bool,
    pub is_growing: bool,
    /// Ticks that were left before the next step when the towns' clock stood at `counted_at`.
    pub counter: u16,
    pub counted_at: u64,
}

impl Growth {
    pub fn due(&self) -> Option<u64> {
        self.is_growing.then(|| self.counted_at + u64::from(self.counter) + 1)
    }

    /// Takes the interval that the game's own rules give, keeping the share of it that is left.
    fn follow(&mut self, interval: u16) {
        let (counter, old, new) =
            (u32::from(self.counter), u32::from(self.interval) + 1, u32::from(interval) + 1);
        self.counter = match self.interval {
            NEVER => self.counter.min(interval),
            _ => ((counter * new + old / 2) / old) as u16,
        };
        self.interval = interval;
    }

    /// Takes a script's interval, likewise.
    fn obey(&mut self, interval: u16) {
        self.counter = if self.counter < self.interval {
            (u32::from(self.counter) * u32::from(interval) / u32::from(self.interval)) as u16
        } else {
            interval
        };
        self.interval = interval;
        self.is_custom = true;
    }
}

impl Towns {
    /// Changes a town's countdown and keeps its place in the queue right.
    pub(super) fn edit_growth(&mut self, id: TownId, edit: impl FnOnce(&mut Growth)) {
        let Some(Town { growth, .. }) = self.pool.get_mut(id) else { return };
        if let Some(due) = growth.due() {
            self.due.remove(&(due, id));
            growth.counter = due.saturating_sub(self.ticks + 1) as u16;
        }
        growth.counted_at = self.ticks;
        edit(growth);
        self.growing.set(id, growth.is_growing);
        self.due.extend(growth.due().map(|due| (due, id)));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GrowthRate {
    /// Follows the settings and the town's stations.
    Normal,
    Never,
    /// This many ticks pass between two steps.
    Ticks(u16),
}

impl GrowthRate {
    /// A step every so many days, unless that is too slow for the game to count.
    pub fn from_days(days: i64) -> Option<Self> {
        let ticks = days.wrapping_mul(TICKS_PER_DAY.into());
        (ticks / i64::from(PERIOD) <= MAX_PERIODS).then(|| Self::Ticks((ticks.max(2) - 1) as u16))
    }
}

/// How much of a kind of cargo a town must have received last month to grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    Amount(u32),
    /// Any amount, if the town lies in the snow and has more than 90 people.
    InSnow,
    /// Any amount, if the town lies in the desert and has more than 60 people.
    InDesert,
}

impl Default for Goal {
    fn default() -> Self {
        Self::Amount(0)
    }
}

impl Goal {
    /// The game keeps its two special goals in the two highest numbers.
    pub fn from_number(number: u32) -> Self {
        match u32::MAX - number {
            0 => Self::InDesert,
            1 => Self::InSnow,
            _ => Self::Amount(number),
        }
    }
}

impl Town {
    /// Days from one step of growth to the next, or `None` if a script has stopped it.
    pub fn days_between_growth(&self) -> Option<u32> {
        let interval = self.growth.interval;
        (interval != NEVER).then(|| (u32::from(interval) + 1 + TICKS_PER_DAY / 2) / TICKS_PER_DAY)
    }

    pub fn is_growing(&self) -> bool {
        self.growth.is_growing
    }
}

impl World {
    /// The amount that a town's goal for a kind of cargo comes to at present.
    pub fn cargo_goal(&self, town: &Town, effect: TownEffect) -> u32 {
        let tile = self.map.tile(town.centre);
        match town.goals[effect as usize] {
            Goal::Amount(amount) => amount,
            Goal::InSnow => (tile.height >= self.snow_line() && town.population > 90).into(),
            Goal::InDesert => (tile.tropic_zone() == TropicZone::Desert && town.population > 60).into(),
        }
    }
}

fn served_stations(world: &World, id: TownId, town: &Town) -> usize {
    stations::in_town(world, town).filter(|station| station.is_served()).count()
        + flows::halts_in(world, id).count()
}

fn normal_interval(world: &World, id: TownId, town: &Town) -> u16 {
    let table = if town.funded_months > 0 { FUNDED_PERIODS } else { NORMAL_PERIODS };
    // With growth switched off, a funded town grows at the normal speed.
    let speed = match world.settings.get(setting!("economy.town_growth_rate")) {
        0 => 2,
        level => 1 << (level - 1),
    };
    let speed = speed * if town.is_city { 2 } else { 1 } * (town.houses / 50 + 1);
    let periods = table[served_stations(world, id, town).min(table.len() - 1)] / speed;
    (periods as u16 + 1) * PERIOD - 1
}

/// Brings the interval in line with the town's size and stations, unless a script has set it.
pub(super) fn review_interval(world: &mut World, id: TownId) {
    if let Some(town) = world.economy.towns().get(id).filter(|town| !town.growth.is_custom) {
        let interval = normal_interval(world, id, town);
        world.economy.towns.edit_growth(id, |growth| growth.follow(interval));
    }
}

/// Decides whether a town grows until the next review.
pub(in crate::economy) fn review_growth(world: &mut World, id: TownId) {
    review_interval(world, id);
    let Some(town) = world.economy.towns().get(id) else { return };
    let is_funded = town.funded_months > 0;
    let is_met =
        |effect| u32::from(town.received[effect as usize].last_month) >= world.cargo_goal(town, effect);
    let may_grow = is_funded
        || (world.settings.is_on(setting!("economy.town_growth_rate"))
            && TownEffect::ALL.into_iter().all(is_met));
    let grows = may_grow
        && if town.growth.is_custom {
            town.growth.interval != NEVER
        } else {
            is_funded || served_stations(world, id, town) > 0 || world.random.chance(1, 12)
        };
    world.economy.towns.edit_growth(id, |growth| growth.is_growing = grows);
}

pub(in crate::economy) fn set_growth_rate(world: &mut World, id: TownId, rate: GrowthRate) {
    world.economy.towns.edit_growth(id, |growth| match rate {
        GrowthRate::Normal => growth.is_custom = false,
        GrowthRate::Never => growth.obey(NEVER),
        GrowthRate::Ticks(interval) => growth.obey(interval),
    });
    review_growth(world, id);
}

/// Brings the next step to within two periods, for a town whose buildings have just been funded.
pub(super) fn hasten(world: &mut World, id: TownId) {
    world.economy.towns.edit_growth(id, |growth| {
        let into_period = (i32::from(growth.interval) - i32::from(growth.counter)) % i32::from(PERIOD);
        growth.counter = growth.counter.min((2 * i32::from(PERIOD) - into_period) as u16);
    });
}

pub(in crate::economy) fn tick(world: &mut World) {
    world.economy.towns.ticks += 1;
    while let Some(&(due, id)) = world.economy.towns.due.first()
        && due <= world.economy.towns.ticks
    {
        // A town that found no room tries again after one period.
        let longest_wait = if grow(world, id, Pace::Gradual) { NEVER } else { PERIOD - 1 };
        world.economy.towns.edit_growth(id, |growth| growth.counter = growth.interval.min(longest_wait));
    }
}

pub(in crate::economy) fn expand(world: &mut World, id: TownId, steps: u32) {
    const TRIES_PER_STEP: u32 = 25;
    /// A town that fails this many steps in a row is taken to be hemmed in.
    const PATIENCE: u32 = 40;
    let mut failures = 0;
    for _ in 0..steps {
        failures = if (0..TRIES_PER_STEP).any(|_| grow(world, id, Pace::Gradual)) { 0 } else { failures + 1 };
        if failures == PATIENCE {
            break;
        }
    }
    estimate_supply(world, id);
}

/// Replaces last month's passengers and mail with an estimate, as the game does after sudden growth.
pub(super) fn estimate_supply(world: &mut World, id: TownId) -> Option<()> {
    let data = world.data();
    for (effect, people_per_unit) in [(TownEffect::Passengers, 8), (TownEffect::Mail, 16)] {
        for cargo in data.made_by_houses(effect) {
            let amount = world.economy.towns().get(id)?.population / people_per_unit;
            let amount = world.scaled(amount, setting!("economy.town_cargo_scale"));
            let supply = world.economy.towns.pool.get_mut(id)?.supplied.entry(cargo.id).or_default();
            supply.last_month.produced = amount;
        }
    }
    Some(())
}
