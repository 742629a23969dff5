//! What the tiles of an area would give a station and take from it.

use std::collections::BTreeSet;

use super::{Industry, TownEffect};
use crate::{Area, CargoId, TileIndex, TileKind, World, setting};

impl World {
    /// How much of a cargo an area accepts, in eighths.
    pub fn acceptance(&self, area: Area, cargo: CargoId) -> u32 {
        let data = self.base_data();
        let eighths = |at| {
            let tile = self.map.tile(at);
            if let Some(house) = tile.house_type() {
                return Some(data.house(house)?.accepts.eighths(cargo));
            }
            if let Some(part) = tile.industry_tile() {
                self.economy
                    .industries()
                    .get(tile.industry()?)
                    .filter(|industry| self.is_servable(industry))?;
                return Some(data.industry_tile(part)?.accepts.eighths(cargo));
            }
            let level = self.headquarters_level(at)?;
            match data.cargo(cargo)?.town {
                TownEffect::Passengers => Some(level),
                TownEffect::Mail => Some((level / 2).max(1)),
                _ => None,
            }
        };
        self.map.tiles_in(area).filter_map(eighths).sum()
    }

    /// How many house tiles and industries of an area make a cargo.
    pub fn producers(&self, area: Area, cargo: CargoId) -> u32 {
        let data = self.base_data();
        let effect = data.cargo(cargo).map(|cargo| cargo.town);
        let mut industries = BTreeSet::new();
        let mut produces = |at| {
            let tile = self.map.tile(at);
            if let Some(id) = tile.industry() {
                let industry = self.economy.industries().get(id);
                return industries.insert(id)
                    && industry.is_some_and(|it| self.is_servable(it) && it.output(cargo).is_some());
            }
            match (effect, tile.house_type().and_then(|house| data.house(house))) {
                (Some(TownEffect::Passengers), Some(house)) => house.people > 0,
                (Some(TownEffect::Mail), Some(house)) => house.mail > 0,
                (Some(TownEffect::Passengers | TownEffect::Mail), None) => {
                    self.headquarters_level(at).is_some()
                }
                _ => false,
            }
        };
        self.map.tiles_in(area).filter(|&at| produces(at)).count() as u32
    }

    /// Whether companies' stations may serve an industry. One with a station of its own can be closed to them.
    pub fn is_servable(&self, industry: &Industry) -> bool {
        industry.station.is_none() || self.settings.is_on(setting!("station.serve_neutral_industries"))
    }

    /// How grand the headquarters on a tile is, from 1 to 5.
    fn headquarters_level(&self, at: TileIndex) -> Option<u32> {
        let tile = Some(self.map.tile(at)).filter(|tile| tile.kind() == TileKind::Object)?;
        let north = self.companies.get(tile.owner().company()?)?.headquarters?;
        self.map.area_contains(Area { north, width: 2, height: 2 }, at).then_some(u32::from(tile.m7) + 1)
    }
}
