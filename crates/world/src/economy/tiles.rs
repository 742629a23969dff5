//! What the bits of houses, industries and the land that they replace mean.

use crate::{IndustryId, Tile, TileKind, TownId, WaterClass};

const FINISHED: u8 = 0x80;
/// Visits that a house takes to build.
pub(super) const HOUSE_WORK: u8 = 24;
const INDUSTRY_WORK: u8 = 12;
/// The savegame version, on the way to OpenTTD 15, that moved a house's type.
const WIDE_HOUSE_TYPES: u16 = 348;

impl Tile {
    pub(super) fn house_type(self) -> Option<u16> {
        (self.kind() == TileKind::House).then_some(self.m4.into())
    }

    /// A house of a savegame, with its type where OpenTTD 14 keeps it. Too high a type stays invalid.
    pub(super) fn with_house_normalised(self, savegame_version: u16) -> Self {
        let house = if savegame_version >= WIDE_HOUSE_TYPES {
            self.m8 & 0x0FFF
        } else {
            u16::from(self.m4) | u16::from(self.m3 & 0x40) << 2
        };
        Self { m3: self.m3 & !0x40, m4: house.try_into().unwrap_or(u8::MAX), m8: 0, ..self }
    }

    /// A house in this tile's place, after `work` visits of construction.
    pub(super) fn with_house(self, town: TownId, house: u16, work: u8) -> Self {
        let (m3, m5) = if work >= HOUSE_WORK { (FINISHED, 0) } else { (0, work) };
        Self { m2: town.0, m3, m4: house as u8, m5, ..self.blank(TileKind::House) }
    }

    pub(super) fn is_finished_house(self) -> bool {
        self.m3 & FINISHED != 0
    }

    /// An unfinished house, one visit later.
    pub(super) fn with_house_advanced(self) -> Self {
        match (self.m5 & 0x1F) + 1 {
            HOUSE_WORK.. => Self { m3: self.m3 | FINISHED, m5: 0, ..self },
            work => Self { m5: work, ..self },
        }
    }

    /// A finished house, one year older.
    pub(super) fn with_house_aged(self) -> Self {
        Self { m5: self.m5.saturating_add(1), ..self }
    }

    pub(super) fn industry_tile(self) -> Option<u16> {
        (self.kind() == TileKind::Industry).then_some(u16::from(self.m5) | u16::from(self.m6 & 4) << 6)
    }

    /// An industry's building site in this tile's place, in the same water.
    pub(super) fn with_industry(self, industry: IndustryId, tile: u16) -> Self {
        let m1 = self.water_class().map_or(3, |class| class as u8) << 5;
        Self {
            m1,
            m2: industry.0,
            m5: tile as u8,
            m6: (tile >> 6) as u8 & 4,
            ..self.blank(TileKind::Industry)
        }
    }

    pub(super) fn is_finished_industry(self) -> bool {
        self.m1 & FINISHED != 0
    }

    /// An unfinished industry tile, one visit later. It counts four visits to each stage.
    pub(super) fn with_industry_advanced(self) -> Self {
        let work = ((self.m1 & 3) * 4 + (self.m1 >> 2 & 3) + 1).min(INDUSTRY_WORK);
        let finished = if work == INDUSTRY_WORK { FINISHED } else { 0 };
        Self { m1: self.m1 & 0x70 | finished | (work % 4) << 2 | (work / 4), ..self }
    }

    /// Open water that belongs to nobody in this tile's place.
    pub(super) fn flooded(self, class: WaterClass) -> Self {
        let owner = if class == WaterClass::Canal { 0x10 } else { 0x11 };
        Self { m1: (class as u8) << 5 | owner, ..self.blank(TileKind::Water) }
    }

    pub(super) fn has_grown_trees(self) -> bool {
        self.kind() == TileKind::Trees && self.m5 & 7 >= 3
    }
}
