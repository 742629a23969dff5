//! Turns the text form of `coupler_newgrf::nfo` into a NewGRF: `assemble SOURCE.nfo OUT.grf`.

use std::error::Error;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let [source, output] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: assemble SOURCE.nfo OUT.grf".into());
    };
    let bytes = coupler_newgrf::nfo::assemble(&fs::read_to_string(source)?);
    Ok(fs::write(output, bytes.map_err(|error| format!("{source}: {error}"))?)?)
}
