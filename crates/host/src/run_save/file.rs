//! The bytes of a run save: a header, compressed MessagePack and a checksum.

use std::io::{BufWriter, Read, Write};
use std::sync::Arc;

use coupler_diagnostics::Diagnostic;
use coupler_newgrf::Loaded;
use coupler_world::Dormant;
use flate2::{Compression, Crc, read::ZlibDecoder, write::ZlibEncoder};
use serde::Deserialize;

use super::{History, RunSave};

/// The first byte is not text and the last two are a line break, so a transfer as text shows.
const MAGIC: &[u8; 12] = b"\x89Coupler\x1A\0\r\n";
/// The part of the magic that such a transfer leaves alone.
const SIGNATURE: usize = 8;
/// The magic, the format, and the sizes of the contents when packed and unpacked.
const HEADER: usize = MAGIC.len() + 3 * 4;
const CHECKSUM: usize = 4;

/// The largest map takes a fifth of this.
const MAX_UNPACKED: usize = 1 << 30;
/// A text can be nested 400 deep, at up to four levels each.
const MAX_DEPTH: usize = 2000;

impl RunSave {
    /// The version of the format that is written. Every earlier one is read too.
    pub const FORMAT: u32 = 1;

    /// Whether a file that begins with these bytes is meant to be a run save.
    pub fn is_recognised(start: &[u8]) -> bool {
        !start.is_empty() && start.iter().zip(&MAGIC[..SIGNATURE]).all(|(found, wanted)| found == wanted)
    }

    /// The file's bytes. It fails only for a run that is too large to be read again.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        const IN_MEMORY: &str = "every value can be encoded, and memory takes every write";
        let mut packer = BufWriter::new(ZlibEncoder::new(Vec::new(), Compression::default()));
        rmp_serde::encode::write_named(&mut packer, self).expect(IN_MEMORY);
        packer.flush().expect(IN_MEMORY);
        let packer = packer.into_parts().0;
        let (unpacked, packed) = (packer.total_in(), packer.finish().expect(IN_MEMORY));
        if unpacked.max((HEADER + packed.len() + CHECKSUM) as u64) > MAX_UNPACKED as u64 {
            let message =
                format!("the run is larger than the {} GiB that a run save holds", MAX_UNPACKED >> 30);
            return Err(Diagnostic::error("run-save-too-large", message));
        }
        let mut file = MAGIC.to_vec();
        file.extend(
            [Self::FORMAT, packed.len() as u32, unpacked as u32].into_iter().flat_map(u32::to_le_bytes),
        );
        file.extend(packed);
        file.extend(checksum(&file));
        Ok(file)
    }

    /// Reads the bytes of a run that has no NewGRFs. `name` is what messages call the file.
    pub fn from_bytes(name: &str, file: &[u8]) -> Result<Self, Diagnostic> {
        OpenedRun::read(name, file)?.finish(name, None)
    }
}

/// A run save that waits for the NewGRFs of its world.
#[derive(Deserialize)]
pub struct OpenedRun {
    pub history: History,
    pub world: Dormant,
}

impl OpenedRun {
    pub fn finish(self, name: &str, loaded: Option<Arc<Loaded>>) -> Result<RunSave, Diagnostic> {
        let world = self.world.wake(name, loaded, |cause| damaged(name, &cause))?;
        Ok(RunSave { history: self.history, world })
    }

    /// Reads a file's bytes. `name` is what messages call it.
    pub fn read(name: &str, file: &[u8]) -> Result<Self, Diagnostic> {
        let contents = unpack(name, file)?;
        let mut rest = &contents[..];
        let mut decoder = rmp_serde::Deserializer::new(&mut rest);
        decoder.set_max_depth(MAX_DEPTH);
        let mut save = Self::deserialize(&mut decoder).map_err(|cause| damaged(name, &cause.to_string()))?;
        if !rest.is_empty() {
            return Err(damaged(name, "its contents go on after their end"));
        }
        save.history.check().map_err(|cause| damaged(name, &cause))?;
        save.world.name_newgrfs(&save.history.newgrfs);
        Ok(save)
    }
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn damaged(name: &str, cause: &str) -> Diagnostic {
    // The decoder quotes what it found, which can be anything.
    let cause: String = cause.chars().take(200).map(|c| if c.is_control() { '?' } else { c }).collect();
    Diagnostic::error("run-save-damaged", format!("{name} is a damaged run save: {cause}"))
        .help("use another copy, or save the run again")
}

fn unpack(name: &str, file: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    let truncated = |detail: &str| {
        Diagnostic::error("run-save-truncated", format!("{name} is a run save that is cut short: {detail}"))
            .help("copy the file again, or save the run again")
    };
    if !file.iter().zip(MAGIC).all(|(found, wanted)| found == wanted) {
        return Err(damaged(name, "its first bytes are wrong, as after a transfer as text"));
    }
    let header = file.get(MAGIC.len()..HEADER).ok_or_else(|| truncated("it ends within its header"))?;
    let [format, packed, unpacked] = [0, 1, 2].map(|at| u32::from_le_bytes(header.as_chunks().0[at]));
    if format > RunSave::FORMAT {
        let message = format!("{name} is a run save of format {format}, from a newer version of Coupler");
        let help = format!("upgrade Coupler: this version reads formats up to {}", RunSave::FORMAT);
        return Err(Diagnostic::error("run-save-too-new", message).help(help));
    }
    let size = (HEADER + CHECKSUM) as u64 + u64::from(packed);
    if (file.len() as u64) < size {
        return Err(truncated(&format!("it has {} of its {size} bytes", file.len())));
    }
    if file.len() as u64 > size {
        return Err(damaged(name, &format!("it has {} bytes instead of {size}", file.len())));
    }
    let (summed, sum) = file.split_at(file.len() - CHECKSUM);
    if checksum(summed) != sum {
        return Err(damaged(name, "its checksum does not match"));
    }
    if format == 0 {
        return Err(damaged(name, "there is no format 0"));
    }
    if unpacked as usize > MAX_UNPACKED {
        let message = format!("{name} unpacks to more than the limit of {} GiB", MAX_UNPACKED >> 30);
        return Err(Diagnostic::error("run-save-too-large", message));
    }
    let mut contents = Vec::new();
    let outcome =
        ZlibDecoder::new(&summed[HEADER..]).take(u64::from(unpacked) + 1).read_to_end(&mut contents);
    match outcome {
        Ok(size) if size == unpacked as usize => Ok(contents),
        Ok(_) => Err(damaged(name, "its contents are not of the size that its header gives")),
        Err(cause) => Err(damaged(name, &cause.to_string())),
    }
}
