//! Industries that open by themselves.
//!
//! The game wants a number of industries that creeps up over the years, shares that out among the types by
//! their chances, and now and then tries to build one of a type that is short of its share.

use std::collections::BTreeMap;

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use super::building;
use super::site::Occasion;
use crate::economy::{IndustryType, IndustryTypeId, Trait};
use crate::stored::{Checked, require};
use crate::{Random, World, setting};

/// On 256 x 256 tiles, three and a half more industries are wanted each decade. In 65536ths a month.
const MONTHLY_DEMAND: u32 = 1911;
pub(super) const SITES_TRIED: u32 = 2000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    /// How many industries the game wants, in 65536ths.
    wanted: u32,
    quotas: BTreeMap<IndustryTypeId, Quota>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Quota {
    /// The type's chance when the shares were last drawn.
    chance: u32,
    /// Whether the type is to have one industry before any other gets its share.
    is_assured: bool,
    target: u32,
    /// Turns to sit out after finding no site, and how many of those are left.
    backoff: u16,
    wait: u16,
}

impl Plan {
    pub fn load(save: &Savegame) -> Result<Self> {
        let mut quotas = BTreeMap::new();
        for record in save.records("ITBL")? {
            let record = record?;
            let (chance, target) = (record.int("probability")?, record.int::<u16>("target_count")?.into());
            let (backoff, wait) = (record.int("max_wait")?, record.int("wait_count")?);
            let quota = Quota { chance, is_assured: record.flag("min_number")?, target, backoff, wait };
            quotas.extend(IndustryTypeId::try_from(record.index()).map(|kind| (kind, quota)));
        }
        Ok(Self { wanted: save.single("IBLD")?.int("wanted_inds")?, quotas })
    }

    /// The plan of a new map.
    pub fn wanting(industries: u32) -> Self {
        Self { wanted: industries << 16, quotas: BTreeMap::new() }
    }

    pub fn wants_any(&self) -> bool {
        self.wanted >> 16 > 0
    }

    pub fn check(&self) -> Checked {
        let is_in_range = self.quotas.values().all(|quota| quota.target <= u16::MAX.into());
        require(is_in_range, "the game wants more industries than it can hold")
    }

    /// Shares the wanted industries out anew if their number or a type's chance has changed.
    fn share_out(
        &mut self,
        chances: &[(IndustryTypeId, u32)],
        assured: &[IndustryTypeId],
        random: &mut Random,
    ) {
        let mut is_stale = self.quotas.values().map(|quota| quota.target).sum::<u32>() != self.wanted >> 16;
        for &(kind, chance) in chances {
            is_stale |= std::mem::replace(&mut self.quotas.entry(kind).or_default().chance, chance) != chance;
        }
        if is_stale {
            for (kind, quota) in &mut self.quotas {
                quota.is_assured = assured.contains(kind);
                quota.target = quota.is_assured.into();
            }
            for kind in (assured.len() as u32..self.wanted >> 16).map_while(|_| draw(chances, random)) {
                self.quotas.entry(kind).or_default().target += 1;
            }
        }
    }

    /// Picks a type that is short of its share and not sitting out, unless there are enough overall. An assured
    /// type that has none comes first.
    fn pick(&self, counts: &BTreeMap<IndustryTypeId, u32>, random: &mut Random) -> Option<IndustryTypeId> {
        let ready = self.quotas.iter().filter(|(_, quota)| quota.wait == 0);
        let missing = ready.clone().filter(|(kind, quota)| quota.is_assured && !counts.contains_key(kind));
        if let Some((&kind, _)) = missing.rev().max_by_key(|(_, quota)| quota.target) {
            return Some(kind);
        }
        if self.quotas.values().map(|quota| quota.target).sum::<u32>() <= counts.values().sum() {
            return None;
        }
        let short =
            ready.map(|(&kind, quota)| (kind, quota.target.saturating_sub(*counts.get(&kind).unwrap_or(&0))));
        draw(&short.collect::<Vec<_>>(), random)
    }
}

/// One of the types, by their weights.
pub(super) fn draw(weights: &[(IndustryTypeId, u32)], random: &mut Random) -> Option<IndustryTypeId> {
    let mut left = random.below(weights.iter().map(|&(_, weight)| weight).sum());
    let is_hit =
        |&&(_, weight): &&(IndustryTypeId, u32)| left.checked_sub(weight).map(|rest| left = rest).is_none();
    weights.iter().find(is_hit).map(|&(kind, _)| kind)
}

/// A figure for a map of 256 x 256 tiles, in proportion to this one.
pub(super) fn for_map(world: &World, figure: u32) -> u32 {
    (figure * (world.map.size() >> 12)).div_ceil(16)
}

pub(super) fn may_open(world: &World) -> bool {
    world.settings.is_on(setting!("difficulty.industry_density"))
}

/// How many more industries the game wants than it has.
pub(super) fn shortfall(world: &World) -> u32 {
    (world.economy.industries.plan.wanted >> 16).saturating_sub(world.economy.industries().len() as u32)
}

/// Runs each month. Demand waits while openings lag far behind it.
pub(super) fn raise_demand(world: &mut World) {
    if may_open(world) && shortfall(world) <= 1 + for_map(world, 3).min(99) {
        let more = for_map(world, MONTHLY_DEMAND);
        world.economy.industries.plan.wanted = world.economy.industries.plan.wanted.saturating_add(more);
    }
}

fn chance(world: &World, kind: &IndustryType) -> u32 {
    let year = world.clock.calendar.ymd().year;
    let is_out_of_time =
        (kind.has(Trait::Until1950) && year > 1950) || (kind.has(Trait::From1960) && year < 1960);
    let is_possible = may_open(world) && !is_out_of_time && !kind.layouts.is_empty();
    if is_possible { building::chance(world, kind, Occasion::Chance, kind.chance) } else { 0 }
}

pub(super) fn try_opening(world: &mut World) {
    let data = world.data();
    let chances: Vec<_> = data.industry_types().map(|kind| (kind.id, chance(world, kind))).collect();
    // A type whose last industry may close is always given another.
    let may_vanish =
        |&kind: &IndustryTypeId| data.industry_type(kind).is_some_and(|it| it.has(Trait::LastMayClose));
    let assured: Vec<_> = chances.iter().filter(|it| it.1 > 0).map(|it| it.0).filter(may_vanish).collect();
    let counts = world.economy.industries.directory.census();
    let plan = &mut world.economy.industries.plan;
    plan.share_out(&chances, &assured, &mut world.random);
    let picked = plan.pick(&counts, &mut world.random).filter(|_| !world.market.is_recession());
    plan.quotas.values_mut().for_each(|quota| quota.wait = quota.wait.saturating_sub(1));
    let Some(kind) = picked.and_then(|kind| data.industry_type(kind)) else { return };
    let opened = building::open_anywhere(world, kind, Occasion::Chance, SITES_TRIED);
    let quota = world.economy.industries.plan.quotas.entry(kind.id).or_default();
    (quota.wait, quota.backoff) = match opened {
        Some(_) => (0, (quota.backoff / 2).max(1)),
        None => (quota.backoff, quota.backoff.saturating_add(2).min(1000)),
    };
}
