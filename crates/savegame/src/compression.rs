//! The four ways in which the game packs a savegame.

use std::io::{self, Read};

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

    /// Unpacks into `out`, which keeps what came before a failure. Stops once it is past `limit`.
    pub(crate) fn unpack(self, packed: &[u8], limit: usize, out: &mut Vec<u8>) -> Result<(), Failure> {
        let reader: Box<dyn Read> = match self {
            Self::Xz => {
                let stream = liblzma::stream::Stream::new_stream_decoder(XZ_MEMORY_LIMIT, 0);
                Box::new(liblzma::bufread::XzDecoder::new_stream(packed, stream.map_err(io::Error::from)?))
            }
            Self::Zlib => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            Self::None => Box::new(packed),
            Self::Lzo => return unpack_lzo(packed, limit, out),
        };
        reader.take((limit as u64).saturating_add(1)).read_to_end(out)?;
        Ok(())
    }
}

/// Each block is a checksum, a length and that many bytes. The checksum covers the other two.
fn unpack_lzo(mut packed: &[u8], limit: usize, out: &mut Vec<u8>) -> Result<(), Failure> {
    let mut block = [0; LZO_BLOCK];
    while !packed.is_empty() && out.len() <= limit {
        let (checksum, rest) = packed.split_first_chunk().ok_or(Failure::EndsEarly)?;
        let length = u32::from_be_bytes(*rest.first_chunk().ok_or(Failure::EndsEarly)?) as usize;
        if length > 2 * LZO_BLOCK {
            return Err(Failure::Corrupt(format!("an LZO block claims {length} bytes")));
        }
        let (covered, rest) = rest.split_at_checked(4 + length).ok_or(Failure::EndsEarly)?;
        if adler_from_zero(covered) != u32::from_be_bytes(*checksum) {
            return Err(Failure::Corrupt("an LZO block has a wrong checksum".into()));
        }
        let unpacked = lzokay::decompress::decompress(&covered[4..], &mut block)
            .map_err(|error| Failure::Corrupt(error.to_string()))?;
        out.extend_from_slice(&block[..unpacked]);
        packed = rest;
    }
    Ok(())
}

/// Adler-32 of one block, started from 0 where the standard starts from 1.
fn adler_from_zero(bytes: &[u8]) -> u32 {
    let (low, high) = bytes.iter().fold((0u64, 0u64), |(low, high), &byte| {
        let low = low + u64::from(byte);
        (low, high + low)
    });
    (((high % 65521) << 16) | (low % 65521)) as u32
}
