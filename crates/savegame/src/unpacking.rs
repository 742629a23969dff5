//! Unpacks a file while finding its chunks, so that a large raw chunk need never be in memory whole.

use std::io::{self, Read};

use crate::chunk::{self, Chunk};
use crate::compression::Failure;
use crate::cursor::Cursor;
use crate::{Error, Location, Result, Tag};

/// The least that is unpacked at a time.
const STEP: usize = 1 << 16;

/// Takes raw chunks as they are unpacked, in place of the [`Savegame`](crate::Savegame).
pub trait Diversion {
    fn wants(&self, tag: Tag, length: usize) -> bool;

    /// Gets a chunk's bytes in order, each piece with where it starts in the chunk, which is an even number.
    fn take(&mut self, tag: Tag, start: usize, piece: &[u8]);
}

/// Takes nothing.
impl Diversion for () {
    fn wants(&self, _: Tag, _: usize) -> bool {
        false
    }

    fn take(&mut self, _: Tag, _: usize, _: &[u8]) {}
}

struct Unpacking<R> {
    reader: io::Take<R>,
    data: Vec<u8>,
    /// How many bytes have been diverted, and are missing from `data`.
    diverted: usize,
    failure: Option<Failure>,
}

/// The unpacked bytes that were not diverted, and the chunks.
pub(crate) fn unpack(
    reader: impl Read,
    limit: usize,
    diversion: &mut dyn Diversion,
) -> Result<(Vec<u8>, Vec<Chunk>)> {
    let reader = reader.take((limit as u64).saturating_add(1));
    let mut unpacking = Unpacking { reader, data: Vec::new(), diverted: 0, failure: None };
    let chunks = unpacking.split(diversion);
    // Damage to the packing explains any damage to the chunks, and may only show in the last checksum.
    unpacking.read(usize::MAX);
    let size = unpacking.size();
    if size > limit {
        return Err(Error::TooLarge { limit });
    }
    if let Some(failure) = unpacking.failure {
        let chunk = chunks.err().and_then(|error| error.location()?.chunk);
        return Err(failure.at(Location { chunk, record: None, offset: size }));
    }
    Ok((unpacking.data, chunks?))
}

impl<R: Read> Unpacking<R> {
    fn size(&self) -> usize {
        self.data.len() + self.diverted
    }

    /// Unpacks up to so many more bytes, and says whether there were any.
    fn read(&mut self, bytes: usize) -> bool {
        let before = self.data.len();
        if self.failure.is_none() {
            let outcome = self.reader.by_ref().take(bytes as u64).read_to_end(&mut self.data);
            self.failure = outcome.err().map(Failure::from);
        }
        self.data.len() > before
    }

    fn split(&mut self, diversion: &mut dyn Diversion) -> Result<Vec<Chunk>> {
        let (mut chunks, mut at) = (Vec::new(), 0);
        loop {
            let mut cursor = Cursor::file(&self.data[at..], at + self.diverted);
            let found = chunk::next(&mut cursor, &chunks, self.diverted, diversion);
            let end = self.data.len() - cursor.remaining();
            match found {
                // Doubling keeps the cost of starting the chunk again in proportion to its size.
                Err(Error::Truncated(_)) if self.read(STEP.max(self.data.len() - at)) => {}
                Err(error) => return Err(error),
                Ok(None) => return Ok(chunks),
                Ok(Some(chunk)) => {
                    at = end;
                    if let Some(length) = chunk.diverted() {
                        self.divert(chunk.tag, at, length, diversion)?;
                    }
                    chunks.push(chunk);
                }
            }
        }
    }

    /// Hands over the `length` bytes that start at `at` in `data`, and removes them.
    fn divert(&mut self, tag: Tag, at: usize, length: usize, diversion: &mut dyn Diversion) -> Result<()> {
        let mut done = 0;
        loop {
            let (ready, left) = (self.data.len() - at, length - done);
            let piece = if ready < left { ready & !1 } else { left };
            diversion.take(tag, done, &self.data[at..at + piece]);
            self.data.drain(at..at + piece);
            done += piece;
            self.diverted += piece;
            if done == length {
                return Ok(());
            }
            if !self.read(STEP) {
                return Err(Error::Truncated(Location {
                    chunk: Some(tag),
                    record: None,
                    offset: self.size(),
                }));
            }
        }
    }
}
