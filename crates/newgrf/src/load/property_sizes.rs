//! How long each property's value is. Nothing in a file says, so one that is unknown ends its loading.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Result;
use crate::Reason;
use crate::definitions::Layout;
use crate::reader::Reader;

const FILE: &str = include_str!("../../data/properties.tsv");

/// The size and the first version of the game, by feature and property.
static SIZES: LazyLock<FxHashMap<(u8, u8), (Size, u8)>> = LazyLock::new(|| {
    let numbers =
        |cell: &'static str| cell.split(' ').map(|it| u8::from_str_radix(it, 16).expect("a number"));
    let mut sizes = FxHashMap::default();
    for row in FILE.lines().filter(|row| !row.starts_with('#')) {
        let cells: Vec<_> = row.split('\t').collect();
        let entry = (Size::parse(cells[2]), cells[1].parse().expect("a version"));
        for feature in numbers(cells[0]) {
            sizes.extend(numbers(cells[3]).map(|property| ((feature, property), entry)));
        }
    }
    sizes
});

pub fn find(feature: u8, property: u8) -> Option<(Size, u8)> {
    SIZES.get(&(feature, property)).copied()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Fixed(usize),
    Extended,
    /// Lists, by the size of their count, with the size of an item.
    ByteList(usize),
    WordList(usize),
    ExtendedList(usize),
    Text,
    /// Numbered texts, until number 0.
    Names,
    /// Two counts, and a word for each pair.
    Matrix,
    BridgeTables,
    IndustryLayouts,
    /// The same without their length field.
    UnsizedLayouts,
    AirportLayouts,
    StationSprites,
    StationPlatforms,
    StationLayouts,
}

impl Size {
    fn parse(name: &str) -> Self {
        let (kind, item) = name.split_once('*').unwrap_or((name, name));
        let item = || item.parse().expect("a size");
        match kind {
            "extended" if kind == name => Self::Extended,
            "extended" => Self::ExtendedList(item()),
            "byte" => Self::ByteList(item()),
            "word" => Self::WordList(item()),
            "text" => Self::Text,
            "names" => Self::Names,
            "matrix" => Self::Matrix,
            "bridge-tables" => Self::BridgeTables,
            "industry-layouts" => Self::IndustryLayouts,
            "airport-layouts" => Self::AirportLayouts,
            "station-sprites" => Self::StationSprites,
            "station-platforms" => Self::StationPlatforms,
            "station-layouts" => Self::StationLayouts,
            _ => Self::Fixed(item()),
        }
    }

    /// The bytes of one value.
    pub fn take<'a>(self, reader: &mut Reader<'a>) -> Result<&'a [u8]> {
        let start = reader.rest();
        let tail = self.read_head(reader)?;
        reader.take(tail)?;
        Ok(&start[..start.len() - reader.remaining()])
    }

    /// Reads as far as it takes to know how many bytes remain.
    fn read_head(self, reader: &mut Reader<'_>) -> Result<usize> {
        match self {
            Self::Fixed(size) => return Ok(size),
            Self::ByteList(item) => return Ok(usize::from(reader.byte()?) * item),
            Self::WordList(item) => return Ok(usize::from(reader.word()?) * item),
            Self::ExtendedList(item) => return Ok(usize::from(reader.extended()?) * item),
            Self::Matrix => return Ok(usize::from(reader.byte()?) * usize::from(reader.byte()?) * 2),
            Self::BridgeTables => return Ok(usize::from(reader.array::<2>()?[1]) * 32 * 4),
            Self::Extended => drop(reader.extended()?),
            Self::Text if reader.is_empty() => return Err(Reason::Overrun),
            Self::Text => drop(reader.text()),
            Self::Names => {
                while reader.byte()? != 0 {
                    reader.text();
                }
            }
            Self::IndustryLayouts | Self::UnsizedLayouts | Self::AirportLayouts => {
                let count = reader.byte()?;
                reader.take(if self == Self::UnsizedLayouts { 0 } else { 4 })?;
                for _ in 0..count {
                    if self == Self::AirportLayouts {
                        airport_layout(reader)?
                    } else {
                        drop(Layout::read(reader, 8)?)
                    }
                }
            }
            Self::StationSprites => (0..reader.extended()?).try_for_each(|_| station_sprites(reader))?,
            Self::StationLayouts => (0..reader.extended()?).try_for_each(|_| station_layout(reader))?,
            Self::StationPlatforms => {
                while !reader.is_empty() {
                    match usize::from(reader.byte()?) * usize::from(reader.byte()?) {
                        0 => break,
                        tiles => drop(reader.take(tiles)?),
                    }
                }
            }
        }
        Ok(0)
    }
}

/// A rotation, then tiles.
fn airport_layout(reader: &mut Reader<'_>) -> Result {
    reader.byte()?;
    while reader.array()? != [0, 0x80] {
        if reader.byte()? == 0xFE {
            reader.word()?;
        }
    }
    Ok(())
}

/// A ground sprite and boxes until 80. A ground sprite of 0 stands for a whole original tile.
fn station_sprites(reader: &mut Reader<'_>) -> Result {
    if reader.dword()? != 0 {
        while reader.byte()? != 0x80 {
            reader.take(9)?;
        }
    }
    Ok(())
}

/// A ground sprite and others, each of which may have flags that bring registers with them.
fn station_layout(reader: &mut Reader<'_>) -> Result {
    const HAS_FLAGS: u8 = 0x40;
    const MOVES: u16 = 0x30;
    const OWN_PALETTE: u16 = 0x08;
    const SPRITE_CHAIN: u16 = 0x40;
    const PALETTE_CHAIN: u16 = 0x80;
    let count = reader.byte()?;
    for index in 0..=count & !HAS_FLAGS {
        let is_own_sprite = reader.dword()? >> 31 != 0;
        let flags = if count & HAS_FLAGS != 0 { reader.word()? } else { 0 };
        // A chain must have something to decide: a sprite of Action 1, or a register.
        let is_idle = flags & SPRITE_CHAIN != 0 && !is_own_sprite && flags & (MOVES | 0x03) == 0
            || flags & PALETTE_CHAIN != 0 && flags & (OWN_PALETTE | 0x04) == 0;
        if is_idle || flags > 0xFF || index == 0 && flags & MOVES != 0 {
            return Err(Reason::StationLayout);
        }
        let is_box = index > 0 && reader.array::<3>()?[2] != 0x80;
        // A box has its extent, and moves along x and y under one flag.
        let of_box = if is_box { 3 + usize::from(flags & 0x10 != 0) } else { 0 };
        reader.take(of_box + (flags & (MOVES | 0x07)).count_ones() as usize)?;
        let chains = reader.take((flags & (SPRITE_CHAIN | PALETTE_CHAIN)).count_ones() as usize)?;
        if chains.iter().any(|&chain| chain > 7) {
            return Err(Reason::StationLayout);
        }
    }
    Ok(())
}
