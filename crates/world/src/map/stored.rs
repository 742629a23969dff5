//! The map in a run save: a plane of bytes for each part of a tile, since planes compress well.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Map, Tile, TileKind};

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
        let plane = |part: fn(&Tile) -> u8| ByteBuf::from(self.tiles.iter().map(part).collect::<Vec<_>>());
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
        let all =
            [kinds, heights, m1, m2_low, m2_high, m3, m4, m5, m6, m7, m8_low, m8_high].map(ByteBuf::into_vec);
        if all.iter().any(|plane| plane.len() != size) {
            return Err("a plane of the map is not of the map's size".into());
        }
        let [kinds, heights, m1, m2_low, m2_high, m3, m4, m5, m6, m7, m8_low, m8_high] =
            all.each_ref().map(Vec::as_slice);
        if let Some(at) = kinds.iter().position(|kind| kind >> 4 > TileKind::Object as u8) {
            return Err(format!("tile {at} is of no known kind"));
        }
        let tile = |at: usize| Tile {
            kind_and_zone: kinds[at],
            height: heights[at],
            m1: m1[at],
            m2: u16::from_le_bytes([m2_low[at], m2_high[at]]),
            m3: m3[at],
            m4: m4[at],
            m5: m5[at],
            m6: m6[at],
            m7: m7[at],
            m8: u16::from_le_bytes([m8_low[at], m8_high[at]]),
        };
        Ok(Self { width_bits: width.ilog2(), height, tiles: (0..size).map(tile).collect() })
    }
}
