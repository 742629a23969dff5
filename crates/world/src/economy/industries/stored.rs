//! Checks the industries of a run save, and indexes them.

use crate::World;
use crate::stored::{Checked, is_plausible, require};

pub(in crate::economy) fn restore(world: &mut World) -> Checked {
    let (data, economy) = (world.data(), &mut world.economy);
    economy.industries.plan.check()?;
    require(economy.industries.change_progress <= 0xFFFF, "the industries' changes are out of range")?;
    for (id, industry) in economy.industries.pool.clone().iter() {
        require(data.industry_type(industry.kind).is_some(), "an industry is of no type of this climate")?;
        require(is_plausible(&world.map, industry.area), "an industry is not on the map")?;
        require(economy.towns.pool.contains(industry.town), "an industry's town does not exist")?;
        economy.industries.enlist(&world.map, id, industry.clone());
    }
    Ok(())
}
