//! Reads the map of a savegame, which has a chunk for each part of a tile.

use coupler_savegame::{Diversion, Result, Savegame, Tag};

use super::Map;
use super::grid::{Part, Weaver};

const LONGEST_SIDE: u32 = 4096;

/// Each chunk, and the bytes that it has for a tile.
const PLANES: [(&str, usize, Part); 10] = [
    ("MAPT", 1, |tile, value| tile.kind_and_zone = value as u8),
    ("MAPH", 1, |tile, value| tile.height = value as u8),
    ("MAPO", 1, |tile, value| tile.m1 = value as u8),
    ("M3LO", 1, |tile, value| tile.m3 = value as u8),
    ("M3HI", 1, |tile, value| tile.m4 = value as u8),
    ("MAP5", 1, |tile, value| tile.m5 = value as u8),
    ("MAPE", 1, |tile, value| tile.m6 = value as u8),
    ("MAP7", 1, |tile, value| tile.m7 = value as u8),
    ("MAP2", 2, |tile, value| tile.m2 = value),
    ("MAP8", 2, |tile, value| tile.m8 = value),
];

fn plane(tag: Tag) -> Option<(&'static str, usize, Part)> {
    PLANES.into_iter().find(|plane| plane.0.as_bytes() == tag.0)
}

impl Diversion for Weaver {
    fn wants(&self, tag: Tag, length: usize) -> bool {
        plane(tag).is_some_and(|(_, width, _)| length <= width * LONGEST_SIDE.pow(2) as usize)
    }

    fn take(&mut self, tag: Tag, start: usize, piece: &[u8]) {
        match plane(tag) {
            Some((_, 1, part)) => self.add::<1>(part, start, piece),
            Some((_, _, part)) => self.add::<2>(part, start / 2, piece),
            None => {}
        }
    }
}

impl Map {
    /// Unpacks a savegame. The map is nearly all of one, and is built as its chunks pass.
    pub(crate) fn read(file: &[u8]) -> Result<(Self, Savegame)> {
        let mut weaver = Weaver::new();
        let save = Savegame::read_diverting(file, &mut weaver)?;
        let record = save.single("MAPS")?;
        let side = |name| match record.int::<u32>(name)? {
            side @ 64..=LONGEST_SIDE if side.is_power_of_two() => Ok(side),
            side => Err(record.invalid(name, format_args!("is {side}, not a power of two from 64 to 4096"))),
        };
        let (width, height) = (side("dim_x")?, side("dim_y")?);
        for (tag, bytes, _) in PLANES {
            save.require_raw(tag, bytes * (width * height) as usize)?;
        }
        let mut tiles = weaver.finish();
        if let Some(at) = tiles.first_unknown() {
            return Err(save.invalid("MAPT", format!("tile {at} is of no known kind")));
        }
        tiles.change_all(|tile| tile.normalised(save.version()));
        Ok((Self { width_bits: width.ilog2(), height, tiles }, save))
    }
}
