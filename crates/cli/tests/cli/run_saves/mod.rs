//! `--save`, going on from its file, and the state hash.

mod damage;
mod fixture;
mod paths;
mod replay;
mod scripts;

use std::io::{Read, Write};

use coupler_content::Search;
use coupler_diagnostics::Diagnostic;
use coupler_host::{LogLine, Resumed, RunSave, Selection, Session, Sink, Verdict, check};
use coupler_world::World;
use flate2::{Compression, Crc, read::ZlibDecoder, write::ZlibEncoder};
use rmpv::Value;

use crate::support::root;

/// The file's layout, as `docs/run-saves.md` gives it.
const MAGIC: &[u8] = b"\x89Coupler\x1A\0\r\n";
const HEADER: usize = 24;

/// A file's contents as a tree, read without the product's help.
fn contents(file: &[u8]) -> Value {
    let mut bytes = Vec::new();
    ZlibDecoder::new(&file[HEADER..file.len() - 4]).read_to_end(&mut bytes).unwrap();
    rmpv::decode::read_value(&mut &bytes[..]).unwrap()
}

fn encoded(tree: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, tree).unwrap();
    bytes
}

/// A file with a right checksum round any contents. `unpacked` is the size that it claims for them.
fn sealed(format: u32, contents: &[u8], unpacked: usize) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::none());
    packer.write_all(contents).unwrap();
    let packed = packer.finish().unwrap();
    let mut file = MAGIC.to_vec();
    file.extend([format, packed.len() as u32, unpacked as u32].into_iter().flat_map(u32::to_le_bytes));
    file.extend(packed);
    let mut crc = Crc::new();
    crc.update(&file);
    file.extend(crc.sum().to_le_bytes());
    file
}

#[derive(Default)]
struct Heard(Vec<Diagnostic>);

impl Sink for Heard {
    fn log(&mut self, _: LogLine<'_>) {}

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }
}

/// Starts scripts of `tests/run-saves` on a world, or gives the reasons why they do not start.
fn start(world: World, resumed: Option<Resumed>, names: &[&str]) -> Result<Session, Vec<Diagnostic>> {
    let path = |name| root().join("tests/run-saves").join(name).to_string_lossy().into_owned();
    let selection = Selection { scripts: names.iter().map(path).collect(), resumed, ..Selection::default() };
    let checked = check(&selection, Search::of(Vec::new()), &world);
    if checked.verdict == Verdict::Fine { Ok(checked.start(world, 7)) } else { Err(checked.diagnostics) }
}

fn resume(RunSave { history, world }: RunSave, names: &[&str]) -> Result<Session, Vec<Diagnostic>> {
    let origins = vec![root().join("tests/run-saves")];
    start(world, Some(Resumed { history, origins, ..Resumed::default() }), names)
}
