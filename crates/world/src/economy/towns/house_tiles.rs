//! What the bits of a house's tile mean. They lie as in OpenTTD 15, whatever the savegame's version.

use crate::{Tile, TileKind, TownId};

const FINISHED: u8 = 0x80;
/// Visits that a house takes to build.
pub(super) const HOUSE_WORK: u8 = 24;
/// The savegame version, on the way to OpenTTD 15, that moved a house's type.
const WIDE_HOUSE_TYPES: u16 = 348;

impl Tile {
    pub fn house_type(self) -> Option<u16> {
        (self.kind() == TileKind::House).then_some(self.m8 & 0x0FFF)
    }

    /// A house of a savegame, with its type in the one place.
    pub(in crate::economy) fn with_house_normalised(self, savegame_version: u16) -> Self {
        if savegame_version >= WIDE_HOUSE_TYPES {
            return self;
        }
        Self { m3: self.m3 & !0x40, m4: 0, m8: u16::from(self.m4) | u16::from(self.m3 & 0x40) << 2, ..self }
    }

    /// A house in this tile's place, after `work` visits of construction.
    pub(super) fn with_house(self, town: TownId, house: u16, work: u8, random_bits: u8) -> Self {
        let (m3, m5) = if work >= HOUSE_WORK { (FINISHED, 0) } else { (0, work) };
        Self { m1: random_bits, m2: town.0, m3, m5, m8: house, ..self.blank(TileKind::House) }
    }

    pub(in crate::economy) fn is_finished_house(self) -> bool {
        self.m3 & FINISHED != 0
    }

    /// From 0 to 3, which is a finished house.
    pub(super) fn house_stage(self) -> u8 {
        if self.is_finished_house() { 3 } else { self.m5 >> 3 & 3 }
    }

    /// In years.
    pub(super) fn house_age(self) -> u8 {
        if self.is_finished_house() { self.m5 } else { 0 }
    }

    pub(super) fn house_random_bits(self) -> u8 {
        self.m1
    }

    pub(super) fn house_frame(self) -> u8 {
        self.m7
    }

    /// The visits that are left before a NewGRF is asked about its house again.
    pub(super) fn house_pause(self) -> u8 {
        self.m6 >> 2
    }

    pub(super) fn with_house_pause(self, visits: u8) -> Self {
        Self { m6: self.m6 & 3 | visits << 2, ..self }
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
}
