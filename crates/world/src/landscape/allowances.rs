//! How much a company may still do to the land. Each allowance refills a little with every tick.

use coupler_savegame::{Record, Result};
use serde::{Deserialize, Serialize};

use crate::{Setting, Settings, World, setting};

/// Allowances count in 65536ths.
const FRACTION_BITS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    Terraforming,
    Clearing,
    Planting,
    Objects,
}

/// For each [`Work`], what a tick adds and the most that can be saved up.
const SETTINGS: [(Setting, Setting); 4] = [
    (setting!("construction.terraform_per_64k_frames"), setting!("construction.terraform_frame_burst")),
    (setting!("construction.clear_per_64k_frames"), setting!("construction.clear_frame_burst")),
    (setting!("construction.tree_per_64k_frames"), setting!("construction.tree_frame_burst")),
    (setting!("construction.build_object_per_64k_frames"), setting!("construction.build_object_frame_burst")),
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allowances([u32; 4]);

impl Allowances {
    /// Those of a new company: full, once the next tick has cut them down to the settings.
    pub(crate) const FULL: Self = Self([u32::MAX; 4]);

    /// Savegames do not hold the allowance for objects.
    pub(crate) fn load(company: &Record) -> Result<Self> {
        let read = |field| company.int(field);
        Ok(Self([read("terraform_limit")?, read("clear_limit")?, read("tree_limit")?, u32::MAX]))
    }

    /// In corners or tiles.
    pub(super) fn left(&self, work: Work) -> u32 {
        self.0[work as usize] >> FRACTION_BITS
    }

    pub(super) fn spend(&mut self, work: Work, units: u32) {
        self.0[work as usize] = self.0[work as usize].saturating_sub(units << FRACTION_BITS);
    }

    fn refill(&mut self, settings: &Settings) {
        for (left, (rate, most)) in self.0.iter_mut().zip(SETTINGS) {
            *left = (i64::from(*left) + settings.get(rate)).min(settings.get(most) << FRACTION_BITS) as u32;
        }
    }
}

/// A tick passes. As in the game, one of a pause counts too.
pub(crate) fn refill(world: &mut World) {
    world.companies.values_mut().for_each(|company| company.allowances.refill(&world.settings));
}
