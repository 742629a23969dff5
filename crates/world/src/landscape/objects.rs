//! Transmitters, lighthouses, statues, bought land and headquarters.

use coupler_savegame::Savegame;
use serde::{Deserialize, Serialize};

use super::allowances::Work;
use super::demolition::Intent;
use super::plan::{Plan, Step};
use crate::command::ensure;
use crate::{
    Area, CompanyId, ErrorCode, Id, Owner, Refusal, Tile, TileIndex, TileKind, TownId, World, company, price,
    setting,
};

/// Land costs this many times the base price, and a fifth of as many comes back when it is sold.
const LAND_PRICE: i64 = 10;
/// The performance ratings at which a headquarters grows.
const GRANDEUR: [i32; 4] = [170, 350, 520, 720];

/// In the game's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ObjectKind {
    Transmitter,
    Lighthouse,
    Statue,
    Land,
    Headquarters,
    /// Any of a NewGRF's. Its tiles hold its number too.
    NewGrf,
}

/// A type of object as scripts see it.
#[derive(Clone, Debug, Default)]
pub struct ObjectModel {
    pub name: String,
    /// Whether a running game offers it at any date.
    pub is_offered: bool,
    pub views: u8,
    /// Whether it makes way for building, as bought land does.
    pub(crate) gives_way: bool,
    /// Whether its NewGRF has a say when the land beneath it moves.
    pub(crate) minds_slopes: bool,
    /// The NewGRF's place in the load order.
    pub grf: Option<usize>,
}

impl ObjectModel {
    pub(crate) fn originals() -> Vec<Self> {
        let model = |kind: ObjectKind| Self {
            name: kind.name_on_sale().unwrap_or_default().to_owned(),
            is_offered: kind.name_on_sale().is_some(),
            views: 1,
            gives_way: kind == ObjectKind::Land,
            minds_slopes: false,
            grf: None,
        };
        (0..ObjectKind::NewGrf as u16).filter_map(ObjectKind::from_number).map(model).collect()
    }
}

impl World {
    /// The types that a running game offers, with their numbers.
    pub fn object_models(&self) -> impl Iterator<Item = (u16, &ObjectModel)> {
        let numbered = (0..).zip(&self.data.objects).filter_map(|(number, it)| Some((number, it.as_ref()?)));
        numbered.filter(|(_, model)| model.is_offered)
    }

    /// The type of a NewGRF's object on a tile, unless the NewGRF no longer defines it.
    pub(super) fn newgrf_object(&self, tile: Tile) -> Option<&ObjectModel> {
        tile.object().filter(|&(kind, _)| kind == ObjectKind::NewGrf)?;
        self.data.objects.get(usize::from(tile.m8))?.as_ref()
    }

    /// Why something cannot be done to a NewGRF's object.
    pub fn object_refusal(&self, doing: &str, model: Option<&ObjectModel>) -> String {
        match model.and_then(|model| model.grf) {
            Some(grf) => format!("{doing} an object of the NewGRF {}", self.data.describe_grf(grf)),
            None => format!("{doing} an object that no NewGRF defines any more"),
        }
    }
}

impl ObjectKind {
    pub fn from_number(number: u16) -> Option<Self> {
        use ObjectKind::*;
        [Transmitter, Lighthouse, Statue, Land, Headquarters, NewGrf].get(usize::from(number)).copied()
    }

    /// The name of a kind that can be built in a running game.
    fn name_on_sale(self) -> Option<&'static str> {
        match self {
            Self::Land => Some("Company-owned land"),
            Self::Headquarters => Some("Company headquarters"),
            _ => None,
        }
    }

    fn area(self, north: TileIndex) -> Area {
        let side = if self == Self::Headquarters { 2 } else { 1 };
        Area { north, width: side, height: side }
    }
}

/// Moves the kind and the town of each object from its record into its tiles.
pub(crate) fn load(world: &mut World, save: &Savegame) -> coupler_savegame::Result<()> {
    for record in save.records("OBJS")? {
        let record = record?;
        let number: u16 = record.int("type")?;
        let kind = ObjectKind::from_number(number).unwrap_or(ObjectKind::NewGrf);
        let m8 = if kind == ObjectKind::NewGrf { number } else { 0 };
        let town = record.reference("town")?.and_then(|town| TownId::from_index(town as usize));
        let m2 = town.ok_or_else(|| record.invalid("town", "names no town"))?.0;
        // No object is larger, and a damaged record must not cover the map.
        let area = Area::load(&record, "location")?.filter(|area| area.width.max(area.height) <= 15);
        for at in area.map(|area| world.map.tiles_in(area)).into_iter().flatten() {
            let tile = world.map.tile(at);
            if tile.kind() == TileKind::Object {
                world.map.set_tile(at, Tile { m2, m5: kind as u8, m8, ..tile });
            }
        }
    }
    Ok(())
}

