//! What becomes of a bankrupt company's tiles. Its roads and waterways pass to nobody, and the rest is cleared.

use super::plan::Plan;
use crate::{
    CompanyId, Mode, Owner, RoadLayer, Side, StationPart, Tile, TileIndex, TileKind, WaterKind, World,
};

pub(crate) fn forfeit(world: &mut World, company: CompanyId) {
    let (owner, mut plan) = (Owner::Company(company), Plan::new(world, None));
    for at in world.map.indices() {
        let tile = world.map.tile(at);
        if tile.owner() == owner {
            plan.give_up(at, tile);
        }
        for layer in RoadLayer::ALL {
            let tile = plan.planned(at);
            if tile.road_type(layer).is_some() && tile.road_owner(layer) == owner {
                plan.put(at, tile.with_free_road(layer));
            }
        }
    }
    plan.finish().carry_out(world);
}

impl Plan<'_> {
    fn give_up(&mut self, at: TileIndex, tile: Tile) {
        // A buoy is nobody's, but goes with the owner of the canal under it.
        let is_afloat = tile.water_kind() == Some(WaterKind::Depot)
            || matches!(tile.station_part(), Some(StationPart::Dock | StationPart::Buoy));
        if tile.is_level_crossing() || tile.is_drive_through() {
            let town = self.world.closest_town(at).map_or(u16::MAX, |town| town.0);
            return self.put(at, Tile { m2: town, ..self.planned(at).bare_road() });
        }
        if tile.span_mode() == Some(Mode::Rail) && tile.is_bridge_head() {
            let end = self.world.map.other_end(at);
            for below in
                self.world.map.ray(at, tile.facing()).take_while(|&next| end.is_some_and(|end| next != end))
            {
                self.put(below, self.planned(below).without_bridge_along(tile.facing()));
            }
        }
        if is_afloat || (tile.kind() == TileKind::Object && tile.is_in_water()) {
            self.restore_water(at);
        } else if tile.tracks() != 0
            || tile.depot().is_some()
            || matches!(tile.kind(), TileKind::Object | TileKind::Station)
        {
            self.strip(at);
        }
        if self.planned(at).owner() == tile.owner() {
            let left = self.planned(at);
            self.put(at, Tile { m1: left.m1 & !0x1F | Owner::Nobody.to_byte(), ..left });
        }
    }
}

impl Tile {
    /// The roads of this level crossing or drive-through stop by themselves.
    fn bare_road(self) -> Self {
        Self {
            m1: self.road_owner(RoadLayer::Road).to_byte(),
            m3: self.m3 & 0xF0 | self.road_bits(RoadLayer::Tram),
            m4: self.m4,
            m5: self.road_bits(RoadLayer::Road),
            m8: self.m8 & 0x0FC0,
            ..self.blank(TileKind::Road)
        }
    }

    fn with_free_road(self, layer: RoadLayer) -> Self {
        let nobody = Owner::Nobody.to_byte();
        match layer {
            RoadLayer::Road if self.is_plain_road() => Self { m1: self.m1 & !0x1F | nobody, ..self },
            RoadLayer::Road => Self { m7: self.m7 & !0x1F | nobody, ..self },
            RoadLayer::Tram => Self { m3: self.m3 | 0xF0, ..self },
        }
    }

    fn without_bridge_along(self, towards: Side) -> Self {
        Self { kind_and_zone: self.kind_and_zone & !(4 << (towards as u8 & 1)), ..self }
    }
}
