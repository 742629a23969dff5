//! Clearing a tile: land, trees, houses, industries and water. Ways and objects have their own files.

use super::allowances::Work;
use super::plan::{Plan, Step};
use crate::command::ensure;
use crate::economy::RATINGS;
use crate::{ErrorCode, Ground, Refusal, Tile, TileIndex, TileKind, WaterClass, WaterKind, price, setting};

/// What felling a tile of trees costs in the town's rating.
const TREE_OUTRAGE: i16 = 35;

/// Why a tile is cleared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intent {
    /// It was asked for.
    Demolish,
    /// Its ground is to move. That takes away nature and water, and nothing of value.
    Reshape,
    /// Something is to stand there. That takes away no water either.
    Build,
}

impl Intent {
    /// Refuses to remove a structure that nobody has asked to remove.
    pub fn require_demolition(self) -> Result<(), Refusal> {
        ensure(self == Self::Demolish, ErrorCode::AreaNotClear)
    }
}

impl Plan<'_> {
    pub fn clear(&mut self, at: TileIndex, intent: Intent) -> Result<(), Refusal> {
        let (world, tile) = (self.world, self.world.map.tile(at));
        match intent {
            Intent::Demolish => {
                ensure(self.allowance(Work::Clearing) > 0, ErrorCode::LimitReached)?;
                self.changes.work.push((Work::Clearing, 1));
            }
            Intent::Reshape => ensure(tile.water_class() != Some(WaterClass::Canal), ErrorCode::Unknown)?,
            Intent::Build => {}
        }
        match tile.kind() {
            TileKind::Clear => self.clear_ground(at),
            TileKind::Trees => {
                self.rate(world.town_authority(at), -TREE_OUTRAGE, *RATINGS.start());
                self.pay(price!("clear_trees"), tile.felling_effort());
                self.strip(at);
            }
            TileKind::House => {
                intent.require_demolition()?;
                let is_human =
                    self.company.and_then(|it| world.companies.get(it)).is_some_and(|it| !it.is_ai);
                let house = world.house(at).ok_or(ErrorCode::Unknown)?;
                ensure(is_human || !house.is_protected()?, ErrorCode::Unknown)?;
                let (price, outrage) = world.house_removal(at).ok_or(ErrorCode::Unknown)?;
                self.require_rating(tile.town(), [outrage; 3])?;
                self.rate(tile.town(), -outrage, *RATINGS.start());
                self.cost += price;
                self.changes.steps.push(Step::RemoveHouse(at));
            }
            TileKind::Industry => {
                intent.require_demolition()?;
                ensure(world.has_magic_bulldozer(), ErrorCode::Unknown)?;
                self.changes.steps.extend(tile.industry().map(Step::RemoveIndustry));
            }
            TileKind::Water => self.clear_water(at, intent)?,
            TileKind::Road => self.clear_road(at, intent)?,
            TileKind::Rail => self.clear_rail(at, intent)?,
            TileKind::TunnelOrBridge => intent.require_demolition().and_then(|()| self.clear_span(at))?,
            TileKind::Station => intent.require_demolition().and_then(|()| self.clear_station(at))?,
            TileKind::Object => self.clear_object(at, intent)?,
            TileKind::Void => return Err(ErrorCode::Unknown.into()),
        }
        Ok(())
    }

    pub fn clear_ground(&mut self, at: TileIndex) {
        let tile = self.world.map.tile(at);
        match tile.ground() {
            Some(Ground::Grass) => self.pay(price!("clear_grass"), (tile.density() > 0).into()),
            Some(Ground::Rocks) => self.pay(price!("clear_rocks"), 1),
            Some(Ground::Fields) => self.pay(price!("clear_fields"), 1),
            _ => self.pay(price!("clear_rough"), 1),
        }
        self.strip(at);
    }

    fn clear_water(&mut self, at: TileIndex, intent: Intent) -> Result<(), Refusal> {
        let (map, tile) = (&self.world.map, self.world.map.tile(at));
        let price = match tile.water_kind() {
            Some(WaterKind::Lock) => return intent.require_demolition().and_then(|()| self.clear_lock(at)),
            Some(WaterKind::Depot) => return intent.require_demolition().and_then(|()| self.clear_depot(at)),
            Some(WaterKind::Coast) => {
                self.require_vacant(at)?;
                let is_mostly_water = map.shape(at).has_one_raised_corner();
                if is_mostly_water { price!("clear_water") } else { price!("clear_rough") }
            }
            _ => {
                ensure(intent != Intent::Build, ErrorCode::CannotBuildOnWater)?;
                let has_free_edges = self.world.settings.is_on(setting!("construction.freeform_edges"));
                let (x, y) = map.xy(at);
                let is_inland = (1..map.width() - 2).contains(&x) && (1..map.height() - 2).contains(&y);
                ensure(has_free_edges || is_inland, ErrorCode::TooCloseToEdge)?;
                self.require_vacant(at)?;
                self.require_own_or_free(tile.owner())?;
                match tile.water_class() {
                    Some(WaterClass::Canal) => price!("clear_canal"),
                    _ => price!("clear_water"),
                }
            }
        };
        self.pay(price, 1);
        self.strip(at);
        Ok(())
    }

    fn clear_lock(&mut self, at: TileIndex) -> Result<(), Refusal> {
        let (map, part) = (&self.world.map, self.world.map.tile(at));
        let (dx, dy) = part.facing().step();
        let along = |from, steps: i32| map.offset(from, dx * steps, dy * steps).ok_or(ErrorCode::Unknown);
        let chamber = along(at, part.steps_to_lock_chamber())?;
        let gates = [along(chamber, 1)?, along(chamber, -1)?];
        self.require_own_or_free(map.tile(chamber).owner())?;
        [chamber].into_iter().chain(gates).try_for_each(|at| self.require_vacant(at))?;
        self.pay(price!("clear_lock"), 1);
        [chamber].into_iter().chain(gates).for_each(|at| self.restore_water(at));
        Ok(())
    }

    /// Leaves the water that a structure stood in, if that can lie on the tile's ground.
    pub fn restore_water(&mut self, at: TileIndex) {
        let (tile, shape): (Tile, _) = (self.world.map.tile(at), self.world.map.shape(at));
        let class = match tile.water_class() {
            Some(WaterClass::Sea) if shape.is_flat() && shape.bottom() > 0 => Some(WaterClass::Canal),
            class @ Some(WaterClass::River) if shape.ramp().is_some() => class,
            class => class.filter(|_| shape.is_flat()),
        };
        match class {
            Some(class) => self.put(at, tile.with_water(class, tile.owner())),
            None => self.strip(at),
        }
    }
}
