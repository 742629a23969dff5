//! The four ways in which the game packs a savegame.

use std::io::{self, Read};
use std::ops::Range;

use crate::{Error, Location};

/// The game packs LZO in blocks of at most this many unpacked bytes.
const LZO_BLOCK: usize = 8192;
/// The game's strongest preset needs 65 MiB.
const XZ_MEMORY_LIMIT: u64 = 256 << 20;
/// The game's default.
const XZ_PRESET: u32 = 2;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Compression {
    Xz,
    Zlib,
    Lzo,
    None,
}

/// Why unpacking stopped.
pub(crate) enum Failure {
    EndsEarly,
    Corrupt(String),
}

impl Failure {
    pub(crate) fn at(self, location: Location) -> Error {
        match self {
            Self::EndsEarly => Error::Truncated(location),
            Self::Corrupt(why) => {
                Error::Damaged { location, problem: format!("it cannot be unpacked ({why})") }
            }
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::EndsEarly,
            _ => Self::Corrupt(error.to_string()),
        }
    }
}

impl Compression {
    /// A whole file. Every build of the game reads zlib, which stands in for LZO.
    pub(crate) fn pack(self, version: u16, data: &[u8]) -> Vec<u8> {
        let (magic, mut reader): (_, Box<dyn Read>) = match self {
            Self::Xz => (b"OTTX", Box::new(liblzma::bufread::XzEncoder::new(data, XZ_PRESET))),
            Self::Zlib | Self::Lzo => {
                (b"OTTZ", Box::new(flate2::bufread::ZlibEncoder::new(data, flate2::Compression::default())))
            }
            Self::None => (b"OTTN", Box::new(data)),
        };
        let mut file = [&magic[..], &version.to_be_bytes(), &[0, 0]].concat();
        reader.read_to_end(&mut file).expect("packing from memory to memory does not fail");
        file
    }

    pub(crate) fn reader(self, packed: &[u8]) -> Result<Box<dyn Read + '_>, Failure> {
        Ok(match self {
            Self::Xz => {
                let stream = liblzma::stream::Stream::new_stream_decoder(XZ_MEMORY_LIMIT, 0);
                Box::new(liblzma::bufread::XzDecoder::new_stream(packed, stream.map_err(io::Error::from)?))
            }
            Self::Zlib => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            Self::None => Box::new(packed),
            Self::Lzo => Box::new(Lzo { packed, block: [0; LZO_BLOCK], unread: 0..0 }),
        })
    }
}

struct Lzo<'a> {
    packed: &'a [u8],
    block: [u8; LZO_BLOCK],
    unread: Range<usize>,
}

impl Lzo<'_> {
    /// Each block is a checksum, a length and that many bytes. The checksum covers the other two.
    fn next_block(&mut self) -> io::Result<()> {
        let ends_early = io::ErrorKind::UnexpectedEof;
        let (checksum, rest) = self.packed.split_first_chunk().ok_or(ends_early)?;
        let length = u32::from_be_bytes(*rest.first_chunk().ok_or(ends_early)?) as usize;
        if length > 2 * LZO_BLOCK {
            return Err(io::Error::other(format!("an LZO block claims {length} bytes")));
        }
        let (covered, rest) = rest.split_at_checked(4 + length).ok_or(ends_early)?;
        if adler_from_zero(covered) != u32::from_be_bytes(*checksum) {
            return Err(io::Error::other("an LZO block has a wrong checksum"));
        }
        let unpacked = lzokay::decompress::decompress(&covered[4..], &mut self.block)
            .map_err(|error| io::Error::other(error.to_string()))?;
        (self.packed, self.unread) = (rest, 0..unpacked);
        Ok(())
    }
}

impl Read for Lzo<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() && !self.packed.is_empty() {
            self.next_block()?;
        }
        let count = (&self.block[self.unread.clone()]).read(out)?;
        self.unread.start += count;
        Ok(count)
    }
}

/// Adler-32 of one block, started from 0 where the standard starts from 1.
fn adler_from_zero(bytes: &[u8]) -> u32 {
    let (low, high) = bytes.iter().fold((0u64, 0u64), |(low, high), &byte| {
        let low = low + u64::from(byte);
        (low, high + low)
    });
    (((high % 65521) << 16) | (low % 65521)) as u32
}
