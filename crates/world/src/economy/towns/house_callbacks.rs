//! What a NewGRF decides about its houses, and what it can read to do so.

use std::collections::BTreeMap;

use coupler_newgrf::callbacks::{Call, Registers, Scope};
use serde::{Deserialize, Serialize};

use super::houses::zone;
use crate::economy::places::outwards;
use crate::economy::{Acceptance, HouseType, find_cargo, stations};
use crate::newgrfs::{Answer, Reading, Subject};
use crate::{CargoId, Climate, Tile, TileIndex, TownId, World};

/// A callback's number, and its bit in a house's mask.
#[derive(Clone, Copy)]
pub(super) struct Callback(u16, u8);

pub(super) const MAY_BUILD: Callback = Callback(0x17, 0);
const AMOUNTS_ACCEPTED: Callback = Callback(0x1F, 5);
pub(super) const FALLS_DOWN: Callback = Callback(0x21, 7);
const CARGOES_ACCEPTED: Callback = Callback(0x2A, 8);
const PRODUCTION: Callback = Callback(0x2E, 9);
const IS_PROTECTED: Callback = Callback(0x143, 10);
const FORBIDS_SLOPE: Callback = Callback(0x14F, 12);

const END_OF_PRODUCTION: u16 = 0x20FF;

/// How many tiles there are of each house type. It is kept only where a NewGRF could ask.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Census(BTreeMap<u16, u32>);

impl Census {
    pub fn change(&mut self, house: u16, by: i32) {
        match self.0.get(&house).unwrap_or(&0).saturating_add_signed(by) {
            0 => self.0.remove(&house),
            count => self.0.insert(house, count),
        };
    }

    /// The tiles of a type, and above them those of its class, each up to 255.
    fn counts(&self, world: &World, house: &HouseType) -> u32 {
        let is_alike = |id: u16| world.data.house(id).is_some_and(|other| is_of_class(other, house));
        let classed = self.0.iter().filter(|&(&id, _)| house.class.is_some() && is_alike(id));
        let of_class: u32 = classed.map(|(_, count)| count).sum();
        self.0.get(&house.id).map_or(0, |&count| count.min(255)) | of_class.min(255) << 16
    }
}

fn grf(house: &HouseType) -> Option<usize> {
    house.source.map(|source| source.grf)
}

fn is_of_class(house: &HouseType, other: &HouseType) -> bool {
    (grf(house), house.class) == (grf(other), other.class)
}

/// A house on the map, or one that a town thinks of building.
#[derive(Clone, Copy)]
pub(crate) struct House<'w> {
    pub(super) world: &'w World,
    pub kind: &'w HouseType,
    pub(super) at: TileIndex,
    pub(super) town: TownId,
    pub(super) random_bits: u8,
}

impl World {
    pub(crate) fn house(&self, at: TileIndex) -> Option<House<'_>> {
        let tile = self.map.tile(at);
        let kind = self.data.house(tile.house_type()?)?;
        Some(House { world: self, kind, at, town: tile.town()?, random_bits: tile.house_random_bits() })
    }
}

