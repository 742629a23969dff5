//! Turns the bytes of a real sprite into pixels.

/// As in the game. The largest real sprites unpack to about 12 MiB.
const MAX_UNPACKED: usize = 64 << 20;
/// Rows of a chunked sprite can share their bytes, so its size alone does not bound its pixels.
const MAX_PIXELS: usize = 16 << 20;

const HAS_RGB: u8 = 0x01;
const HAS_ALPHA: u8 = 0x02;
const HAS_INDEX: u8 = 0x04;
const IS_CHUNKED: u8 = 0x08;

/// Why the bytes of a sprite are no picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("its data ends early")]
    Short,
    #[error("it unpacks to more than its stated size")]
    Long,
    #[error("it repeats bytes from before its start")]
    Reference,
    #[error("a run of pixels lies outside its row")]
    Run,
    #[error("its zoom level {0} is unknown")]
    Zoom(u8),
    #[error("it has neither colours nor a palette")]
    NoColours,
    #[error("it is larger than the limit of {} million pixels or {} MiB", MAX_PIXELS >> 20, MAX_UNPACKED >> 20)]
    TooLarge,
}

/// The scale that a picture is drawn for, from the closest view to the furthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zoom {
    In4,
    In2,
    Normal,
    Out2,
    Out4,
    Out8,
}

impl Zoom {
    fn from_code(code: u8) -> Result<Zoom, Flaw> {
        let by_code = [Zoom::Normal, Zoom::In4, Zoom::In2, Zoom::Out2, Zoom::Out4, Zoom::Out8];
        by_code.get(usize::from(code)).copied().ok_or(Flaw::Zoom(code))
    }

    /// Its name in NFO.
    pub fn name(self) -> &'static str {
        ["zi4", "zi2", "normal", "zo2", "zo4", "zo8"][self as usize]
    }

    /// How many pixels of the closest view one of its pixels is wide.
    pub fn pixel_size(self) -> i32 {
        1 << self as u8
    }
}

/// A pixel as the file has it. One that a chunked sprite leaves out is all zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pixel {
    pub rgb: [u8; 3],
    pub alpha: u8,
    /// The colour's number in the file's palette. Beside `rgb` it is the mask for recolouring, or 0.
    pub index: u8,
}

/// What the header of a sprite says, and its packed pixels.
#[derive(Clone, Copy, Debug)]
pub struct Encoded<'a> {
    pub zoom: Zoom,
    pub width: u16,
    pub height: u16,
    /// From the point that the sprite is drawn at to its top left corner.
    pub offset: (i16, i16),
    flags: u8,
    /// Whether large sprites take wider numbers for their rows and runs, as in container 2.
    may_be_wide: bool,
    unpacked_size: usize,
    packed: &'a [u8],
}

/// One picture of a sprite, at one zoom level and colour depth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub zoom: Zoom,
    pub width: u16,
    pub height: u16,
    pub offset: (i16, i16),
    /// Whether it has colours of its own (32 bpp), and not only those of the palette (8 bpp).
    pub has_rgb: bool,
    pub has_index: bool,
    /// Row by row from the top.
    pub pixels: Vec<Pixel>,
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], Flaw> {
    bytes.split_off(..count).ok_or(Flaw::Short)
}

/// A number of `width` bytes, the lowest first.
fn number(bytes: &mut &[u8], width: usize) -> Result<usize, Flaw> {
    Ok(take(bytes, width)?.iter().rfold(0, |high, &byte| high << 8 | usize::from(byte)))
}

impl<'a> Encoded<'a> {
    /// A sprite of container 1, from its stated size, its info byte and the bytes after that.
    pub fn from_container_1(size: u32, info: u8, mut bytes: &'a [u8]) -> Result<Self, Flaw> {
        const SIZE_IS_PACKED: u8 = 0x02;
        const HEADER: usize = 8;
        let height = number(&mut bytes, 1)? as u16;
        let mut word = || number(&mut bytes, 2).map(|word| word as u16);
        let (width, offset) = (word()?, (word()? as i16, word()? as i16));
        let unpacked_size = match info & SIZE_IS_PACKED {
            0 => (size as usize).checked_sub(HEADER).ok_or(Flaw::Short)?,
            _ => usize::from(width) * usize::from(height),
        };
        let (zoom, flags) = (Zoom::Normal, HAS_INDEX | info & IS_CHUNKED);
        Ok(Encoded { zoom, width, height, offset, flags, may_be_wide: false, unpacked_size, packed: bytes })
    }

