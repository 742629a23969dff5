//! Industries: their state, and what can be asked about them.

mod building;
mod changes;
mod load;
mod openings;
mod production;
mod site;
mod stored;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub(super) use building::{build, check_building, check_prospecting, demolish, prospect};
pub(super) use changes::{new_day, new_month};
pub(super) use load::{check_tile, load};
pub(super) use production::{tick, visit_tile};
pub(super) use stored::restore;

use super::places::Places;
use super::schedule::Wheel;
use super::{IndustryType, IndustryTypeId, Monthly, Notes, Supply};
use crate::{Area, CargoId, CompanyId, Date, IndustryId, Map, Pool, StationId, TownId, World};

pub const PRODUCTION_LEVELS: RangeInclusive<u8> = 4..=128;
const NORMAL_LEVEL: u8 = 16;
/// The level of an industry that goes at the start of next month.
const CLOSING: u8 = 0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Industries {
    pub pool: Pool<IndustryId, Industry>,
    /// Each industry at the tick on which it produces.
    #[serde(skip)]
    beats: Wheel<IndustryId>,
    #[serde(skip)]
    places: Places<IndustryId>,
    #[serde(skip)]
    by_type: BTreeSet<(IndustryTypeId, TownId, IndustryId)>,
    /// Progress towards the next random change, in 65536ths.
    change_progress: u32,
    plan: openings::Plan,
}

impl Industries {
    fn enlist(&mut self, map: &Map, id: IndustryId, industry: Industry) {
        self.beats.insert(industry.beat as u8, id);
        self.places.insert(map.xy(industry.area.north), id);
        self.by_type.insert((industry.kind, industry.town, id));
        self.pool.insert(id, industry);
    }

    fn delist(&mut self, map: &Map, id: IndustryId) -> Option<Industry> {
        let industry = self.pool.remove(id)?;
        self.beats.remove(industry.beat as u8, id);
        self.places.remove(map.xy(industry.area.north), id);
        self.by_type.remove(&(industry.kind, industry.town, id));
        Some(industry)
    }
}

/// What a script forbids an industry to do by itself, in the bits of the script API.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ControlFlags(pub(super) u8);

impl ControlFlags {
    pub const NO_DECREASE: u8 = 1;
    pub const NO_INCREASE: u8 = 2;
    pub const NO_CLOSURE: u8 = 4;
    pub const EXTERNAL_LEVEL: u8 = 8;

    /// Unknown bits are dropped.
    pub fn new(bits: u8) -> Self {
        Self(bits & 0x0F)
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub cargo: CargoId,
    pub waiting: u16,
    pub last_accepted: Date,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Output {
    pub cargo: CargoId,
    /// Units made every 256 ticks.
    pub rate: u8,
    /// Made, but not yet counted or offered to stations.
    pub waiting: u16,
    pub supply: Monthly<Supply>,
}

impl Output {
    /// The share of last month's output that was transported, in 256ths and at most 255.
    pub fn transported_share(&self) -> u32 {
        let Supply { produced, transported } = self.supply.last_month;
        (u64::from(transported) * 256).checked_div(produced.into()).map_or(0, |share| share.min(255) as u32)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Industry {
    pub kind: IndustryTypeId,
    pub area: Area,
    pub town: TownId,
    /// The dock and heliport of an industry at sea.
    pub station: Option<StationId>,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    /// Production in sixteenths of the type's, or 0 once the closure is announced.
    pub level: u8,
    pub control: ControlFlags,
    pub exclusive_supplier: Option<CompanyId>,
    pub exclusive_consumer: Option<CompanyId>,
    pub founder: Option<CompanyId>,
    pub built: Date,
    pub last_production_year: i32,
    pub notes: Notes,
    /// The game's own counter of this industry is this less the tick count. It produces at multiples of 256.
    beat: u16,
}

impl Industry {
    pub fn input(&self, cargo: CargoId) -> Option<&Input> {
        self.inputs.iter().find(|input| input.cargo == cargo)
    }

    pub fn output(&self, cargo: CargoId) -> Option<&Output> {
        self.outputs.iter().find(|output| output.cargo == cargo)
    }

    pub(super) fn set_level(&mut self, kind: &IndustryType, level: u8) {
        self.level = level;
        for (output, (_, normal)) in self.outputs.iter_mut().zip(kind.makes()) {
            let rate = (u32::from(normal) * u32::from(level)).div_ceil(NORMAL_LEVEL.into());
            output.rate = rate.try_into().unwrap_or(u8::MAX);
        }
    }
}

impl World {
    /// The type of an industry of this world.
    pub fn industry_type(&self, industry: IndustryId) -> Option<&IndustryType> {
        self.base_data().industry_type(self.economy.industries().get(industry)?.kind)
    }

    pub fn industry_name(&self, industry: IndustryId) -> Option<String> {
        let town = self.town_name(self.economy.industries().get(industry)?.town)?;
        Some(format!("{town} {}", self.industry_type(industry)?.name))
    }
}
