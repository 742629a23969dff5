//! Industries: their state, and what can be asked about them.

mod agenda;
mod animation;
mod building;
mod callbacks;
mod cargo_lists;
mod changes;
mod directory;
mod intake;
mod load;
mod needs;
mod opening_day;
mod openings;
mod populate;
mod production;
mod site;
mod storage;
mod stored;
mod texts;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub(crate) use animation::animate;
pub(super) use building::{build, check_building, check_prospecting, demolish, prospect};
pub(crate) use callbacks::scripts::{evaluate_whole, query_industry, trigger_industry, try_trigger};
pub use callbacks::{CallbackCost, Explanation, Reply, Subject, TraceRequest};
pub(super) use changes::{new_day, new_month};
pub(super) use intake::{digest, note_departure, receive};
pub(super) use load::{check_tile, load};
pub(crate) use populate::adopt;
pub(super) use production::{tick, visit_tile};
pub use storage::Storage;
pub(super) use stored::restore;
pub use texts::IndustryTexts;

use super::marks::Marks;
use super::schedule::Wheel;
use super::{BaseData, IndustryType, IndustryTypeId, Monthly, Notes, Supply};
use crate::{
    Area, CargoId, CompanyId, Date, IndustryId, Map, Owner, Pool, StationId, TileIndex, TownId, World,
    setting,
};
use callbacks::numbers::{FIRST_LEVEL, MONTHLY_CHANGE, RANDOM_CHANGE};
use needs::Needs;

pub const PRODUCTION_LEVELS: RangeInclusive<u8> = 4..=128;
const NORMAL_LEVEL: u8 = 16;
/// The level of an industry that goes at the start of next month.
const CLOSING: u8 = 0;
/// An industry produces once in this many ticks.
const BEAT: u16 = 256;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Industries {
    pub pool: Pool<IndustryId, Industry>,
    /// Each industry at the tick on which it produces.
    #[serde(skip)]
    beats: Wheel<IndustryId>,
    #[serde(skip)]
    agenda: agenda::Agenda,
    #[serde(skip)]
    directory: directory::Directory,
    /// Those whose finished tiles need do nothing when visited, until more output waits.
    #[serde(skip)]
    resting: Marks<IndustryId>,
    /// The industries whose tiles have to be animated, by their pace.
    #[serde(skip)]
    moving: BTreeSet<(u8, IndustryId)>,
    /// The tick count when the industries' counters last fell. That is late in a tick.
    #[serde(skip)]
    counted: u16,
    /// Those that have received cargo and not yet worked on it. It is empty between ticks.
    #[serde(skip)]
    supplied: Vec<IndustryId>,
    #[serde(skip)]
    bench: callbacks::Bench,
    /// Progress towards the next random change, in 65536ths.
    change_progress: u32,
    plan: openings::Plan,
    town_stores: storage::TownStores,
    /// What the industries that are gone had made.
    made_by_closed: BTreeMap<CargoId, u64>,
}

impl Industries {
    fn enlist(&mut self, map: &Map, data: &BaseData, id: IndustryId, mut industry: Industry) {
        let sibling = self.directory.of_type(industry.kind).find_map(|other| self.pool.get(other));
        let needs =
            || data.industry_type(industry.kind).map(|kind| Needs::of(data, kind)).unwrap_or_default();
        industry.needs = sibling.map_or_else(needs, |sibling| sibling.needs);
        self.moving.extend(industry.needs.animation.then_some((industry.needs.pace, id)));
        self.beats.insert(industry.beat as u8, id);
        self.agenda.add(id);
        self.resting.set(id, false);
        self.directory.add(map, id, &industry);
        self.pool.insert(id, industry);
    }

    /// The way to an industry for whatever may add to its waiting output.
    #[inline]
    fn at_work(&mut self, id: IndustryId) -> Option<&mut Industry> {
        self.resting.set(id, false);
        self.pool.get_mut(id)
    }

