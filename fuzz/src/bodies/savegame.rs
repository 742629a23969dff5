//! A savegame without compression, loaded as a world and played.

use coupler_savegame::Savegame;
use coupler_world::World;

use super::{fixtures, play, show};

/// Larger maps only make each run slower.
const LARGEST_SEED: usize = 200 << 10;

pub fn seeds() -> Vec<Vec<u8>> {
    let unpack = |file: &Vec<u8>| [b"OTTN", &file[4..8], Savegame::read(file).unwrap().unpacked()].concat();
    fixtures::files("tests/saves", ".sav").iter().map(unpack).filter(|it| it.len() <= LARGEST_SEED).collect()
}

pub fn run(input: &[u8]) -> bool {
    World::load("input", input).map_err(|error| show([error])).is_ok_and(|world| play::survey(world, None))
}
