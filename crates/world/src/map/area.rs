//! Rectangles of tiles.

use coupler_savegame::{Record, Result};
use serde::{Deserialize, Serialize};

use crate::{Map, TileIndex};

/// A rectangle from its northern tile. Parts of it may lie off the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub north: TileIndex,
    pub width: u32,
    pub height: u32,
}

impl Area {
    pub fn single(north: TileIndex) -> Self {
        Self { north, width: 1, height: 1 }
    }

    /// Reads the fields `NAME.tile`, `NAME.w` and `NAME.h`. An empty area is `None`.
    pub fn load(record: &Record, name: &str) -> Result<Option<Self>> {
        let north: u32 = record.int(&format!("{name}.tile"))?;
        let side = |suffix| record.int::<u8>(&format!("{name}.{suffix}")).map(u32::from);
        let area = Self { north: TileIndex(north), width: side("w")?, height: side("h")? };
        Ok((north != u32::MAX && area.width > 0 && area.height > 0).then_some(area))
    }
}

impl Map {
    /// The tiles of an area that are on the map, row by row.
    pub fn tiles_in(&self, area: Area) -> impl Iterator<Item = TileIndex> + use<> {
        let ((left, top), width) = (self.xy(area.north), self.width());
        let columns = left..left.saturating_add(area.width).min(width);
        let rows = top..top.saturating_add(area.height).min(self.height());
        rows.flat_map(move |y| columns.clone().map(move |x| TileIndex(y * width + x)))
    }

    /// An area with a margin on every side, as far as the map reaches.
    pub fn grow(&self, area: Area, margin: u32) -> Area {
        let (x, y) = self.xy(area.north);
        let (left, top) = (x.saturating_sub(margin), y.saturating_sub(margin));
        let right = x.saturating_add(area.width).saturating_add(margin).min(self.width());
        let bottom = y.saturating_add(area.height).saturating_add(margin).min(self.height());
        Area {
            north: TileIndex(top * self.width() + left),
            width: right - left,
            height: bottom.saturating_sub(top),
        }
    }

    /// The rectangle with two given opposite corners.
    pub fn area_between(&self, a: TileIndex, b: TileIndex) -> Area {
        let ((ax, ay), (bx, by)) = (self.xy(a), self.xy(b));
        let north = TileIndex(ay.min(by) * self.width() + ax.min(bx));
        Area { north, width: ax.abs_diff(bx) + 1, height: ay.abs_diff(by) + 1 }
    }

    pub fn area_contains(&self, area: Area, at: TileIndex) -> bool {
        let ((left, top), (x, y)) = (self.xy(area.north), self.xy(at));
        x.wrapping_sub(left) < area.width && y.wrapping_sub(top) < area.height
    }
}
