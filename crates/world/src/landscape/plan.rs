//! What a command would change and cost, and carrying that out.

use std::collections::BTreeMap;

use super::allowances::Work;
use super::objects;
use crate::command::ensure;
use crate::{
    CompanyId, ErrorCode, Ground, Id, IndustryId, Mode, Money, Owner, Price, Refusal, Tile, TileIndex,
    TownId, World, setting,
};

/// The value of `difficulty.town_council_tolerance` at which towns allow everything.
const PERMISSIVE: usize = 3;

/// A change that takes more than replacing a tile.
pub(super) enum Step {
    RemoveHouse(TileIndex),
    RemoveIndustry(IndustryId),
    RemoveStatue(CompanyId, TownId),
    MoveHeadquarters(CompanyId, Option<TileIndex>),
    /// Gives a newly planted tile its kind of tree, which is left to chance.
    ChooseTrees(TileIndex),
}

#[derive(Default)]
pub(super) struct Changes {
    company: Option<CompanyId>,
    cost: Money,
    pub tiles: BTreeMap<TileIndex, Tile>,
    /// The new heights of northern corners.
    pub heights: BTreeMap<TileIndex, u8>,
    pub steps: Vec<Step>,
    /// The company's new ratings.
    pub ratings: BTreeMap<TownId, i16>,
    pub work: Vec<(Work, u32)>,
}

/// The work of one command. Each part of it sees the map as it was before, but the ratings as they have become.
pub(super) struct Plan<'w> {
    pub world: &'w World,
    /// `None` is the deity.
    pub company: Option<CompanyId>,
    pub cost: Money,
    pub changes: Changes,
}

impl<'w> Plan<'w> {
    pub fn new(world: &'w World, company: Option<CompanyId>) -> Self {
        Self { world, company, cost: 0, changes: Changes::default() }
    }

    /// An empty plan for the same company, in which its ratings have already changed.
    pub fn with_ratings(&self, ratings: BTreeMap<TownId, i16>) -> Self {
        Self { changes: Changes { ratings, ..Changes::default() }, ..Self::new(self.world, self.company) }
    }

    pub fn pay(&mut self, price: Price, times: i64) {
        self.cost = self.cost.saturating_add(self.world.price(price).saturating_mul(times));
    }

    pub fn put(&mut self, at: TileIndex, tile: Tile) {
        self.changes.tiles.insert(at, tile);
    }

    /// A tile with what is planned for it so far.
    pub fn planned(&self, at: TileIndex) -> Tile {
        self.changes.tiles.get(&at).copied().unwrap_or_else(|| self.world.map.tile(at))
    }

    /// Leaves bare earth.
    pub fn strip(&mut self, at: TileIndex) {
        self.put(at, self.planned(at).cleared(Ground::Grass, 0));
    }

    pub fn owns(&self, owner: Owner) -> bool {
        self.company.is_some_and(|company| owner == Owner::Company(company))
    }

    pub fn require_own(&self, owner: Owner) -> Result<(), Refusal> {
        ensure(self.owns(owner), ErrorCode::OwnedByAnotherCompany)
    }

    /// What belongs to nobody is everyone's to remove.
    pub fn require_own_or_free(&self, owner: Owner) -> Result<(), Refusal> {
        if matches!(owner, Owner::Nobody | Owner::Water) { Ok(()) } else { self.require_own(owner) }
    }

    /// Refuses if a vehicle stands on a tile. One on a bridge above it is not in the way.
    pub fn require_vacant(&self, at: TileIndex) -> Result<(), Refusal> {
        let ground = self.world.map.max_height(at);
        ensure(self.world.transport.traffic.on(at).all(|it| it.is_above(ground)), ErrorCode::VehicleInTheWay)
    }

    /// Refuses if there is a ship on a tile.
    pub fn require_no_ship(&self, at: TileIndex) -> Result<(), Refusal> {
        ensure(
            self.world.transport.traffic.on(at).all(|it| it.mode != Mode::Water),
            ErrorCode::VehicleInTheWay,
        )
    }

    /// The deity has no limits.
    pub fn allowance(&self, work: Work) -> u32 {
        let company = self.company.and_then(|company| self.world.companies.get(company));
        company.map_or(u32::MAX, |company| company.allowances.left(work))
    }

    /// The company's rating in a town.
    fn rating(&self, town: TownId) -> Option<i16> {
        let before = self.world.economy.towns().get(town)?.standings[self.company?.index()].rating;
        Some(self.changes.ratings.get(&town).copied().unwrap_or(before))
    }

    /// Moves the company's rating by some points, but not past `bound`. A rating already past it stays.
    pub fn rate(&mut self, town: Option<TownId>, points: i16, bound: i16) {
        let town = town.filter(|_| points >= 0 || !self.world.has_magic_bulldozer());
        if let Some((town, rating)) = town.and_then(|town| Some((town, self.rating(town)?))) {
            let moved = rating.saturating_add(points);
            let moved = if points < 0 { moved.max(bound).min(rating) } else { moved.min(bound).max(rating) };
            self.changes.ratings.insert(town, moved);
        }
    }

    /// Refuses unless the company has the rating that a lenient, a tolerant or a hostile council asks.
    pub fn require_rating(&self, town: Option<TownId>, least: [i16; PERMISSIVE]) -> Result<(), Refusal> {
        let tolerance = self.world.settings.get(setting!("difficulty.town_council_tolerance"));
        let least = least.get(tolerance as usize).filter(|_| !self.world.has_magic_bulldozer());
        let rating = town.and_then(|town| self.rating(town));
        ensure(
            rating.zip(least).is_none_or(|(rating, &least)| rating >= least),
            ErrorCode::LocalAuthorityRefuses,
        )
    }

    pub fn finish(self) -> Changes {
        Changes { company: self.company, cost: self.cost, ..self.changes }
    }
}

impl Changes {
    pub fn cost(&self) -> Money {
        self.cost
    }

    /// Returns the cost, which is not yet paid.
    pub fn carry_out(self, world: &mut World) -> Money {
        world.transport.replace_tiles(&mut world.map, &self.tiles);
        for (&at, &height) in &self.heights {
            world.map.set_tile(at, Tile { height, ..world.map.tile(at) });
        }
        self.tiles.keys().for_each(|&at| super::disturb(world, at));
        for step in self.steps {
            step.take(world);
        }
        if let Some(company) = self.company {
            self.ratings.into_iter().for_each(|(town, rating)| world.rate(company, town, rating));
            if let Some(company) = world.companies.get_mut(company) {
                self.work.into_iter().for_each(|(work, units)| company.allowances.spend(work, units));
            }
        }
        self.cost
    }
}

impl Step {
    fn take(self, world: &mut World) -> Option<()> {
        match self {
            Self::RemoveHouse(at) => world.remove_house(at),
            Self::RemoveIndustry(industry) => world.remove_industry(industry),
            Self::RemoveStatue(company, town) => world.forget_statue(company, town),
            Self::MoveHeadquarters(company, to) => objects::move_headquarters(world, company, to),
            Self::ChooseTrees(at) => super::trees::choose(world, at),
        }
    }
}
