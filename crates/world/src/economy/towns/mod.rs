//! Towns: their state, and what can be asked about them.

mod actions;
mod founding;
mod growth;
mod house_callbacks;
mod house_tiles;
mod houses;
mod load;
mod roads;
mod stored;
mod streets;
mod variables;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use actions::TownAction;
pub(super) use actions::{check_action, perform};
pub use founding::{NewTown, TownSize};
pub(super) use founding::{check_founding, found};
pub use growth::{Goal, GrowthRate, MAX_EXPANSION};
pub(super) use growth::{expand, review_growth, set_growth_rate, tick};
pub(crate) use houses::recount_houses;
pub(super) use houses::zone;
pub(super) use houses::{age_houses, count_house, demolish_house, visit_house};
pub(super) use load::load;
pub(super) use roads::is_road_end;
pub(super) use stored::restore;
pub use streets::Layout;

use super::marks::Marks;
use super::places::Places;
use super::{Monthly, Notes, Supply, TownEffect, flows, stations};
use crate::command::ensure;
use crate::names::is_valid_name;
use crate::newgrfs::NameStyle;
use crate::{
    CargoId, CompanyId, ErrorCode, Id, Pool, Refusal, ScriptId, TileIndex, TileKind, TownId, World, setting,
};
use growth::Growth;
use house_callbacks::Census;

pub const RATINGS: RangeInclusive<i16> = -1000..=1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Towns {
    pub pool: Pool<TownId, Town>,
    #[serde(skip)]
    centres: Places<TownId>,
    /// Each town by the name that it goes by.
    #[serde(skip)]
    names: BTreeSet<(String, TownId)>,
    /// How many ticks the towns have had since loading.
    ticks: u64,
    /// The growing towns, by the tick of their next step.
    #[serde(skip)]
    due: BTreeSet<(u64, TownId)>,
    #[serde(skip)]
    growing: Marks<TownId>,
    #[serde(skip)]
    census: Census,
}

impl Towns {
    fn index(&mut self, map: &crate::Map, data: &super::BaseData) {
        self.pool.values_mut().for_each(|town| town.generate_name(data));
        self.centres = Places::new(map, self.pool.iter().map(|(id, town)| (id, town.centre)));
        self.due = self.pool.iter().filter_map(|(id, town)| Some((town.growth.due()?, id))).collect();
        self.pool.iter().for_each(|(id, town)| self.growing.set(id, town.is_growing()));
        self.names = self.pool.iter().map(|(id, town)| (town.name(), id)).collect();
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Town> {
        let namesakes = self.names.range((name.to_owned(), TownId(0))..).take_while(move |it| it.0 == name);
        namesakes.filter_map(|&(_, id)| self.pool.get(id))
    }

    /// `None` brings back the generated name.
    pub fn rename(&mut self, id: TownId, name: Option<String>) -> Option<()> {
        let town = self.pool.get_mut(id)?;
        self.names.remove(&(town.name(), id));
        town.custom_name = name;
        self.names.insert((town.name(), id));
        Some(())
    }
}

/// What a town thinks of one company.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub rating: i16,
    /// Whether the company has done anything here. Until then its rating is not shown.
    pub is_rated: bool,
    pub has_statue: bool,
    /// Months left of the ban after a bribe was found out.
    pub banned_months: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Town {
    pub centre: TileIndex,
    name_style: NameStyle,
    name_seed: u32,
    #[serde(skip)]
    generated_name: String,
    pub custom_name: Option<String>,
    pub notes: Notes,
    #[serde(skip)]
    pub population: u32,
    #[serde(skip)]
    pub houses: u32,
    #[serde(skip)]
    census: Census,
    pub is_city: bool,
    pub layout: Layout,
    /// By company number.
    pub standings: [Standing; CompanyId::LIMIT],
    pub supplied: BTreeMap<CargoId, Monthly<Supply>>,
    /// By [`TownEffect`], as is `goals`.
    pub received: [Monthly<u16>; TownEffect::ALL.len()],
    pub goals: [Goal; TownEffect::ALL.len()],
    pub funded_months: u8,
    pub road_works_months: u8,
    pub exclusive_company: Option<CompanyId>,
    pub exclusive_months: u8,
    /// The scripts that last set the growth rate and a cargo goal.
    pub growth_set_by: Option<ScriptId>,
    pub goals_set_by: Option<ScriptId>,
    growth: Growth,
    /// Whether the town has each [`Landmark`](super::Landmark).
    landmarks: [bool; 2],
    /// Visits to houses that are left before one is replaced.
    visits_until_rebuild: u16,
}

/// The squared radii of the five zones, edge first, for each four houses of a small town.
const SMALL_TOWN_ZONES: [[u8; 23]; 5] = [
    [4, 16, 25, 36, 49, 64, 64, 64, 64, 81, 81, 81, 81, 81, 81, 81, 81, 81, 100, 100, 121, 121, 121],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 36, 36, 49, 64, 64, 64, 81, 81, 81, 81, 81],
    [0, 0, 0, 0, 4, 4, 9, 9, 16, 16, 16, 25, 25, 25, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16, 25, 25, 36, 36, 49, 49, 49, 49, 49],
    [0, 0, 0, 0, 0, 0, 1, 4, 4, 4, 4, 9, 9, 9, 9, 9, 9, 16, 16, 25, 25, 25, 36],
];
/// For larger towns: how much each squared radius gains with eight houses, and its offset.
const LARGE_TOWN_ZONES: [(u32, i32); 5] = [(15, -40), (9, -15), (0, 0), (5, -5), (3, 5)];

