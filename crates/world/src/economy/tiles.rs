//! What the bits of industries and the land that they replace mean.

use crate::{IndustryId, Tile, TileKind, WaterClass};

const FINISHED: u8 = 0x80;
const INDUSTRY_WORK: u8 = 12;

impl Tile {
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

    /// A building site that its next visit finishes.
    pub(super) fn nearly_finished(self) -> Self {
        Self { m1: self.m1 & 0x70 | 3 << 2 | 2, ..self }
    }

    /// How far an industry tile is built, from 0 to 3.
    pub(super) fn industry_stage(self) -> u8 {
        if self.is_finished_industry() { 3 } else { self.m1 & 3 }
    }

    /// An industry tile's frame of animation.
    pub(super) fn frame(self) -> u8 {
        self.m7
    }

    pub(super) fn with_frame(self, frame: u8) -> Self {
        Self { m7: frame, ..self }
    }

    pub(super) fn random_bits(self) -> u8 {
        self.m3
    }

    /// The triggers that an industry tile's random groups have not used up.
    pub(super) fn waiting_triggers(self) -> u8 {
        self.m6 >> 3 & 7
    }

    pub(super) fn with_chance(self, random_bits: u8, triggers: u8) -> Self {
        Self { m3: random_bits, m6: self.m6 & !0x38 | (triggers & 7) << 3, ..self }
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
