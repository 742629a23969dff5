//! Tells from a file's first bytes what it is.

use std::ops::RangeInclusive;

use crate::compression::Compression;
use crate::{Error, Location, NEWEST_VERSION, OLDEST_VERSION, Result};

/// JGRPP sets this bit in the version.
const JGRPP_FLAG: u16 = 0x8000;
/// OpenTTD skipped these versions because patch packs had used them.
const PATCH_PACK_VERSIONS: RangeInclusive<u16> = 220..=286;
/// No release is near this. Patch packs picked high numbers to stay out of the way.
const FIRST_IMPLAUSIBLE_VERSION: u16 = 1000;

/// Files that people give by mistake.
const OTHER_FILES: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "a zip archive, to be unpacked first"),
    (b"\x1f\x8b", "a gzip archive, to be unpacked first"),
    (b"7z\xbc\xaf", "a 7z archive, to be unpacked first"),
    (b"\xfd7zXZ", "an xz archive, to be unpacked first"),
    (b"\x89PNG", "a picture"),
    (b"\0\0GRF", "a NewGRF"),
    (b"version https://git-lfs", "a Git LFS pointer to a file that was not downloaded"),
];

/// The compression, the version and the packed data of a supported savegame.
pub(crate) fn header(file: &[u8]) -> Result<(Compression, u16, &[u8])> {
    let compression = match file.get(..4).unwrap_or_default() {
        b"OTTX" => Compression::Xz,
        b"OTTZ" => Compression::Zlib,
        b"OTTD" => Compression::Lzo,
        b"OTTN" => Compression::None,
        // Only JGRPP compresses with Zstandard.
        b"OTTS" => return Err(Error::Jgrpp),
        _ => return Err(foreign(file)),
    };
    let Some((&[_, _, _, _, high, low, _, _], packed)) = file.split_first_chunk() else {
        return Err(Error::Truncated(Location { chunk: None, record: None, offset: 0 }));
    };
    match u16::from_be_bytes([high, low]) {
        version @ OLDEST_VERSION..=NEWEST_VERSION => Ok((compression, version, packed)),
        JGRPP_FLAG.. => Err(Error::Jgrpp),
        version @ FIRST_IMPLAUSIBLE_VERSION.. => Err(Error::PatchPack(version)),
        version if PATCH_PACK_VERSIONS.contains(&version) => Err(Error::PatchPack(version)),
        version @ ..OLDEST_VERSION => Err(Error::TooOld(version)),
        version => Err(Error::TooNew(version)),
    }
}

fn foreign(file: &[u8]) -> Error {
    // The title is 39 bytes in Transport Tycoon and 47 in its Deluxe edition.
    if [39, 47].into_iter().any(|length| has_tycoon_title(file, length)) {
        return Error::TransportTycoon;
    }
    let known = OTHER_FILES.iter().find(|(magic, _)| file.starts_with(magic));
    Error::NotASavegame(match known {
        Some((_, what)) => what,
        None if file.is_empty() => "empty",
        None if file.get(257..262) == Some(b"ustar") => "a tar archive",
        None => "a file that starts with none of OTTX, OTTZ, OTTD and OTTN",
    })
}

/// Those games have no magic number, only a checksum after the title.
fn has_tycoon_title(file: &[u8], length: usize) -> bool {
    let Some(stored) = file.get(length..length + 2) else { return false };
    let sum = file[..length].iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()).rotate_left(1));
    stored == (sum ^ 0xAAAA).to_le_bytes()
}