impl Town {
    pub fn name(&self) -> String {
        self.custom_name.as_ref().unwrap_or(&self.generated_name).clone()
    }

    fn generate_name(&mut self, data: &super::BaseData) {
        self.generated_name = data.town_name(self.name_style, self.name_seed).unwrap_or_default();
    }

    /// The squared radius of a zone, from 0 (the edge, and the reach of the town's influence) to 4.
    pub fn zone_radius_squared(&self, zone: usize) -> u32 {
        let (gain, offset) = LARGE_TOWN_ZONES[zone];
        let small = SMALL_TOWN_ZONES[zone].get(self.houses as usize / 4);
        small.map_or((self.houses / 8 * gain).saturating_add_signed(offset), |&radius| radius.into())
    }

    pub fn last_month(&self, cargo: CargoId) -> Supply {
        self.supplied.get(&cargo).map(|supply| supply.last_month).unwrap_or_default()
    }
}

impl World {
    pub fn town_name(&self, town: TownId) -> Option<String> {
        self.economy.towns().get(town).map(Town::name)
    }

    /// The town that a tile belongs to, or else the nearest.
    pub fn closest_town(&self, at: TileIndex) -> Option<TownId> {
        self.town_within(at, u32::MAX)
    }

    /// The town whose authority covers a tile.
    pub fn town_authority(&self, at: TileIndex) -> Option<TownId> {
        self.town_within(at, self.settings.get(setting!("economy.dist_local_authority")) as u32)
    }

    /// The town whose centre is nearest to a tile, and the Manhattan distance to it.
    pub fn nearest_town_centre(&self, at: TileIndex) -> Option<(u32, TownId)> {
        self.economy.towns.centres.nearest(self.map.xy(at))
    }

    fn town_within(&self, at: TileIndex, limit: u32) -> Option<TownId> {
        let tile = self.map.tile(at);
        let (distance, town) = match tile.town() {
            Some(town) => {
                let centre = self.economy.towns().get(town)?.centre;
                let is_owned = tile.kind() == TileKind::House || roads::is_town_road(tile);
                (if is_owned { 0 } else { self.map.distance_manhattan(at, centre) }, town)
            }
            None => self.nearest_town_centre(at)?,
        };
        (distance < limit).then_some(town)
    }
}

/// Only names that were typed count as taken.
pub(super) fn check_name(world: &World, name: &str) -> Result<(), Refusal> {
    ensure(is_valid_name(name), ErrorCode::Unknown)?;
    let is_taken = world.economy.towns.named(name).any(|town| town.custom_name.is_some());
    ensure(!is_taken, ErrorCode::NameIsNotUnique)
}

pub(super) fn new_month(world: &mut World) {
    let ids: Vec<_> = world.economy.towns().ids().collect();
    for id in ids {
        if let Some(town) = world.economy.towns.pool.get_mut(id) {
            town.roll_over();
        }
        review_growth(world, id);
        review_ratings(world, id);
    }
}

impl Town {
    /// Leaves the town as a new company with this ID should find it. As in the game, a ban runs on.
    pub(super) fn forget(&mut self, company: CompanyId) {
        const FIRST_RATING: i16 = 500;
        let standing = &mut self.standings[company.index()];
        *standing = Standing { rating: FIRST_RATING, is_rated: false, has_statue: false, ..*standing };
        if self.exclusive_company == Some(company) {
            (self.exclusive_company, self.exclusive_months) = (None, 0);
        }
    }

    fn roll_over(&mut self) {
        let bans = self.standings.iter_mut().map(|standing| &mut standing.banned_months);
        let terms = [&mut self.funded_months, &mut self.road_works_months, &mut self.exclusive_months];
        bans.chain(terms).for_each(|months| *months = months.saturating_sub(1));
        if self.exclusive_months == 0 {
            self.exclusive_company = None;
        }
        self.supplied.values_mut().for_each(Monthly::roll_over);
        self.received.iter_mut().for_each(Monthly::roll_over);
    }
}

/// A poor rating heals by itself. Each station in the town then adds to its owner's, or takes from it if idle.
fn review_ratings(world: &mut World, id: TownId) -> Option<()> {
    const HEALS_UP_TO: i32 = 200;
    let mut changes = [0; CompanyId::LIMIT];
    for station in stations::in_town(world, world.economy.towns().get(id)?) {
        if let Some(company) = station.owner.company() {
            changes[company.index()] += if station.is_served() { 12 } else { -15 };
        }
    }
    for company in flows::halts_in(world, id) {
        *changes.get_mut(company.index())? += 12;
    }
    let town = world.economy.towns.pool.get_mut(id)?;
    for company in world.companies.ids() {
        let rating = &mut town.standings[company.index()].rating;
        let healed = i32::from(*rating).max((i32::from(*rating) + 5).min(HEALS_UP_TO));
        *rating = (healed + changes[company.index()])
            .clamp((*RATINGS.start()).into(), (*RATINGS.end()).into()) as i16;
    }
    Some(())
}
