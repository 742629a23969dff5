//! Commands that reshape the land, plant on it, clear it and put objects on it.
//!
//! Each first draws up a `Plan` from the world as it is. A test reports the plan's cost, and
//! anything else carries it out.

mod allowances;
mod autoslope;
mod demolition;
mod forfeit;
mod nature;
mod objects;
mod plan;
mod terraform;
mod tiles;
mod trees;
mod ways;

pub use allowances::Allowances;
pub(crate) use allowances::refill;
pub(crate) use forfeit::forfeit;
pub(crate) use nature::{disturb, visit};
pub use objects::{ObjectKind, ObjectModel};
pub(crate) use objects::{grow_headquarters, load};

use serde::{Deserialize, Serialize};

use crate::command::ensure;
use crate::{CompanyId, Cost, ErrorCode, Expense, Issuer, Refusal, Slope, TileIndex, World};
use demolition::Intent;
use plan::Plan;

/// The deity may demolish. The rest is for companies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Moves some corners of a tile by one level. `corners` has the bits of a [`Slope`].
    Terraform {
        at: TileIndex,
        corners: u8,
        is_upwards: bool,
    },
    /// Brings the northern corners of a rectangle of tiles to the height of that of `from`.
    Level {
        from: TileIndex,
        to: TileIndex,
    },
    /// Plants one tree on each tile of a rectangle that has room for it.
    PlantTrees {
        from: TileIndex,
        to: TileIndex,
    },
    Demolish {
        at: TileIndex,
    },
    Build {
        object: ObjectKind,
        at: TileIndex,
    },
}

impl Command {
    /// Whether it does as much as the company can pay for, where others are all or nothing.
    pub(crate) fn stops_when_broke(&self) -> bool {
        matches!(self, Self::Level { .. })
    }

    fn expense(&self) -> Expense {
        if matches!(self, Self::PlantTrees { .. }) { Expense::Other } else { Expense::Construction }
    }
}

fn draw_up<'w>(world: &'w World, issuer: Issuer, command: &Command) -> Result<Plan<'w>, Refusal> {
    ensure(!issuer.is_deity() || matches!(command, Command::Demolish { .. }), ErrorCode::Unknown)?;
    let exists = |at: TileIndex| ensure(at.0 < world.map.size(), ErrorCode::Unknown);
    let mut plan = Plan::new(world, issuer.company);
    match *command {
        Command::Terraform { at, corners, is_upwards } => {
            exists(at).and_then(|()| plan.terraform(at, Slope(corners), is_upwards))
        }
        Command::Level { from, to } => exists(from.max(to)).and_then(|()| plan.estimate_levelling(from, to)),
        Command::PlantTrees { from, to } => exists(from.max(to)).and_then(|()| plan.plant_trees(from, to)),
        Command::Demolish { at } => plan.clear(at, Intent::Demolish),
        Command::Build { object, at } => plan.build(object, at),
    }?;
    Ok(plan)
}

pub(crate) fn check(world: &World, issuer: Issuer, command: &Command) -> Result<Cost, Refusal> {
    Ok(Cost::new(draw_up(world, issuer, command)?.cost, command.expense()))
}

/// Refuses if a vehicle stands on a tile.
pub(crate) fn check_vacant(world: &World, at: TileIndex) -> Result<(), Refusal> {
    Plan::new(world, None).require_vacant(at)
}

/// Refuses unless what is on a tile makes way for something that a company, or else the deity, builds.
pub(crate) fn check_makes_way(
    world: &World,
    company: Option<CompanyId>,
    at: TileIndex,
) -> Result<(), Refusal> {
    Plan::new(world, company).clear(at, Intent::Build)
}

/// Returns what the command did cost, which for levelling is not what its check said.
pub(crate) fn execute(world: &mut World, issuer: Issuer, command: &Command) -> Result<Cost, Refusal> {
    let amount = match (command, issuer.company) {
        (&Command::Level { from, to }, Some(company)) => terraform::level(world, company, from, to)?,
        _ => draw_up(world, issuer, command)?.finish().carry_out(world),
    };
    Ok(Cost::new(amount, command.expense()))
}
