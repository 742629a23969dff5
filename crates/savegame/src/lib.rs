//! Reads the chunks and tables of OpenTTD savegames, without knowing what a field means.
//!
//! A savegame is a compressed run of chunks. A chunk is raw bytes, or records that follow a
//! description of their own fields. Fields are therefore asked for by name, which keeps one reader
//! valid for every supported version of the game.

mod chunk;
mod compression;
mod cursor;
mod error;
mod field;
mod game_script;
mod identify;
mod record;
mod running_ai;
mod script_data;
mod unpacking;

pub use chunk::{Records, Tag};
pub use error::{Error, Location, Result};
pub use game_script::GameScript;
pub use record::Record;
pub use running_ai::RunningAi;
pub use script_data::ScriptValue;
pub use unpacking::Diversion;

use chunk::Chunk;
use compression::Compression;

/// The first savegame version whose chunks describe their fields. OpenTTD 12.0 writes 299.
pub const OLDEST_VERSION: u16 = 295;
/// The version that OpenTTD 15 writes.
pub const NEWEST_VERSION: u16 = 362;
/// The most bytes that a savegame may unpack to. The largest map takes 201 MB.
pub const MAX_UNPACKED_BYTES: usize = 1 << 30;

/// An unpacked savegame.
#[derive(Debug)]
pub struct Savegame {
    version: u16,
    compression: Compression,
    data: Vec<u8>,
    chunks: Vec<Chunk>,
}

impl Savegame {
    /// Unpacks a savegame file and finds its chunks.
    pub fn read(file: &[u8]) -> Result<Self> {
        Self::read_within(file, MAX_UNPACKED_BYTES)
    }

    /// As [`Savegame::read`], with another limit on the unpacked size.
    pub fn read_within(file: &[u8], limit: usize) -> Result<Self> {
        Self::unpack(file, limit, &mut ())
    }

    /// As [`Savegame::read`], but some raw chunks go elsewhere. What is left cannot be written as a file.
    pub fn read_diverting(file: &[u8], diversion: &mut dyn Diversion) -> Result<Self> {
        Self::unpack(file, MAX_UNPACKED_BYTES, diversion)
    }

    fn unpack(file: &[u8], limit: usize, diversion: &mut dyn Diversion) -> Result<Self> {
        let (compression, version, packed) = identify::header(file)?;
        let start = Location { chunk: None, record: None, offset: 0 };
        let reader = compression.reader(packed).map_err(|failure| failure.at(start))?;
        let (data, chunks) = unpacking::unpack(reader, limit, diversion)?;
        Ok(Self { version, compression, data, chunks })
    }

    /// The version of the format, from [`OLDEST_VERSION`] to [`NEWEST_VERSION`].
    pub fn version(&self) -> u16 {
        self.version
    }

    /// The chunks as they are after unpacking. Offsets in errors count from here, if none was diverted.
    pub fn unpacked(&self) -> &[u8] {
        &self.data
    }

    /// The names of the chunks, in file order.
    pub fn tags(&self) -> impl Iterator<Item = Tag> {
        self.chunks.iter().map(|chunk| chunk.tag)
    }

    pub fn has(&self, tag: &str) -> bool {
        self.chunk(tag).is_ok()
    }

    /// Requires a chunk of `length` raw bytes. A [`Diversion`] is the way to read one.
    pub fn require_raw(&self, tag: &str, length: usize) -> Result<()> {
        self.chunk(tag)?.require_raw(length)
    }

    /// The records of a table chunk. Empty slots of the game's pools are left out.
    pub fn records(&self, tag: &str) -> Result<Records<'_>> {
        self.chunk(tag)?.records(&self.data)
    }

    /// The record of a table chunk that has one.
    pub fn single(&self, tag: &str) -> Result<Record<'_>> {
        let chunk = self.chunk(tag)?;
        chunk.records(&self.data)?.next().unwrap_or_else(|| Err(chunk.damaged("the chunk is empty")))
    }

    /// An error about a chunk as a whole, for what its reader finds wrong.
    pub fn invalid(&self, tag: &str, problem: impl Into<String>) -> Error {
        self.chunk(tag).map_or_else(|missing| missing, |chunk| chunk.damaged(problem))
    }

    fn chunk(&self, tag: &str) -> Result<&Chunk> {
        let found = self.chunks.iter().find(|chunk| chunk.tag.0 == tag.as_bytes());
        found.ok_or_else(|| Error::MissingChunk(tag.into()))
    }
}
