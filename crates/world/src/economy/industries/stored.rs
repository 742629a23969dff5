//! Checks the industries of a run save, and indexes them.

use super::Industries;
use crate::World;
use crate::economy::CARGO_SLOTS;
use crate::stored::{Checked, is_plausible, require};

pub(in crate::economy) fn restore(world: &mut World) -> Checked {
    let (data, economy) = (world.base_data(), &world.economy);
    economy.industries.plan.check()?;
    require(economy.industries.change_progress <= 0xFFFF, "the industries' changes are out of range")?;
    for (id, industry) in economy.industries.pool.iter() {
        require(data.industry_type(industry.kind).is_some(), "an industry is of no type of this game")?;
        require(is_plausible(&world.map, industry.area), "an industry is not on the map")?;
        require(economy.towns.pool.contains(industry.town), "an industry's town does not exist")?;
        require(
            industry.inputs.len().max(industry.outputs.len()) <= CARGO_SLOTS,
            "an industry has too many cargoes",
        )?;
        let is_own = |&at| world.map.tile(at).industry() == Some(id);
        require(industry.animated.iter().all(is_own), "an industry animates a tile that is not its own")?;
    }
    index(world);
    Ok(())
}

/// Rebuilds all that follows from the industries and the base data.
pub(super) fn index(world: &mut World) {
    let industries = &mut world.economy.industries;
    let Industries { beats, agenda, directory, moving, counted, .. } = industries;
    (*beats, *agenda, *directory, *moving) = Default::default();
    *counted = world.clock.ticks as u16;
    for id in industries.pool.ids().collect::<Vec<_>>() {
        let Some(industry) = industries.pool.get(id).cloned() else { continue };
        industries.enlist(&world.map, &world.data, id, industry);
    }
}
