//! What the tiles of an area would give a station and take from it.

use std::collections::BTreeSet;

use super::{Industry, TownEffect};
use crate::newgrfs::Answer;
use crate::{Area, CargoId, TileIndex, TileKind, World, setting};

impl World {
    /// How much of a cargo an area accepts, in eighths.
    pub fn acceptance(&self, area: Area, cargo: CargoId) -> Answer<u32> {
        let data = self.base_data();
        let eighths = |at| {
            let tile = self.map.tile(at);
            if tile.industry_tile().is_some() {
                self.economy
                    .industries()
                    .get(tile.industry()?)
                    .filter(|industry| self.is_servable(industry))?;
                return self.industry_tile_acceptance(at, cargo);
            }
            let level = self.headquarters_level(at)?;
            match data.cargo(cargo)?.label.as_str() {
                "PASS" => Some(level),
                "MAIL" => Some((level / 2).max(1)),
                _ => None,
            }
        };
        let of_tile =
            |at| self.house(at).map_or_else(|| Ok(eighths(at).unwrap_or(0)), |it| it.accepts(cargo));
        self.map.tiles_in(area).map(of_tile).sum()
    }

    /// How many house tiles and industries of an area make a cargo.
    pub fn producers(&self, area: Area, cargo: CargoId) -> Answer<u32> {
        let Some(kind) = self.base_data().cargo(cargo) else { return Ok(0) };
        let mut industries = BTreeSet::new();
        let makers = |at| {
            let makes = match (self.map.tile(at).industry(), self.house(at)) {
                (Some(id), _) => {
                    let industry = self.economy.industries().get(id);
                    industries.insert(id)
                        && industry.is_some_and(|it| self.is_servable(it) && it.output(cargo).is_some())
                }
                (_, Some(house)) => match (house.output(0)?, kind.made_as) {
                    (Some(made), _) => {
                        return Ok(made.iter().filter(|&&(made, _)| made == cargo).count() as u32);
                    }
                    (None, TownEffect::Passengers) => house.kind.people > 0,
                    (None, TownEffect::Mail) => house.kind.mail > 0,
                    (None, _) => false,
                },
                _ => matches!(kind.label.as_str(), "PASS" | "MAIL") && self.headquarters_level(at).is_some(),
            };
            Ok(makes.into())
        };
        self.map.tiles_in(area).map(makers).sum()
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
