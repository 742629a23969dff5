//! The map in a run save: a plane of bytes for each part of a tile, since planes compress well.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::grid::{Part, Weaver};
use super::{Map, Tile};

#[derive(Serialize, Deserialize)]
pub(super) struct Planes {
    width: u32,
    height: u32,
    kinds: ByteBuf,
    heights: ByteBuf,
    m1: ByteBuf,
    m2_low: ByteBuf,
    m2_high: ByteBuf,
    m3: ByteBuf,
    m4: ByteBuf,
    m5: ByteBuf,
    m6: ByteBuf,
    m7: ByteBuf,
    m8_low: ByteBuf,
    m8_high: ByteBuf,
}

impl Serialize for Map {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let plane = |part: fn(Tile) -> u8| ByteBuf::from(self.tiles.iter().map(part).collect::<Vec<_>>());
        let planes = Planes {
            width: self.width(),
            height: self.height,
            kinds: plane(|tile| tile.kind_and_zone),
            heights: plane(|tile| tile.height),
            m1: plane(|tile| tile.m1),
            m2_low: plane(|tile| tile.m2 as u8),
            m2_high: plane(|tile| (tile.m2 >> 8) as u8),
            m3: plane(|tile| tile.m3),
            m4: plane(|tile| tile.m4),
            m5: plane(|tile| tile.m5),
            m6: plane(|tile| tile.m6),
            m7: plane(|tile| tile.m7),
            m8_low: plane(|tile| tile.m8 as u8),
            m8_high: plane(|tile| (tile.m8 >> 8) as u8),
        };
        planes.serialize(serializer)
    }
}

impl TryFrom<Planes> for Map {
    type Error = String;

    fn try_from(planes: Planes) -> Result<Self, String> {
        let Planes {
            width,
            height,
            kinds,
            heights,
            m1,
            m2_low,
            m2_high,
            m3,
            m4,
            m5,
            m6,
            m7,
            m8_low,
            m8_high,
        } = planes;
        if [width, height].iter().any(|side| !(64..=4096).contains(side) || !side.is_power_of_two()) {
            return Err(format!("the game has no map of {width} x {height} tiles"));
        }
        let size = (width * height) as usize;
        let planes: [(ByteBuf, Part); 12] = [
            (kinds, |tile, value| tile.kind_and_zone = value as u8),
            (heights, |tile, value| tile.height = value as u8),
            (m1, |tile, value| tile.m1 = value as u8),
            (m2_low, |tile, value| tile.m2 |= value),
            (m2_high, |tile, value| tile.m2 |= value << 8),
            (m3, |tile, value| tile.m3 = value as u8),
            (m4, |tile, value| tile.m4 = value as u8),
            (m5, |tile, value| tile.m5 = value as u8),
            (m6, |tile, value| tile.m6 = value as u8),
            (m7, |tile, value| tile.m7 = value as u8),
            (m8_low, |tile, value| tile.m8 |= value),
            (m8_high, |tile, value| tile.m8 |= value << 8),
        ];
        let mut weaver = Weaver::new();
        for (plane, part) in planes {
            if plane.len() != size {
                return Err("a plane of the map is not of the map's size".into());
            }
            weaver.add::<1>(part, 0, &plane);
        }
        let tiles = weaver.finish();
        match tiles.first_unknown() {
            Some(at) => Err(format!("tile {at} is of no known kind")),
            None => Ok(Self { width_bits: width.ilog2(), height, tiles }),
        }
    }
}