    fn delist(&mut self, map: &Map, id: IndustryId) -> Option<Industry> {
        let industry = self.pool.remove(id)?;
        self.moving.remove(&(industry.needs.pace, id));
        self.beats.remove(industry.beat as u8, id);
        self.directory.remove(map, id, &industry);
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
    /// Its place among 16, which may have gaps. Multipliers and older callbacks go by it.
    slot: u8,
    pub waiting: u16,
    pub last_accepted: Date,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Output {
    pub cargo: CargoId,
    slot: u8,
    /// Units made every 256 ticks.
    pub rate: u8,
    /// Made, but not yet counted or offered to stations.
    pub waiting: u16,
    pub supply: Monthly<Supply>,
    /// Everything counted since the world came from its savegame.
    pub total: u64,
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
    pub founder: Owner,
    pub built: Date,
    pub last_production_year: i32,
    pub notes: Notes,
    pub storage: Storage,
    /// The game's own counter of this industry is this less the tick count. It produces at multiples of 256.
    beat: u16,
    /// Counted from 1.
    layout: u8,
    random: u16,
    colour: u8,
    /// 1 if it was built during the game, 2 with the map, and 3 in the editor.
    origin: u8,
    was_supplied: bool,
    /// Its tiles whose animation runs, if anything depends on that.
    animated: Vec<TileIndex>,
    #[serde(skip)]
    needs: Needs,
}

impl Industry {
    pub fn input(&self, cargo: CargoId) -> Option<&Input> {
        self.inputs.iter().find(|input| input.cargo == cargo)
    }

    pub fn output(&self, cargo: CargoId) -> Option<&Output> {
        self.outputs.iter().find(|output| output.cargo == cargo)
    }

    fn input_in(&self, slot: u8) -> Option<&Input> {
        self.inputs.iter().find(|input| input.slot == slot)
    }

    fn output_in(&self, slot: u8) -> Option<&Output> {
        self.outputs.iter().find(|output| output.slot == slot)
    }

    pub(super) fn set_level(&mut self, kind: &IndustryType, level: u8) {
        self.level = level;
        for output in &mut self.outputs {
            output.rate = kind.rate_at(output.slot, level);
        }
    }
}

impl IndustryType {
    fn rate_at(&self, slot: u8, level: u8) -> u8 {
        let normal = self.rates.get(usize::from(slot)).copied().unwrap_or(0);
        (u32::from(normal) * u32::from(level)).div_ceil(NORMAL_LEVEL.into()).try_into().unwrap_or(u8::MAX)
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

    /// The tiles of an industry, row by row.
    pub fn industry_tiles(&self, id: IndustryId) -> impl Iterator<Item = TileIndex> {
        let area = self.economy.industries().get(id).map(|industry| industry.area);
        let tiles = area.into_iter().flat_map(|area| self.map.tiles_in(area));
        tiles.filter(move |&at| self.map.tile(at).industry() == Some(id))
    }

    /// What industries have made since the world came from its savegame, those that are gone included.
    pub fn production_by_cargo(&self) -> BTreeMap<CargoId, u64> {
        let mut totals = self.economy.industries.made_by_closed.clone();
        self.economy.industries().values().for_each(|industry| add_totals(&mut totals, industry));
        totals
    }

    /// Whether a type's production goes by levels. Otherwise each rate drifts on its own, or is frozen.
    fn goes_by_levels(&self, kind: &IndustryType) -> bool {
        !self.settings.is_on(setting!("economy.type"))
            || kind.keeps_stock()
            || [RANDOM_CHANGE, MONTHLY_CHANGE, FIRST_LEVEL].into_iter().any(|callback| kind.uses(callback))
    }
}

fn add_totals(totals: &mut BTreeMap<CargoId, u64>, industry: &Industry) {
    for output in &industry.outputs {
        let total = totals.entry(output.cargo).or_default();
        *total = total.saturating_add(output.total);
    }
}
