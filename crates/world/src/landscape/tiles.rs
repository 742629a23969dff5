//! What the bits of trees, shores, snow and objects mean, for those who change them.

use std::ops::Range;

use super::ObjectKind;
use crate::{Ground, Owner, RoadLayer, Tile, TileKind, TownId, WaterClass};

pub(super) const RAINFOREST_TREES: Range<u8> = 0x14..0x1B;

// What trees stand on.
const GRASS: u16 = 0;
const ROUGH: u16 = 1;
const SNOW_OR_SAND: u16 = 2;
const SHORE: u16 = 3;
const ROUGH_SNOW: u16 = 4;

const SNOW: u8 = 0x10;
/// The water class of what stands on land.
const DRY: u8 = 0x60;

impl Tile {
    pub(super) fn tree_count(self) -> u8 {
        (self.m5 >> 6) + 1
    }

    /// The number of trees, with those of the rainforest counted four times.
    pub(super) fn felling_effort(self) -> i64 {
        i64::from(self.tree_count()) * if RAINFOREST_TREES.contains(&self.m3) { 4 } else { 1 }
    }

    pub(super) fn with_another_tree(self) -> Self {
        Self { m5: self.m5 + 0x40, ..self }
    }

    /// One sapling on this clear land or shore.
    pub(super) fn with_sapling(self) -> Self {
        let (ground, density) = match (self.ground(), self.ground_under_snow()) {
            (None, _) => (SHORE, 3),
            (Some(Ground::Grass), _) => (GRASS, self.density()),
            (Some(Ground::Rough), _) => (ROUGH, 3),
            (_, Some(Ground::Rough)) => (ROUGH_SNOW, self.density()),
            _ => (SNOW_OR_SAND, self.density()),
        };
        self.blank(TileKind::Trees).with_soil(ground, density)
    }

    pub(super) fn with_tree_kind(self, kind: u8) -> Self {
        Self { m3: kind, ..self }
    }

    /// These trees on a shore, or on grass.
    pub(super) fn with_wet_roots(self, is_wet: bool) -> Self {
        self.with_soil(if is_wet { SHORE } else { GRASS }, 3)
    }

    fn with_soil(self, ground: u16, density: u8) -> Self {
        let m1 = Owner::Nobody.to_byte() | if ground == SHORE { 0 } else { DRY };
        Self { m1, m2: ground << 6 | u16::from(density) << 4, ..self }
    }

    /// Open water in this tile's place. Only canals have an owner.
    pub(super) fn with_water(self, class: WaterClass, owner: Owner) -> Self {
        let owner = if class == WaterClass::Canal { owner } else { Owner::Water };
        Self { m1: (class as u8) << 5 | owner.to_byte(), ..self.blank(TileKind::Water) }
    }

    pub(super) fn with_shore(self) -> Self {
        Self { m5: 1, ..self.with_water(WaterClass::Sea, Owner::Water) }
    }

    /// Whether this is water or stands in it. A shore does not count.
    pub(super) fn is_in_water(self) -> bool {
        self.water_class().is_some() && !self.is_coast()
    }

    /// How many steps towards its `facing` the middle of a lock is from this part of it.
    pub(super) fn steps_to_lock_chamber(self) -> i32 {
        [0, 1, -1, 0][usize::from(self.m5 >> 2 & 3)]
    }

    pub(super) fn with_density(self, density: u8) -> Self {
        Self { m5: self.m5 & !3 | density, ..self }
    }

    /// This clear land under its first snow, or after the last. Snow kills crops.
    pub(super) fn with_snow(self, has_snow: bool) -> Self {
        match (has_snow, self.ground_under_snow()) {
            (true, Some(Ground::Fields)) => Self { m3: SNOW, ..self.cleared(Ground::Grass, 0) },
            (true, _) => Self { m3: self.m3 | SNOW, ..self.with_density(0) },
            (false, _) => Self { m3: self.m3 & !SNOW, ..self.with_density(3) },
        }
    }

    /// Thin grass, one visit later. It thickens on every eighth.
    pub(super) fn with_grass_advanced(self) -> Self {
        let (m5, thickens) = self.m5.overflowing_add(0x20);
        Self { m5: m5 + u8::from(thickens), ..self }
    }

    /// The game keeps the kind and the town of an object in a record. Coupler keeps them in the tile.
    pub(crate) fn with_object(self, kind: ObjectKind, owner: Owner, town: TownId) -> Self {
        Self { m1: DRY | owner.to_byte(), m2: town.0, m5: kind as u8, ..self.blank(TileKind::Object) }
    }

    pub(super) fn object(self) -> Option<(ObjectKind, TownId)> {
        let kind = ObjectKind::from_number(self.m5.into()).filter(|_| self.kind() == TileKind::Object)?;
        Some((kind, TownId(self.m2)))
    }

    /// This part of a headquarters at a size from 0 to 4, unless it is larger already.
    pub(super) fn grown_to(self, size: u8) -> Self {
        Self { m7: self.m7.max(size), ..self }
    }

    /// This track on bare earth, which also drains the other half of its tile.
    pub(super) fn with_bare_track_bed(self) -> Self {
        Self { m4: self.m4 & 0xF0, ..self }
    }

    /// The track of this level crossing without its roads.
    pub(super) fn without_crossing_roads(self) -> Self {
        Self { m1: self.m1 & 0x1F, m5: self.tracks(), m8: self.m8 & 0x3F, ..self.blank(TileKind::Rail) }
    }

    pub(super) fn without_bridge_above(self) -> Self {
        Self { kind_and_zone: self.kind_and_zone & !0x0C, ..self }
    }

    /// The sides that a road or a tramway reaches.
    pub fn all_road_bits(self) -> u8 {
        self.road_bits(RoadLayer::Road) | self.road_bits(RoadLayer::Tram)
    }
}
