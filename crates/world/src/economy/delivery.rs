//! The one path by which cargo reaches towns and industries.

use serde::{Deserialize, Serialize};

use super::{TownEffect, industries};
use crate::boards::{self, Direction, Monitor, Route, Site};
use crate::{Area, CargoId, CompanyId, Cost, Expense, IndustryId, Money, TileIndex, TownId, World, setting};

/// Acceptance is counted in eighths.
pub(crate) const FULL_ACCEPTANCE: u32 = 8;
/// Payment is reckoned in 32 bits, which this many units cannot overflow on any map.
const LARGEST_LOT: u32 = 1000;

/// What lies around the place where one cargo is unloaded.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Berth {
    /// The town that counts every delivery, also that to an industry.
    pub town: TownId,
    /// Those that take the cargo, nearest first.
    pub industries: Vec<IndustryId>,
    /// Whether houses or the like take what no industry does.
    pub takes_all: bool,
    /// The towns that have houses here, which is what a subsidy asks for.
    pub neighbours: Vec<TownId>,
}

/// How far cargo has come, which decides its payment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Journey {
    pub tiles: u16,
    /// Of 2.5 days.
    pub periods: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Consignment {
    pub company: CompanyId,
    pub cargo: CargoId,
    pub from: Option<Site>,
    pub amount: u32,
    pub journey: Journey,
}

/// Cargo that was accepted, and what was paid for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    pub delivered: u64,
    pub income: Money,
}

impl Receipt {
    pub fn add(&mut self, other: Self) {
        self.delivered = self.delivered.saturating_add(other.delivered);
        self.income = self.income.saturating_add(other.income);
    }
}

impl Berth {
    /// A place that serves only this site, if the site takes the cargo.
    pub fn at(world: &World, site: Site, cargo: CargoId) -> Option<Self> {
        let town = world.town_of(site)?;
        let plain = Self { town, industries: Vec::new(), takes_all: true, neighbours: Vec::new() };
        match site {
            Site::Town(_) if world.houses_accept(town, cargo) => {
                Some(Self { neighbours: vec![town], ..plain })
            }
            Site::Town(_) => {
                let industries = world.utilities(town, cargo);
                (!industries.is_empty()).then_some(Self { industries, takes_all: false, ..plain })
            }
            Site::Industry(id) => {
                let industry = world.economy.industries().get(id)?;
                if industry.input(cargo).is_some() {
                    return Some(Self { industries: vec![id], takes_all: false, ..plain });
                }
                // Such as the passengers of an oil rig, which its tiles accept without the industry noticing.
                world.industry_tiles_accept(id, cargo).then_some(plain)
            }
        }
    }

    fn serves(&self, site: Site) -> bool {
        match site {
            Site::Industry(industry) => self.industries.contains(&industry),
            Site::Town(town) => self.neighbours.contains(&town),
        }
    }
}

