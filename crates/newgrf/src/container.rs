//! Cuts a GRF file into its sprites. Knows nothing of what they mean.

use std::ops::Range;

use coupler_diagnostics::Diagnostic;
use md5::{Digest, Md5};

use crate::reader::{Overrun, Reader};

/// In bytes. A larger file is refused.
pub const MAX_FILE_SIZE: usize = 1 << 30;

pub(crate) const SIGNATURE: &[u8] = b"\0\0GRF\x82\r\n\x1A\n";
pub(crate) const PSEUDO: u8 = 0xFF;
/// In container 2, a sprite that holds the number of its images in the sprite section.
pub(crate) const REFERENCE: u8 = 0xFD;

/// The signature and the offset of the sprite section, which counts from here.
const HEADER: usize = SIGNATURE.len() + 4;
/// Container 1 ends in a checksum that nothing reads.
const CHECKSUM: usize = 4;
/// A real sprite's info byte, height, width and offsets.
const IMAGE_HEADER: usize = 8;
/// In the info byte of container 1: the length is that of the packed pixels, not of the unpacked ones.
const LENGTH_IS_PACKED: u8 = 2;

/// Why a file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}offset {offset}: {problem}", sprite.map_or(String::new(), |sprite| format!("sprite {sprite}, ")))]
pub struct Damage {
    /// `None` if the fault is outside every sprite.
    pub sprite: Option<u32>,
    pub offset: usize,
    pub problem: String,
}

impl Damage {
    pub(crate) fn new(sprite: Option<u32>, offset: usize, problem: impl Into<String>) -> Self {
        Self { sprite, offset, problem: problem.into() }
    }

    pub fn diagnostic(&self, file: &str) -> Diagnostic {
        Diagnostic::error("bad-newgrf", format!("{file}: {self}"))
    }
}

/// An image or a sound as it is stored.
#[derive(Clone, Copy, Debug)]
pub struct RawImage<'a> {
    pub info: u8,
    /// What follows the info byte.
    pub bytes: &'a [u8],
    /// Where in the file `bytes` starts.
    pub offset: usize,
}

