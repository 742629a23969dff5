//! Declarations for the bridge, with their templates: an Action 14 if it begins as one, or else a TOML file.

use std::fmt::Write;

use coupler_diagnostics::Source;
use coupler_newgrf::bridge::{Declarations, Manifest, check};
use coupler_newgrf::callbacks::Registers;
use coupler_newgrf::{GrfFile, nfo};

use super::{fixtures, show};

const ACTION_14: u8 = 0x14;

/// A NewGRF that has nothing but its header, and before that these lines.
fn newgrf(lines: &str) -> Option<GrfFile> {
    GrfFile::parse("input", nfo::assemble(&format!("{lines} * 08 08 \"TEST\" 00 00")).unwrap()).ok()
}

fn attached(toml: &[u8]) -> Option<GrfFile> {
    let manifest =
        Manifest::parse(&Source::new("input", String::from_utf8_lossy(toml))).map_err(show).ok()?;
    let bytes = manifest.attach(&newgrf("").unwrap()).map_err(|error| show([error])).ok()?;
    let file = GrfFile::parse("output", bytes).unwrap();
    assert_eq!(file.bridge.faults, [], "what was attached must be read back");
    Some(file)
}

pub fn seeds() -> Vec<Vec<u8>> {
    let tomls = ["bridge.toml", "lab.toml"].map(|name| fixtures::files("crates/cli", name)).concat();
    let actions = |file: GrfFile| {
        let sprites = (0..file.header).filter_map(|sprite| file.container.pseudo(sprite));
        sprites.filter(|it| it[0] == ACTION_14 && it.len() > 4).map(<[u8]>::to_vec).collect::<Vec<_>>()
    };
    tomls.iter().filter_map(|toml| attached(toml)).flat_map(actions).chain(tomls.clone()).collect()
}

pub fn run(input: &[u8]) -> bool {
    let file = if input.first() == Some(&ACTION_14) {
        let mut action = String::from("*");
        input.iter().for_each(|byte| write!(action, " {byte:02X}").unwrap());
        newgrf(&action)
    } else {
        attached(input)
    };
    file.inspect(|file| convert(&file.bridge)).is_some_and(|file| !file.bridge.is_empty())
}

/// Offers each declaration the example of every other, which mostly does not fit.
fn convert(declared: &Declarations) {
    show(check::reserved_registers("input", declared));
    let full = Registers::from(&(0..0x110).map(|register| (register, u32::MAX)).collect::<Vec<_>>()[..]);
    let outputs = declared.outputs.values().flat_map(|it| [it.example(), it.data(&it.read(&full))]);
    let inputs = declared.inputs.values().map(|input| input.example());
    for data in declared.board_examples().into_values().chain(inputs).chain(outputs) {
        drop((data.check(), data.to_json(), data.to_string()));
        declared.board.values().for_each(|variable| _ = variable.value(&data));
        declared.inputs.values().for_each(|input| drop(input.registers(&data).map_err(|it| it.to_string())));
    }
}