/// Hands cargo over and pays for it. What nobody takes is lost, as when a vehicle unloads it in the game.
/// Industries work on it at the next [`industries::digest`].
pub(super) fn deliver(world: &mut World, load: Consignment, berth: &Berth) -> Option<Receipt> {
    let Consignment { company, cargo, from, amount, journey } = load;
    let data = world.data();
    let kind = data.cargo(cargo)?;
    let (mut left, mut counts) = (amount, Vec::new());
    for &id in berth.industries.iter().filter(|&&id| from != Some(Site::Industry(id))) {
        if let Some(taken) =
            (left > 0).then(|| industries::receive(world, id, company, cargo, left)).flatten()
        {
            left -= taken;
            counts.push((Direction::Delivery, Site::Industry(id), taken));
        }
    }
    let accepted = if berth.takes_all { amount } else { amount - left };
    counts.push((Direction::Delivery, Site::Town(berth.town), accepted));
    counts.extend(from.map(|from| (Direction::Pickup, from, accepted)));
    for (direction, site, amount) in counts {
        world.boards.monitors.count(Monitor { direction, company, cargo, site }, amount);
    }
    // The game counts this in 16 bits.
    let received = &mut world.economy.towns.pool.get_mut(berth.town)?.received[kind.town as usize];
    received.this_month = received.this_month.wrapping_add(accepted as u16);
    let delivered = &mut world.companies.get_mut(company)?.this_quarter.delivered;
    delivered.resize(delivered.len().max(usize::from(cargo.0) + 1), 0);
    delivered[usize::from(cargo.0)] = delivered[usize::from(cargo.0)].saturating_add(accepted);

    let mut pay = |units| {
        let income = world.income(kind, units, journey.tiles.into(), journey.periods);
        world.or_notice(income).unwrap_or(0)
    };
    let mut income = pay(LARGEST_LOT) * Money::from(accepted / LARGEST_LOT) + pay(accepted % LARGEST_LOT);
    let is_on_route =
        |route: Route| route.cargo == cargo && Some(route.from) == from && berth.serves(route.to);
    if boards::claim_subsidies(world, company, is_on_route) {
        income += match world.settings.get(setting!("difficulty.subsidy_multiplier")) {
            0 => income >> 1,
            extra => income.saturating_mul(extra),
        };
    }
    // The books add the revenue of all kinds of vehicle together.
    world.charge(company, Cost::new(-income, Expense::TrainRevenue));
    Some(Receipt { delivered: accepted.into(), income })
}

impl World {
    /// Every town, and then every industry.
    pub fn sites(&self) -> impl Iterator<Item = Site> {
        self.economy.towns().ids().map(Site::Town).chain(self.economy.industries().ids().map(Site::Industry))
    }

    /// The town that a site is or belongs to.
    pub fn town_of(&self, site: Site) -> Option<TownId> {
        match site {
            Site::Town(town) => self.economy.towns().contains(town).then_some(town),
            Site::Industry(industry) => Some(self.economy.industries().get(industry)?.town),
        }
    }

    /// A town's centre, or an industry's northern tile.
    pub fn site_tile(&self, site: Site) -> Option<TileIndex> {
        match site {
            Site::Town(town) => Some(self.economy.towns().get(town)?.centre),
            Site::Industry(industry) => Some(self.economy.industries().get(industry)?.area.north),
        }
    }

    pub fn site_name(&self, site: Site) -> Option<String> {
        match site {
            Site::Town(town) => self.town_name(town),
            Site::Industry(industry) => self.industry_name(industry),
        }
    }

    /// Whether a station that covered the houses of a town would accept a cargo.
    fn houses_accept(&self, id: TownId, cargo: CargoId) -> bool {
        let Some(town) = self.economy.towns().get(id) else { return false };
        let area = self.map.grow(Area::single(town.centre), town.zone_radius_squared(0).isqrt() + 4);
        let houses = self
            .map
            .tiles_in(area)
            .filter(|&at| self.map.tile(at).town() == Some(id))
            .filter_map(|at| self.house(at));
        houses.map(|it| it.accepts(cargo).unwrap_or(it.kind.accepts.eighths(cargo))).sum::<u32>()
            >= FULL_ACCEPTANCE
    }

    /// The industries through which a town gets a cargo that it can have a goal for, such as its water towers.
    fn utilities(&self, town: TownId, cargo: CargoId) -> Vec<IndustryId> {
        let has_effect = self.base_data().cargo(cargo).is_some_and(|it| it.town != TownEffect::None);
        let own = self.economy.industries().iter().filter(|(_, it)| has_effect && it.town == town);
        own.filter(|(_, it)| it.input(cargo).is_some()).map(|(id, _)| id).collect()
    }

    /// The kinds of house tile up to `radius` from a tile along both axes.
    pub(crate) fn houses_around(
        &self,
        centre: TileIndex,
        radius: u32,
    ) -> impl Iterator<Item = &super::HouseType> {
        let tiles = self.map.tiles_in(self.map.grow(Area::single(centre), radius));
        tiles.filter_map(|at| self.base_data().house(self.map.tile(at).house_type()?))
    }
}
