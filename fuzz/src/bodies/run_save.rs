//! The contents of a run save, put behind a right header and checksum, and played on.

use std::io::{Read, Write};

use coupler_content::Package;
use coupler_host::{Length, Resumed, RunSave};
use flate2::{Compression, Crc, read::ZlibDecoder, write::ZlibEncoder};

use super::{fixtures, play, show};

/// The file's layout, as `docs/run-saves.md` gives it.
const MAGIC: &[u8] = b"\x89Coupler\x1A\0\r\n";
pub const HEADER: usize = 24;

/// A file's contents, read without the product's help.
pub fn unsealed(file: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    ZlibDecoder::new(&file[HEADER..file.len() - 4]).read_to_end(&mut bytes).unwrap();
    bytes
}

/// A file with a right checksum round any contents. `unpacked` is the size that it claims for them.
pub fn sealed(format: u32, contents: &[u8], unpacked: usize) -> Vec<u8> {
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

pub fn seeds() -> Vec<Vec<u8>> {
    fixtures::files("tests/run-saves", ".run").iter().map(|file| unsealed(file)).collect()
}

pub fn run(input: &[u8]) -> bool {
    let opened = RunSave::from_bytes("input", &sealed(RunSave::FORMAT, input, input.len()));
    let Ok(RunSave { history, world }) = opened.map_err(|error| show([error])) else { return false };
    let open = |name| Package::open(&fixtures::path("tests/run-saves").join(name)).unwrap();
    let scripts = ["mayor", "herald", "surveyor"].map(open).into();
    let checked = play::check(&world, scripts, Some(Resumed { history, ..Resumed::default() }));
    play::play(world, checked, Length::Days(32)).is_some()
}