/// One record of a file.
#[derive(Clone, Debug)]
pub enum Sprite<'a> {
    /// An action, or data such as a recolouring.
    Pseudo(&'a [u8]),
    /// An image in the layout of container 1.
    Inline(RawImage<'a>),
    /// The entries of container 2's sprite section: one for each zoom and depth. Empty if it has none.
    Stored(Vec<RawImage<'a>>),
}

#[derive(Clone, Debug)]
struct Record {
    info: u8,
    /// What follows the info byte.
    body: Range<u32>,
}

/// Any GRF file, be it a NewGRF or part of a base set.
#[derive(Debug)]
pub struct Container {
    bytes: Vec<u8>,
    version: u8,
    sprites: Vec<Record>,
    /// The sprite section, sorted by the number that references use.
    stored: Vec<(u32, Record)>,
    /// The checksum covers the bytes before this.
    summed: usize,
}

impl Container {
    /// Checks the whole structure, so that a file that was cut short is never used in part.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, Damage> {
        if bytes.len() > MAX_FILE_SIZE {
            return Err(Damage::new(None, MAX_FILE_SIZE, "the file is larger than the limit of 1 GiB"));
        }
        let version = if bytes.starts_with(&[0, 0]) { 2 } else { 1 };
        let summed = bytes.len();
        let mut container = Self { bytes, version, sprites: Vec::new(), stored: Vec::new(), summed };
        if version == 1 {
            container.read_sprites(0)?;
            container.check_end(summed.saturating_sub(CHECKSUM))?;
        } else {
            let section = container.read_header()?;
            container.read_sprites(HEADER + 1)?;
            container.read_sprite_section(section)?;
            container.check_end(section)?;
            container.summed = section;
        }
        Ok(container)
    }

    /// 1 or 2.
    pub fn version(&self) -> u8 {
        self.version
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Frees the sprite section, which is most of a file. Its sprites are then unknown to [`Self::sprite`].
    pub(crate) fn drop_images(&mut self) {
        self.bytes.truncate(self.summed);
        self.bytes.shrink_to_fit();
    }

    /// The game's checksum, which leaves out the sprite section.
    pub fn md5(&self) -> [u8; 16] {
        Md5::digest(&self.bytes[..self.summed]).into()
    }

    pub fn sprite_count(&self) -> u32 {
        self.sprites.len() as u32
    }

    /// Where a sprite's length field is in the file.
    pub fn offset(&self, number: u32) -> Option<usize> {
        Some(self.sprites.get(number as usize)?.body.start as usize - 1 - self.length_size())
    }

    /// A sprite's bytes, unless it is an image.
    pub fn pseudo(&self, number: u32) -> Option<&[u8]> {
        let record = self.sprites.get(number as usize)?;
        (record.info == PSEUDO).then(|| self.image(record).bytes)
    }

    pub fn sprite(&self, number: u32) -> Option<Sprite<'_>> {
        let record = self.sprites.get(number as usize)?;
        Some(match record.info {
            PSEUDO => Sprite::Pseudo(self.image(record).bytes),
            REFERENCE if self.version == 2 && self.bytes.len() == self.summed => return None,
            REFERENCE if self.version == 2 => {
                Sprite::Stored(self.entries(record).iter().map(|(_, entry)| self.image(entry)).collect())
            }
            _ => Sprite::Inline(self.image(record)),
        })
    }

    /// The sprites that refer to something that the sprite section lacks.
    pub(crate) fn dangling(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.sprites).filter_map(|(number, record)| {
            (self.version == 2 && record.info == REFERENCE && self.entries(record).is_empty())
                .then_some(number)
        })
    }

    fn length_size(&self) -> usize {
        if self.version == 2 { 4 } else { 2 }
    }

    fn image(&self, record: &Record) -> RawImage<'_> {
        let offset = record.body.start as usize;
        RawImage { info: record.info, bytes: &self.bytes[offset..record.body.end as usize], offset }
    }

    fn reference(&self, record: &Record) -> Option<u32> {
        let id = self.image(record).bytes.try_into().ok().filter(|_| record.info == REFERENCE)?;
        Some(u32::from_le_bytes(id))
    }

    fn entries(&self, record: &Record) -> &[(u32, Record)] {
        let Some(id) = self.reference(record) else { return &[] };
        let from = &self.stored[self.stored.partition_point(|entry| entry.0 < id)..];
        &from[..from.partition_point(|entry| entry.0 == id)]
    }

    /// Returns where the sprite section starts.
    fn read_header(&self) -> Result<usize, Damage> {
        let mut reader = Reader::new(&self.bytes);
        let cut = |_| Damage::new(Some(0), self.bytes.len(), "the file ends inside its header");
        if reader.take(SIGNATURE.len()).map_err(cut)? != SIGNATURE {
            let problem = "this is no GRF file, or its line ends were converted: the signature is wrong";
            return Err(Damage::new(None, 0, problem));
        }
        let section = HEADER.saturating_add(reader.dword().map_err(cut)? as usize);
        match reader.byte().map_err(cut)? {
            0 => Ok(section),
            method => Err(Damage::new(None, HEADER, format!("compression method {method} is unknown"))),
        }
    }

    fn read_sprites(&mut self, start: usize) -> Result<(), Damage> {
        let size = self.bytes.len();
        let mut reader = Reader::new(&self.bytes[start..]);
        loop {
            let (number, offset) = (self.sprites.len() as u32, size - reader.remaining());
            let damage = |problem| Damage::new(Some(number), offset, problem);
            let cut = |_| damage(format!("the file ends after {size} bytes, before this sprite does"));
            let length = if self.version == 2 { reader.dword() } else { reader.word().map(u32::from) };
            let length = length.map_err(cut)? as usize;
            if length == 0 {
                return Ok(());
            }
            let info = reader.byte().map_err(cut)?;
            let body = size - reader.remaining();
            if info == PSEUDO || (info == REFERENCE && self.version == 2) {
                reader.take(length).map_err(cut)?;
            } else if !skip_image(&mut reader, info, length).map_err(cut)? {
                return Err(damage("the pixels do not add up to the sprite's length".into()));
            }
            self.sprites.push(Record { info, body: body as u32..(size - reader.remaining()) as u32 });
        }
    }

    /// Zeros in the middle of a file look like its end. A wrong sprite count alone is harmless, and so
    /// are spare bytes.
    fn check_end(&self, expected: usize) -> Result<(), Damage> {
        let stated = self.pseudo(0).and_then(|count| count.try_into().ok()).map_or(0, u32::from_le_bytes);
        let end = self.sprites.last().map_or(0, |last| last.body.end as usize);
        if stated < self.sprite_count() || stated == 0 || end + self.length_size() >= expected {
            return Ok(());
        }
        let problem = format!("the sprites end here, though the file counts {stated} and goes on");
        Err(Damage::new(Some(self.sprite_count()), end, problem))
    }

    fn read_sprite_section(&mut self, start: usize) -> Result<(), Damage> {
        let size = self.bytes.len();
        let end_of_sprites = self.sprites.last().map_or(HEADER + 1, |last| last.body.end as usize) + 4;
        if start < end_of_sprites {
            let problem = format!("the sprite section is said to start at {start}, among the actions");
            return Err(Damage::new(None, SIGNATURE.len(), problem));
        }
        let mut reader = Reader::new(self.bytes.get(start..).unwrap_or_default());
        loop {
            let offset = size - reader.remaining();
            let id = reader.dword();
            if id == Ok(0) {
                self.stored.sort_by_key(|entry| entry.0);
                return Ok(());
            }
            let entry = id.and_then(|id| {
                let length = reader.dword()?;
                Ok((id, reader.take(length as usize)?))
            });
            let Ok((id, entry)) = entry else { return Err(self.cut_in_section(id.ok(), offset)) };
            if let Some(&info) = entry.first() {
                let end = (size - reader.remaining()) as u32;
                self.stored.push((id, Record { info, body: end - entry.len() as u32 + 1..end }));
            }
        }
    }

    /// Blames the sprite whose image is cut, or else the first whose image is missing, or else the last.
    fn cut_in_section(&self, id: Option<u32>, offset: usize) -> Damage {
        let last_read = self.stored.last().map_or(0, |entry| entry.0);
        let find = |wanted: &dyn Fn(u32) -> bool| {
            self.sprites.iter().position(|record| self.reference(record).is_some_and(wanted))
        };
        let sprite = find(&|it| Some(it) == id).or_else(|| find(&|it| it > last_read));
        let sprite = sprite.unwrap_or(self.sprites.len().saturating_sub(1));
        let problem = format!("the file ends after {} bytes, inside its sprite section", self.bytes.len());
        Damage::new(Some(sprite as u32), offset, problem)
    }
}

/// Passes an image of container 1, whose end may only be found by following its compression. False if it is
/// malformed.
fn skip_image(reader: &mut Reader<'_>, info: u8, length: usize) -> Result<bool, Overrun> {
    let Some(mut left) = length.checked_sub(IMAGE_HEADER) else { return Ok(false) };
    reader.take(IMAGE_HEADER - 1)?;
    if info & LENGTH_IS_PACKED != 0 {
        return reader.take(left).map(|_| true);
    }
    while left > 0 {
        let (stored, pixels) = match usize::from(reader.byte()?) {
            0 => (0x80, 0x80),
            literal @ 1..0x80 => (literal, literal),
            copy => (1, 32 - (copy >> 3)),
        };
        let Some(rest) = left.checked_sub(pixels) else { return Ok(false) };
        reader.take(stored)?;
        left = rest;
    }
    Ok(true)
}
