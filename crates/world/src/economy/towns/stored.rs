//! Checks the towns of a run save, and indexes them.

use crate::World;
use crate::stored::{Checked, require};

pub(in crate::economy) fn restore(world: &mut World) -> Checked {
    let towns = &mut world.economy.towns;
    require(towns.ticks <= u64::MAX / 2, "the towns' clock is out of range")?;
    for town in towns.pool.values() {
        require(town.centre.0 < world.map.size(), "a town is not on the map")?;
        require(world.data.town_name(town.name_style, 0).is_some(), "a town's name is of no known kind")?;
        require(town.growth.counted_at <= towns.ticks, "a town's growth is ahead of the clock")?;
    }
    towns.index(&world.map, &world.data);
    Ok(())
}
