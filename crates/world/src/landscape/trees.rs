//! Planting trees.

use super::allowances::Work;
use super::plan::{Plan, Step};
use super::tiles::RAINFOREST_TREES;
use crate::command::ensure;
use crate::{Climate, ErrorCode, Ground, Refusal, TileIndex, TileKind, TropicZone, World, price};

const MOST_TREES: u8 = 4;
/// What a newly wooded tile adds to the town's rating, and the rating at which that ends.
const GOODWILL: (i16, i16) = (7, 220);

impl World {
    fn check_room_for_tree(&self, at: TileIndex) -> Result<(), Refusal> {
        let tile = self.map.tile(at);
        match tile.kind() {
            TileKind::Trees => return ensure(tile.tree_count() < MOST_TREES, ErrorCode::AlreadyBuilt),
            TileKind::Water => {
                let is_mostly_land = tile.is_coast() && !self.map.shape(at).has_one_raised_corner();
                ensure(is_mostly_land, ErrorCode::CannotBuildOnWater)?;
            }
            kind => ensure(kind == TileKind::Clear, ErrorCode::SiteUnsuitable)?,
        }
        ensure(!tile.has_bridge_above(), ErrorCode::SiteUnsuitable)
    }
}

impl Plan<'_> {
    /// Fails only if no tile takes a tree, and then for the last tile's reason.
    pub fn plant_trees(&mut self, from: TileIndex, to: TileIndex) -> Result<(), Refusal> {
        let (world, map) = (self.world, &self.world.map);
        // The game never lets the last unit of this allowance be used, and gives up at the second try.
        let allowance = self.allowance(Work::Planting);
        let (mut tries, mut outcome) = (0, Err(ErrorCode::Unknown.into()));
        for at in map.tiles_in(map.area_between(from, to)) {
            let planted = world.check_room_for_tree(at).and_then(|()| {
                tries += 1;
                ensure(tries < allowance, ErrorCode::LimitReached).map(|()| self.plant(at))
            });
            outcome = outcome.or(planted);
            if tries > allowance {
                break;
            }
        }
        outcome
    }

    fn plant(&mut self, at: TileIndex) {
        let tile = self.world.map.tile(at);
        self.world.exert(300);
        self.changes.work.push((Work::Planting, 1));
        if tile.kind() == TileKind::Trees {
            self.pay(price!("build_trees"), 2);
            return self.put(at, tile.with_another_tree());
        }
        if matches!(tile.ground_under_snow(), Some(Ground::Fields | Ground::Rocks)) {
            self.clear_ground(at);
        }
        self.pay(price!("build_trees"), 1);
        self.rate(self.world.town_authority(at), GOODWILL.0, GOODWILL.1);
        self.put(at, self.planned(at).with_sapling());
        self.changes.steps.push(Step::ChooseTrees(at));
    }
}

/// Gives the trees on a tile one of the kinds that grow there.
pub(super) fn choose(world: &mut World, at: TileIndex) -> Option<()> {
    let tile = world.map.tile(at);
    let mut kinds = match (world.settings.climate(), tile.tropic_zone()) {
        (Climate::Temperate, _) => 0x00..0x0C,
        (Climate::Arctic, _) => 0x0C..0x14,
        (Climate::Tropic, TropicZone::Rainforest) => RAINFOREST_TREES,
        (Climate::Tropic, TropicZone::Desert) => 0x1B..0x1C,
        (Climate::Tropic, TropicZone::Normal) => 0x1C..0x20,
        (Climate::Toyland, _) => 0x20..0x29,
    };
    let kind = kinds.nth(world.random.below(kinds.len() as u32) as usize)?;
    world.map.set_tile(at, tile.with_tree_kind(kind));
    Some(())
}
