//! Clearing land, trees and houses.

use super::{Event, industries, towns};
use crate::command::ensure;
use crate::{
    Cost, ErrorCode, Expense, Ground, Id, Issuer, Owner, Refusal, TileIndex, TileKind, TownId, World, price,
    setting,
};

/// What felling a tile of trees costs in the town's rating.
const TREE_OUTRAGE: i16 = 35;
/// The value of `difficulty.town_council_tolerance` at which towns allow everything.
const PERMISSIVE: i64 = 3;

/// The town that minds the loss of what is on a tile, and by how many points of rating.
fn outrage(world: &World, at: TileIndex) -> Option<(TownId, i16)> {
    let tile = world.map.tile(at);
    let points = match tile.kind() {
        TileKind::Trees => TREE_OUTRAGE,
        _ => world.base_data().house(tile.house_type()?)?.removal.1,
    };
    Some((world.town_authority(at)?, points)).filter(|_| !world.economy.has_magic_bulldozer)
}

pub(super) fn check(world: &World, issuer: Issuer, at: TileIndex) -> Result<Cost, Refusal> {
    let (tile, is_magic) = (world.map.tile(at), world.economy.has_magic_bulldozer);
    let amount = match tile.kind() {
        TileKind::Clear => match tile.ground() {
            Some(Ground::Grass) if tile.density() == 0 => 0,
            Some(Ground::Grass) => world.price(price!("clear_grass")),
            Some(Ground::Rocks) => world.price(price!("clear_rocks")),
            Some(Ground::Fields) => world.price(price!("clear_fields")),
            _ => world.price(price!("clear_rough")),
        },
        TileKind::Trees => world.price(price!("clear_trees")).saturating_mul(tile.felling_effort()),
        TileKind::House => {
            if let Some((company, (town, points))) = issuer.company.zip(outrage(world, at)) {
                let rating =
                    world.economy.towns().get(town).map(|town| town.standings[company.index()].rating);
                let is_permissive =
                    world.settings.get(setting!("difficulty.town_council_tolerance")) == PERMISSIVE;
                ensure(is_permissive || rating >= Some(points), ErrorCode::LocalAuthorityRefuses)?;
            }
            let house = tile.house_type().and_then(|house| world.base_data().house(house));
            world.price(price!("clear_house")).saturating_mul(house.map_or(0, |house| house.removal.0)) >> 8
        }
        TileKind::Industry if is_magic => 0,
        TileKind::Industry | TileKind::Void => return Err(ErrorCode::Unknown.into()),
        // A transmitter or a lighthouse.
        TileKind::Object if tile.owner() == Owner::Nobody && !is_magic => {
            return Err(ErrorCode::Unknown.into());
        }
        _ => return Err(Refusal::Unsupported("demolishing roads, rails, stations, objects or water".into())),
    };
    Ok(Cost::new(amount, Expense::Construction))
}

pub(super) fn demolish(world: &mut World, issuer: Issuer, at: TileIndex) -> Option<()> {
    if let Some((company, (town, points))) = issuer.company.zip(outrage(world, at)) {
        let standing = &mut world.economy.towns.pool.get_mut(town)?.standings[company.index()];
        standing.rating = standing.rating.saturating_sub(points).max(*towns::RATINGS.start());
        standing.is_rated = true;
    }
    if let Some(industry) = world.map.tile(at).industry() {
        world.announce(Event::IndustryClosed(industry));
        return industries::demolish(world, industry);
    }
    towns::demolish_house(world, at);
    strip(world, at);
    Some(())
}

/// Leaves bare earth on a tile, which later visits cover with grass.
pub(super) fn strip(world: &mut World, at: TileIndex) {
    world.map.set_tile(at, world.map.tile(at).cleared(Ground::Grass, 0));
    world.economy.visits.add(at);
}

/// Visits a tile that has neither a house nor an industry. It is visited again only while its grass is thin.
pub(super) fn visit_ground(world: &mut World, at: TileIndex) {
    let tile = world.map.tile(at);
    if tile.ground() == Some(Ground::Grass) && tile.density() < 3 {
        world.map.set_tile(at, tile.with_grass_advanced());
    } else {
        world.economy.visits.remove(at);
    }
}
