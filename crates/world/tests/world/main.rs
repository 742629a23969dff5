//! The world on savegames that the real game made. What scripts see of it is tested in `tests/cases`.

mod commands;
mod damage;
mod industries;
mod loading;
mod newgrfs;

use coupler_savegame::Savegame;
use coupler_world::World;

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/saves/{name}.sav", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn load(name: &str) -> World {
    World::load(name, &file(name)).unwrap()
}

/// A savegame without compression, so that a test can change its bytes.
fn uncompressed(name: &str) -> Vec<u8> {
    let file = file(name);
    [b"OTTN", &file[4..8], Savegame::read(&file).unwrap().unpacked()].concat()
}

fn find(file: &[u8], bytes: &[u8]) -> usize {
    file.windows(bytes.len()).position(|window| window == bytes).unwrap()
}
