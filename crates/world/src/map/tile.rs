//! One tile, and what its bits mean for land and water.

use crate::{IndustryId, Owner, Side, StationId, TownId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileKind {
    Clear,
    Rail,
    Road,
    House,
    Trees,
    Station,
    Water,
    Void,
    Industry,
    TunnelOrBridge,
    Object,
}

/// What covers clear land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Grass,
    Rough,
    Rocks,
    Fields,
    Snow,
    Desert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TropicZone {
    Normal,
    Desert,
    Rainforest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaterClass {
    Sea,
    Canal,
    River,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaterKind {
    Open,
    Coast,
    Lock,
    Depot,
}

/// A tile as OpenTTD 14 stores it. What `m1` to `m8` mean depends on its kind; the game's
/// `docs/landscape.html` is the reference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    /// The kind, whether a bridge is above, and the tropic zone.
    pub(crate) kind_and_zone: u8,
    /// The height of the northern corner.
    pub height: u8,
    pub(crate) m1: u8,
    pub(crate) m2: u16,
    pub(crate) m3: u8,
    pub(crate) m4: u8,
    pub(crate) m5: u8,
    pub(crate) m6: u8,
    pub(crate) m7: u8,
    pub(crate) m8: u16,
}

const NO_OWNER: u8 = 0x10;

// Savegame versions on the way to OpenTTD 15.
const FOUR_BIT_STATION_PARTS: u16 = 337;
const NUMBERED_WATER_KINDS: u16 = 342;

impl Tile {
    pub const VOID: Self = {
        let kind_and_zone = (TileKind::Void as u8) << 4;
        Self { kind_and_zone, height: 0, m1: 0, m2: 0, m3: 0, m4: 0, m5: 0, m6: 0, m7: 0, m8: 0 }
    };

    /// Undoes the changes of layout between savegame versions that concern land, water and stations.
    pub(super) fn normalised(mut self, version: u16) -> Self {
        match self.kind() {
            TileKind::Station if version < FOUR_BIT_STATION_PARTS => self.m6 &= !0x40,
            TileKind::Water if version >= NUMBERED_WATER_KINDS => {
                let details = self.m5 & 0x0F;
                self.m5 = match self.m5 >> 4 {
                    open_or_coast @ (0 | 1) => open_or_coast,
                    2 => 0x10 | details,
                    _ => 0x80 | details,
                };
            }
            _ => {}
        }
        self
    }

    /// A tile of another kind in this one's place, with `m1` to `m8` zero.
    pub fn blank(self, kind: TileKind) -> Self {
        Self {
            kind_and_zone: (kind as u8) << 4 | self.kind_and_zone & 0x0F,
            height: self.height,
            ..Self::VOID
        }
    }

    /// Clear land in this tile's place. Density 0 is bare earth and 3 is fully grown.
    pub fn cleared(self, ground: Ground, density: u8) -> Self {
        Self { m1: NO_OWNER, m5: (ground as u8) << 2 | density & 3, ..self.blank(TileKind::Clear) }
    }

    #[inline]
    pub fn kind(self) -> TileKind {
        use TileKind::*;
        const KINDS: [TileKind; 11] =
            [Clear, Rail, Road, House, Trees, Station, Water, Void, Industry, TunnelOrBridge, Object];
        KINDS.get(usize::from(self.kind_and_zone >> 4)).copied().unwrap_or(Void)
    }

    pub fn has_bridge_above(self) -> bool {
        self.kind_and_zone & 0x0C != 0
    }

    /// The direction in which a bridge above this tile runs, taken southwards.
    pub fn bridge_above(self) -> Option<Side> {
        [None, Some(Side::SouthWest), Some(Side::SouthEast), None][usize::from(self.kind_and_zone >> 2 & 3)]
    }

    pub fn tropic_zone(self) -> TropicZone {
        match self.kind_and_zone & 3 {
            1 => TropicZone::Desert,
            2 => TropicZone::Rainforest,
            _ => TropicZone::Normal,
        }
    }

    /// Houses, industries and the void have no owner's field, and belong to nobody.
    pub fn owner(self) -> Owner {
        match self.kind() {
            TileKind::House | TileKind::Industry | TileKind::Void => Owner::Nobody,
            _ => Owner::from_byte(self.m1 & 0x1F),
        }
    }

    /// The town of a house, or the one recorded for a road or a level crossing.
    pub fn town(self) -> Option<TownId> {
        let has_town = self.kind() == TileKind::House || (self.kind() == TileKind::Road && self.m5 >> 6 != 2);
        (has_town && self.m2 != u16::MAX).then_some(TownId(self.m2))
    }

    pub fn industry(self) -> Option<IndustryId> {
        (self.kind() == TileKind::Industry).then_some(IndustryId(self.m2))
    }

    /// The station or waypoint that this tile is part of.
    pub fn station(self) -> Option<StationId> {
        (self.kind() == TileKind::Station).then_some(StationId(self.m2))
    }

    /// What covers a clear tile, snow included.
    pub fn ground(self) -> Option<Ground> {
        self.ground_under_snow().map(|ground| if self.m3 & 0x10 != 0 { Ground::Snow } else { ground })
    }

    pub fn ground_under_snow(self) -> Option<Ground> {
        use Ground::*;
        let ground = [Grass, Rough, Rocks, Fields, Snow, Desert].get(usize::from(self.m5 >> 2 & 7));
        ground.copied().filter(|_| self.kind() == TileKind::Clear)
    }

    /// How far the cover of a clear tile has grown, from 0 to 3.
    pub fn density(self) -> u8 {
        self.m5 & 3
    }

    pub fn water_kind(self) -> Option<WaterKind> {
        (self.kind() == TileKind::Water).then_some(match self.m5 >> 4 {
            0 if self.m5 & 1 == 0 => WaterKind::Open,
            0 => WaterKind::Coast,
            1 => WaterKind::Lock,
            _ => WaterKind::Depot,
        })
    }

    /// The water that this tile is, or stands in.
    pub fn water_class(self) -> Option<WaterClass> {
        use TileKind::*;
        let class =
            [WaterClass::Sea, WaterClass::Canal, WaterClass::River].get(usize::from(self.m1 >> 5 & 3));
        class.copied().filter(|_| matches!(self.kind(), Water | Station | Industry | Object | Trees))
    }

    /// A shore, with or without trees.
    pub fn is_coast(self) -> bool {
        self.water_kind() == Some(WaterKind::Coast)
            || (self.kind() == TileKind::Trees && self.m2 >> 6 & 7 == 3)
    }
}
