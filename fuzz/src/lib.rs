//! What the fuzz targets do. The product's own tests include `bodies` too, and run each target's seeds.

mod bodies;

use std::fs;
use std::path::Path;

pub use bodies::*;

/// Writes a target's seeds into its corpus.
pub fn sow(name: &str) {
    let target = TARGETS.iter().find(|target| target.name == name).unwrap();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(name);
    fs::create_dir_all(&folder).unwrap();
    for (number, seed) in (target.seeds)().into_iter().enumerate() {
        fs::write(folder.join(format!("seed-{number}")), seed).unwrap();
    }
}