    /// An entry of container 2's sprite section, from its info byte and the bytes after that.
    pub fn from_container_2(flags: u8, mut bytes: &'a [u8]) -> Result<Self, Flaw> {
        let zoom = Zoom::from_code(number(&mut bytes, 1)? as u8)?;
        if flags & (HAS_RGB | HAS_INDEX) == 0 {
            return Err(Flaw::NoColours);
        }
        let mut word = || number(&mut bytes, 2).map(|word| word as u16);
        let (height, width, offset) = (word()?, word()?, (word()? as i16, word()? as i16));
        let unpacked_size = match flags & IS_CHUNKED {
            0 => (usize::from(width) * usize::from(height)).saturating_mul(pixel_bytes(flags)),
            _ => number(&mut bytes, 4)?,
        };
        Ok(Encoded { zoom, width, height, offset, flags, may_be_wide: true, unpacked_size, packed: bytes })
    }

    pub fn has_rgb(&self) -> bool {
        self.flags & HAS_RGB != 0
    }

    pub fn decode(&self) -> Result<Image, Flaw> {
        let count = usize::from(self.width) * usize::from(self.height);
        if count > MAX_PIXELS || self.unpacked_size > MAX_UNPACKED {
            return Err(Flaw::TooLarge);
        }
        let bytes = unpack(self.packed, self.unpacked_size)?;
        let mut pixels = vec![Pixel::default(); count];
        if self.flags & IS_CHUNKED == 0 {
            self.fill(&mut pixels, &mut bytes.as_slice())?;
        } else if count > 0 {
            let start_size = if self.may_be_wide && bytes.len() > 0xFFFF { 4 } else { 2 };
            let mut starts = bytes.as_slice();
            for row in pixels.chunks_mut(self.width.into()) {
                self.fill_runs(row, bytes.get(number(&mut starts, start_size)?..).ok_or(Flaw::Short)?)?;
            }
        }
        let Encoded { zoom, width, height, offset, flags, .. } = *self;
        Ok(Image {
            zoom,
            width,
            height,
            offset,
            has_rgb: self.has_rgb(),
            has_index: flags & HAS_INDEX != 0,
            pixels,
        })
    }

    /// A row of a chunked sprite is a list of runs: a length whose top bit marks the last, a column, pixels.
    fn fill_runs(&self, row: &mut [Pixel], mut bytes: &[u8]) -> Result<(), Flaw> {
        let size = if self.may_be_wide && self.width > 256 { 2 } else { 1 };
        let is_last = 1 << (8 * size - 1);
        // Runs that overlapped could take any time. Each takes at least one pixel of this allowance.
        let mut room = 2 * row.len() + 1;
        loop {
            let (head, column) = (number(&mut bytes, size)?, number(&mut bytes, size)?);
            let length = head & !is_last;
            room = room.checked_sub(length.max(1)).ok_or(Flaw::Run)?;
            self.fill(row.get_mut(column..column + length).ok_or(Flaw::Run)?, &mut bytes)?;
            if head & is_last != 0 {
                return Ok(());
            }
        }
    }

    fn fill(&self, pixels: &mut [Pixel], bytes: &mut &[u8]) -> Result<(), Flaw> {
        let size = pixel_bytes(self.flags);
        let has = |channel| self.flags & channel != 0;
        let stored = take(bytes, pixels.len() * size)?.chunks_exact(size);
        for (pixel, stored) in pixels.iter_mut().zip(stored) {
            let rgb = if has(HAS_RGB) { [stored[0], stored[1], stored[2]] } else { [0; 3] };
            let index = if has(HAS_INDEX) { stored[size - 1] } else { 0 };
            let alpha = match (has(HAS_ALPHA), has(HAS_RGB) || index != 0) {
                (true, _) => stored[size - 1 - usize::from(has(HAS_INDEX))],
                (false, is_opaque) => u8::MAX * u8::from(is_opaque),
            };
            *pixel = Pixel { rgb, alpha, index };
        }
        Ok(())
    }
}

fn pixel_bytes(flags: u8) -> usize {
    [(HAS_RGB, 3), (HAS_ALPHA, 1), (HAS_INDEX, 1)]
        .iter()
        .filter(|(bit, _)| flags & bit != 0)
        .map(|it| it.1)
        .sum()
}

/// The packing alternates between bytes as they are and repeats of up to 16 of the last 2,047.
fn unpack(mut packed: &[u8], size: usize) -> Result<Vec<u8>, Flaw> {
    let mut bytes = Vec::with_capacity(size.min(packed.len() * 8));
    while bytes.len() < size {
        match number(&mut packed, 1)? {
            0 => bytes.extend_from_slice(take(&mut packed, 0x80)?),
            count @ ..0x80 => bytes.extend_from_slice(take(&mut packed, count)?),
            code => {
                let distance = (code & 7) << 8 | number(&mut packed, 1)?;
                let start = bytes.len().checked_sub(distance).filter(|_| distance > 0);
                let start = start.ok_or(Flaw::Reference)?;
                for at in start..start + 32 - (code >> 3) {
                    bytes.push(bytes[at]);
                }
            }
        }
    }
    if bytes.len() > size { Err(Flaw::Long) } else { Ok(bytes) }
}
