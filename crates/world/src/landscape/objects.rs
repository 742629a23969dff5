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
}

impl ObjectKind {
    pub fn from_number(number: u16) -> Option<Self> {
        use ObjectKind::*;
        [Transmitter, Lighthouse, Statue, Land, Headquarters].get(usize::from(number)).copied()
    }

    /// The name of a kind that can be built in a running game.
    pub fn name_on_sale(self) -> Option<&'static str> {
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
        let kind = ObjectKind::from_number(record.int("type")?);
        let kind = kind.ok_or_else(|| record.invalid("type", "is no object of the base game"))?;
        let town = record.reference("town")?.and_then(|town| TownId::from_index(town as usize));
        let m2 = town.ok_or_else(|| record.invalid("town", "names no town"))?.0;
        for at in world.map.tiles_in(kind.area(TileIndex(record.int("location.tile")?))) {
            let tile = world.map.tile(at);
            if tile.kind() == TileKind::Object {
                world.map.set_tile(at, Tile { m2, m5: kind as u8, ..tile });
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
        if kind != ObjectKind::Land {
            intent.require_demolition()?;
        }
        self.require_own_or_free(tile.owner())?;
        match (kind, tile.owner().company(), self.world.has_magic_bulldozer()) {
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
