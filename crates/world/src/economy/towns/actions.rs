//! What a company can pay a town's authority to do.

use serde::{Deserialize, Serialize};

use super::{demolish_house, growth};
use crate::command::ensure;
use crate::economy::places::outwards;
use crate::economy::{Event, stations};
use crate::{
    CompanyId, Cost, ErrorCode, Expense, Id, Money, Owner, Refusal, TileIndex, TileKind, TownId, World,
    price, setting,
};

/// The values are those of the script API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TownAction {
    AdvertiseSmall,
    AdvertiseMedium,
    AdvertiseLarge,
    RebuildRoads,
    BuildStatue,
    FundBuildings,
    BuyRights,
    Bribe,
}

/// Bribes raise a rating no further than this.
const BRIBE_CEILING: i16 = 800;

impl TownAction {
    pub fn from_number(number: i64) -> Option<Self> {
        use TownAction::*;
        let all = [
            AdvertiseSmall,
            AdvertiseMedium,
            AdvertiseLarge,
            RebuildRoads,
            BuildStatue,
            FundBuildings,
            BuyRights,
            Bribe,
        ];
        all.get(usize::try_from(number).ok()?).copied()
    }

    fn cost(self, world: &World) -> Money {
        world.price(price!("town_action")).saturating_mul([2, 4, 9, 35, 48, 53, 117, 175][self as usize]) >> 8
    }
}

impl World {
    /// Whether a town offers an action to a company, and the company can pay for it.
    pub fn town_offers(&self, id: TownId, company: CompanyId, action: TownAction) -> bool {
        let Some(town) = self.economy.towns().get(id).filter(|_| self.companies.contains(company)) else {
            return false;
        };
        let (standing, takes_bribes) =
            (town.standings[company.index()], self.settings.is_on(setting!("economy.bribe")));
        let is_open = match action {
            TownAction::RebuildRoads => self.settings.is_on(setting!("economy.fund_roads")),
            TownAction::BuildStatue => !standing.has_statue,
            TownAction::FundBuildings => self.settings.is_on(setting!("economy.fund_buildings")),
            TownAction::BuyRights => {
                self.settings.is_on(setting!("economy.exclusive_rights")) && town.exclusive_months == 0
            }
            TownAction::Bribe => takes_bribes && standing.rating < BRIBE_CEILING,
            _ => true,
        };
        is_open
            && !(takes_bribes && standing.banned_months > 0)
            && self.can_afford(company, action.cost(self))
    }
}

pub(in crate::economy) fn check_action(
    world: &World,
    company: CompanyId,
    town: TownId,
    action: TownAction,
) -> Result<Cost, Refusal> {
    ensure(world.town_offers(town, company, action), ErrorCode::Unknown)?;
    ensure(action != TownAction::BuildStatue || statue_site(world, town).is_some(), ErrorCode::Unknown)?;
    Ok(Cost::new(action.cost(world), Expense::Other))
}

pub(in crate::economy) fn perform(
    world: &mut World,
    company: CompanyId,
    id: TownId,
    action: TownAction,
) -> Option<()> {
    let town = world.economy.towns.pool.get_mut(id)?;
    let centre = town.centre;
    match action {
        TownAction::AdvertiseSmall => advertise(world, company, centre, 10, 64),
        TownAction::AdvertiseMedium => advertise(world, company, centre, 15, 112),
        TownAction::AdvertiseLarge => advertise(world, company, centre, 20, 160),
        TownAction::RebuildRoads => {
            town.road_works_months = 6;
            world.announce(Event::RoadWorks { company, town: id });
        }
        TownAction::BuildStatue => {
            town.standings[company.index()].has_statue = true;
            let at = statue_site(world, id)?;
            demolish_house(world, at);
            let (kind, owner) = (crate::landscape::ObjectKind::Statue, crate::Owner::Company(company));
            world.map.set_tile(at, world.map.tile(at).with_object(kind, owner, id));
        }
        TownAction::FundBuildings => {
            town.funded_months = 3;
            growth::review_growth(world, id);
            growth::hasten(world, id);
        }
        TownAction::BuyRights => {
            (town.exclusive_company, town.exclusive_months) = (Some(company), 12);
            advertise(world, company, centre, 17, 130);
            world.announce(Event::ExclusiveRights { company, town: id });
        }
        TownAction::Bribe => bribe(world, company, id)?,
    }
    Some(())
}

/// Raises the cargo ratings of a company's stations within a distance.
fn advertise(world: &mut World, company: CompanyId, centre: TileIndex, distance: u32, gain: u8) {
    let reached: Vec<_> = stations::near(world, centre, distance)
        .filter(|(_, it)| {
            it.owner == Owner::Company(company) && world.map.distance_manhattan(it.xy, centre) <= distance
        })
        .map(|(id, _)| id)
        .collect();
    for id in reached {
        let goods =
            world.transport.stations.get_mut(id).into_iter().flat_map(|station| station.goods.values_mut());
        goods.for_each(|goods| goods.rating = goods.rating.map(|rating| rating.saturating_add(gain)));
    }
}

/// A bribe improves the rating and ends a rival's exclusive rights. One in fourteen is found out.
fn bribe(world: &mut World, company: CompanyId, id: TownId) -> Option<()> {
    let town = world.economy.towns.pool.get_mut(id)?;
    let standing = &mut town.standings[company.index()];
    if world.random.chance(1, 14) {
        (standing.banned_months, standing.rating) = (6, standing.rating.min(-50));
        let stations = world.transport.stations.values_mut();
        for station in stations.filter(|it| it.town == id && it.owner == Owner::Company(company)) {
            station.goods.values_mut().for_each(|goods| goods.rating = goods.rating.map(|_| 0));
        }
    } else {
        (standing.is_rated, standing.rating) = (true, (standing.rating + 200).min(BRIBE_CEILING));
        if town.exclusive_company != Some(company) {
            (town.exclusive_company, town.exclusive_months) = (None, 0);
        }
    }
    Some(())
}

/// Open land within two tiles of the centre, or else the nearest house or open land within four.
fn statue_site(world: &World, id: TownId) -> Option<TileIndex> {
    let (map, centre) = (&world.map, world.economy.towns().get(id)?.centre);
    let find = |radius, kinds: &[TileKind]| {
        outwards(map, centre, radius).find(|&at| {
            kinds.contains(&map.tile(at).kind())
                && !map.slope(at).is_steep()
                && !map.tile(at).has_bridge_above()
        })
    };
    find(2, &[TileKind::Clear, TileKind::Trees])
        .or_else(|| find(4, &[TileKind::Clear, TileKind::Trees, TileKind::House]))
}
