//! Rebuilds what a run save leaves out of the economy.

use super::{industries, stations, towns};
use crate::stored::Checked;
use crate::{TileKind, World};

pub(crate) fn restore(world: &mut World) -> Checked {
    world.economy.visits.check(&world.map)?;
    world.economy.visits.line_up(&mut world.map);
    stations::index_signs(world);
    towns::restore(world)?;
    industries::restore(world)?;
    for at in world.map.indices() {
        let problem = match world.map.tile(at).kind() {
            TileKind::House => towns::count_house(world, at),
            TileKind::Industry => industries::check_tile(world, at),
            _ => continue,
        };
        problem.map_err(|problem| format!("tile {at} {problem}"))?;
    }
    Ok(())
}