impl Plan<'_> {
    pub fn build(&mut self, kind: ObjectKind, north: TileIndex) -> Result<(), Refusal> {
        let (world, map) = (self.world, &self.world.map);
        let company = self.company.filter(|_| kind.name_on_sale().is_some()).ok_or(ErrorCode::Unknown)?;
        let town = world.closest_town(north).filter(|_| map.is_valid(north)).ok_or(ErrorCode::Unknown)?;
        let tiles = || map.tiles_in(kind.area(north));
        ensure(tiles().all(|at| map.is_valid(at)), ErrorCode::Unknown)?;
        match kind {
            ObjectKind::Headquarters => self.prepare_for_headquarters(north)?,
            _ => self.clear(north, Intent::Build)?,
        }
        ensure(tiles().all(|at| !map.tile(at).has_bridge_above()), ErrorCode::AreaNotClear)?;
        if kind == ObjectKind::Headquarters {
            let old = world.companies.get(company).and_then(|company| company.headquarters);
            ensure(old != Some(north), ErrorCode::AlreadyBuilt)?;
            self.remove_headquarters(company);
            self.changes.steps.push(Step::MoveHeadquarters(company, Some(north)));
        } else {
            // Any object that is still here is the company's own land.
            ensure(map.tile(north).object().is_none(), ErrorCode::Unknown)?;
            self.pay(price!("build_object"), LAND_PRICE);
        }
        ensure(self.allowance(Work::Objects) > 0, ErrorCode::Unknown)?;
        self.changes.work.push((Work::Objects, 1));
        tiles().for_each(|at| self.put(at, map.tile(at).with_object(kind, Owner::Company(company), town)));
        Ok(())
    }

    fn prepare_for_headquarters(&mut self, north: TileIndex) -> Result<(), Refusal> {
        let map = &self.world.map;
        let tiles = || map.tiles_in(ObjectKind::Headquarters.area(north));
        ensure(tiles().all(|at| !map.tile(at).is_in_water()), ErrorCode::CannotBuildOnWater)?;
        for at in tiles() {
            let tile = map.tile(at);
            if !(matches!(tile.object(), Some((ObjectKind::Headquarters, _))) && self.owns(tile.owner())) {
                self.clear(at, Intent::Build)?;
            }
        }
        // Towns do not hold the trees on this site against the company.
        self.changes.ratings.clear();
        let builds_on_slopes = self.world.settings.is_on(setting!("construction.build_on_slopes"));
        for at in tiles() {
            self.require_vacant(at)?;
            let shape = map.shape(at);
            let can_be_level = shape.is_flat() || (builds_on_slopes && !shape.is_steep());
            ensure(can_be_level && shape.top() == map.max_height(north), ErrorCode::FlatLandRequired)?;
            self.pay(price!("build_foundation"), (!shape.is_flat()).into());
        }
        Ok(())
    }

    /// Moving out costs a hundredth of the company's value.
    fn remove_headquarters(&mut self, company: CompanyId) -> Option<()> {
        let north = self.world.companies.get(company)?.headquarters?;
        self.cost = self.cost.saturating_add(self.world.company_value(company)? / 100);
        self.world.map.tiles_in(ObjectKind::Headquarters.area(north)).for_each(|at| self.strip(at));
        self.changes.steps.push(Step::MoveHeadquarters(company, None));
        Some(())
    }

    pub fn clear_object(&mut self, at: TileIndex, intent: Intent) -> Result<(), Refusal> {
        let tile = self.world.map.tile(at);
        let (kind, town) = tile.object().ok_or(ErrorCode::Unknown)?;
        let model = self.world.newgrf_object(tile);
        if kind != ObjectKind::Land && !model.is_some_and(|model| model.gives_way) {
            intent.require_demolition()?;
        }
        self.require_own_or_free(tile.owner())?;
        match (kind, tile.owner().company(), self.world.has_magic_bulldozer()) {
            (ObjectKind::NewGrf, ..) => {
                return Err(Refusal::Unsupported(self.world.object_refusal("removing", model)));
            }
            (ObjectKind::Land, ..) => self.cost -= self.world.price(price!("clear_object")) * LAND_PRICE / 5,
            (ObjectKind::Headquarters, _, false) => return Err(ErrorCode::AreaNotClear.into()),
            (_, _, false) => return Err(ErrorCode::Unknown.into()),
            (ObjectKind::Headquarters, Some(company), _) => {
                self.remove_headquarters(company).ok_or(ErrorCode::Unknown)?
            }
            (_, owner, _) => {
                self.changes.steps.extend(owner.map(|company| Step::RemoveStatue(company, town)))
            }
        }
        self.strip(at);
        Ok(())
    }
}

pub(super) fn move_headquarters(world: &mut World, company: CompanyId, to: Option<TileIndex>) -> Option<()> {
    world.companies.get_mut(company)?.headquarters = to;
    grow_headquarters(world, company, company::performance(world, company)?)
}

/// A headquarters grows with the performance rating, and never shrinks.
pub(crate) fn grow_headquarters(world: &mut World, company: CompanyId, performance: i32) -> Option<()> {
    let size = GRANDEUR.into_iter().filter(|&least| performance >= least).count() as u8;
    for at in world.map.tiles_in(ObjectKind::Headquarters.area(world.companies.get(company)?.headquarters?)) {
        let tile = world.map.tile(at);
        if tile.object().is_some() {
            world.map.set_tile(at, tile.grown_to(size));
        }
    }
    Some(())
}
