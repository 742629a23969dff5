//! Loads NewGRFs into a new default game, and prints each one's status and the time that it all took.

use std::error::Error;
use std::time::Instant;
use std::{env, fs};

use coupler_newgrf::{Environment, GrfFile, Selected, load};

fn main() -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    let mut selection = Vec::new();
    for path in env::args().skip(1) {
        let file = GrfFile::parse(&path, fs::read(&path)?).map_err(|damage| format!("{path}: {damage}"))?;
        file.md5();
        selection.push(Selected::new(file));
    }
    let loaded = load(&selection, &Environment::default());
    let time = start.elapsed();
    for (index, grf) in loaded.grfs.iter().enumerate() {
        println!("{} {}: {}", grf.id(), grf.name, loaded.reason(index).as_deref().unwrap_or("active"));
    }
    println!("{:.1} ms", time.as_secs_f64() * 1000.0);
    Ok(())
}
