//! What clearing land means for towns and industries.

use super::{Event, industries, towns};
use crate::{CompanyId, Ground, Id, IndustryId, Money, TileIndex, TownId, World, landscape, price};

impl World {
    /// Whether the savegame has the cheat that lets anything be demolished.
    pub(crate) fn has_magic_bulldozer(&self) -> bool {
        self.economy.has_magic_bulldozer
    }

    /// What demolishing the house on a tile costs in money and in the town's rating.
    pub(crate) fn house_removal(&self, at: TileIndex) -> Option<(Money, i16)> {
        let (share, outrage) = self.base_data().house(self.map.tile(at).house_type()?)?.removal;
        Some((self.price(price!("clear_house")).saturating_mul(share) >> 8, outrage))
    }

    pub(crate) fn remove_house(&mut self, at: TileIndex) -> Option<()> {
        towns::demolish_house(self, at)
    }

    pub(crate) fn remove_industry(&mut self, industry: IndustryId) -> Option<()> {
        self.announce(Event::IndustryClosed(industry));
        industries::demolish(self, industry)
    }

    pub(crate) fn forget_statue(&mut self, company: CompanyId, town: TownId) -> Option<()> {
        self.economy.towns.pool.get_mut(town)?.standings[company.index()].has_statue = false;
        Some(())
    }

    /// Sets a company's rating after something that it has done in a town.
    pub(crate) fn rate(&mut self, company: CompanyId, town: TownId, rating: i16) {
        if let Some(town) = self.economy.towns.pool.get_mut(town) {
            let standing = &mut town.standings[company.index()];
            (standing.rating, standing.is_rated) = (rating, true);
        }
    }

    /// Has a tile visited from now on, until nature has nothing more to do there.
    pub(crate) fn watch(&mut self, at: TileIndex) {
        self.economy.visits.add(&mut self.map, at);
    }
}

/// Leaves bare earth on a tile, which later visits cover.
pub(super) fn strip(world: &mut World, at: TileIndex) {
    world.map.set_tile(at, world.map.tile(at).cleared(Ground::Grass, 0));
    landscape::disturb(world, at);
}

/// Visits a tile that has neither a house nor an industry.
pub(super) fn visit_ground(world: &mut World, at: TileIndex) {
    if !landscape::visit(world, at) {
        world.economy.visits.remove(at);
    }
}