impl House<'_> {
    fn is_asked(&self, Callback(_, bit): Callback) -> bool {
        self.kind.callbacks >> bit & 1 != 0
    }

    fn ask(&self, callback: Callback, var10: u32, var18: u32) -> Answer<Option<u16>> {
        match self.kind.source.filter(|_| self.is_asked(callback)) {
            Some(source) => self.world.ask(source, Call { callback: callback.0, var10, var18 }, self),
            None => Ok(None),
        }
    }

    /// Asks for a yes or a no, which NewGRFs before version 8 give in the low byte.
    pub(super) fn decides(&self, callback: Callback) -> Answer<Option<bool>> {
        let is_old = grf(self.kind).is_some_and(|grf| self.world.data.grf_version(grf) < 8);
        Ok(self.ask(callback, 0, 0)?.map(|answer| answer & if is_old { 0xFF } else { 0x7FFF } != 0))
    }

    fn cargo(&self, index: u16) -> Option<CargoId> {
        self.world.data.translate_cargo(grf(self.kind)?, index as u8)
    }

    /// How much of a cargo it accepts, in eighths.
    pub fn accepts(&self, cargo: CargoId) -> Answer<u32> {
        if !self.is_asked(CARGOES_ACCEPTED) && !self.is_asked(AMOUNTS_ACCEPTED) {
            return Ok(self.kind.accepts.eighths(cargo));
        }
        let Acceptance(mut slots) = self.kind.accepts.clone();
        slots.resize(slots.len().max(3), (None, 0));
        if let Some(answer) = self.ask(CARGOES_ACCEPTED, 0, 0)? {
            (0..3).for_each(|slot| slots[slot].0 = self.cargo(answer >> (5 * slot) & 0x1F));
        }
        if let Some(answer) = self.ask(AMOUNTS_ACCEPTED, 0, 0)? {
            slots.truncate(3);
            (0..3).for_each(|slot| slots[slot].1 = (answer >> (4 * slot) & 0xF) as i16);
            if answer & 0x1000 != 0 && self.world.settings.climate() != Climate::Temperate {
                slots[2].0 = find_cargo(self.world.data.cargoes(), "FOOD");
            }
        }
        Ok(Acceptance(slots).eighths(cargo))
    }

    /// What its NewGRF has it make on one visit, or `None` if it makes passengers and mail as usual.
    pub fn output(&self, random: u32) -> Answer<Option<Vec<(CargoId, u32)>>> {
        if !self.is_asked(PRODUCTION) {
            return Ok(None);
        }
        let mut made = Vec::new();
        for round in 0..256 {
            let Some(answer) = self.ask(PRODUCTION, round, random)?.filter(|&it| it != END_OF_PRODUCTION)
            else {
                break;
            };
            made.extend(self.cargo(answer >> 8).map(|cargo| (cargo, u32::from(answer & 0xFF))));
        }
        Ok(Some(made))
    }

    /// Whether towns, AIs and the deity must leave it standing.
    pub fn is_protected(&self) -> Answer<bool> {
        if self.is_asked(IS_PROTECTED) {
            return Ok(self.decides(IS_PROTECTED)? == Some(true));
        }
        Ok(self.kind.extra_flags & HouseType::PROTECTED != 0)
    }

    /// Whether it can stay on a foundation when the land beneath it moves.
    pub fn allows_reshaping(&self) -> Answer<bool> {
        Ok(self.decides(FORBIDS_SLOPE)? != Some(true))
    }

    fn census(&self, house: Option<&HouseType>) -> u32 {
        let towns = &self.world.economy.towns;
        house.zip(towns.pool.get(self.town)).map_or(0, |(house, town)| {
            town.census.counts(self.world, house) | towns.census.counts(self.world, house) << 8
        })
    }

    fn north(&self) -> Option<TileIndex> {
        let (dx, dy) = self.kind.part.unwrap_or_default();
        self.world.map.offset(self.at, -dx, -dy)
    }

    /// How far it is to another building of the same type, class or NewGRF, or 0 if none is near.
    fn distance_to_kin(&self, parameter: u32) -> u32 {
        let is_kin = |other: &House| match parameter >> 6 & 3 {
            0 => other.kind.id == self.kind.id,
            1 => is_of_class(other.kind, self.kind),
            2 => grf(other.kind) == grf(self.kind),
            _ => false,
        };
        let mut near =
            outwards(&self.world.map, self.at, parameter as i32 & 0x3F).filter_map(|at| self.world.house(at));
        let found = near.find(|other| is_kin(other) && other.north() != self.north());
        found.map_or(0, |other| self.world.map.distance_manhattan(self.at, other.at))
    }

    /// A neighbour's class and type, each with whether it is of this NewGRF or another.
    fn describe(&self, other: &HouseType) -> u32 {
        let whose = if grf(other) == grf(self.kind) { 0x100 } else { 0x200 };
        let class = other.class.map_or(0, |class| whose | u32::from(class));
        class << 16 | other.source.map_or(other.id.into(), |source| whose | u32::from(source.local_id))
    }

    fn own_variable(&self, number: u8, parameter: u32, registers: &Registers) -> Option<Reading> {
        let (world, own) = (self.world, grf(self.kind)?);
        let of_house =
            |at, read: fn(Tile) -> u8| world.house(at).map_or(0, |_| read(world.map.tile(at)).into());
        let (nearby, (x, y)) = (world.nearby_tile(self.at, parameter as u8), world.map.xy(self.at));
        Some(Reading::Value(match number {
            0x40 => of_house(self.at, Tile::house_stage) | super::founding::tile_hash((x, y)) << 2,
            0x41 => of_house(self.at, Tile::house_age),
            0x42 => zone(world, world.economy.towns().get(self.town)?, self.at) as u32,
            0x43 => world.terrain_type(self.at),
            0x44 => self.census(Some(self.kind)),
            0x45 => 0,
            0x46 => of_house(self.at, Tile::house_frame),
            0x47 => y << 16 | x,
            0x60 => self
                .census(world.data.houses().find(|it| u32::from(it.id) == parameter && it.source.is_none())),
            0x61 => {
                let is_named = |it: &&HouseType| {
                    it.source.is_some_and(|it| (it.grf, it.local_id.into()) == (own, parameter))
                };
                self.census(world.data.houses().find(is_named))
            }
            0x62 => world.tile_information(nearby, own),
            0x63 => of_house(nearby, Tile::house_frame),
            0x64 => {
                // Coupler keeps no history of what stations have accepted.
                let [dx, dy, ..] = registers.get(0x100).to_le_bytes().map(|offset| i32::from(offset as i8));
                let is_served = |at| stations::covering(world, at).next().is_some();
                let is_unknown = self.cargo(parameter as u16).is_some()
                    && world.map.offset(self.at, dx, dy).is_some_and(is_served);
                return Some(if is_unknown { Reading::Unmodelled } else { Reading::Value(0) });
            }
            0x65 => self.distance_to_kin(parameter),
            0x66 => world.house(nearby).map_or(u32::MAX, |other| self.describe(other.kind)),
            0x67 => world
                .house(nearby)
                .map_or(u32::MAX, |other| grf(other.kind).map_or(0, |grf| world.data.grfid(grf))),
            _ => return None,
        }))
    }
}

impl Subject for House<'_> {
    fn variable(&self, scope: Scope, number: u8, parameter: u32, registers: &Registers) -> Reading {
        let reading = match scope {
            Scope::Own => self.own_variable(number, parameter, registers),
            Scope::Related => self.world.town_variable(self.town, number).map(Reading::Value),
        };
        reading.unwrap_or(Reading::Unavailable)
    }

    fn random_bits(&self, scope: Scope) -> Option<u32> {
        Some(if scope == Scope::Own { self.random_bits.into() } else { 0 })
    }

    fn has_storage(&self, scope: Scope) -> bool {
        scope == Scope::Related
    }

    fn stored(&self, _: Scope, index: u32, registers: &Registers) -> Option<u32> {
        let owner = Some(registers.get(0x100)).filter(|&grfid| grfid != u32::MAX);
        let owner = owner.or_else(|| Some(self.world.data.grfid(grf(self.kind)?)))?;
        Some(self.world.town_storage(self.town, owner)?.get(index).cast_unsigned())
    }
}
