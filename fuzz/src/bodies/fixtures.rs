//! The repository's own test files.

use std::fs;
use std::path::{Path, PathBuf};

use coupler_content::Package;
use coupler_world::World;

pub fn path(from_root: &str) -> PathBuf {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders.find(|folder| folder.join("tests/saves").is_dir()).unwrap().join(from_root)
}

/// The contents of the files below a folder whose paths end in `ending`.
pub fn files(folder: &str, ending: &str) -> Vec<Vec<u8>> {
    let names = Package::of_folder(&path(folder)).files();
    let wanted = names.iter().filter(|name| name.ends_with(ending));
    wanted.map(|name| fs::read(path(folder).join(name)).unwrap()).collect()
}

/// A 64 x 64 game with towns, industries and companies.
pub fn small_world() -> World {
    thread_local! {
        static WORLD: World = World::load("world", &files("tests/saves", "ai_14.sav")[0]).unwrap();
    }
    WORLD.with(World::clone)
}
