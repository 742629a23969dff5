//! Engines: the models of vehicles, and when they are on sale.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use crate::load::custom_name;
use crate::{
    Calendar, CargoId, Climate, CompanyId, Date, EngineId, Mode, Money, Pool, Price, World, data, price,
    setting,
};

const FILE: &str = include_str!("../../data/engines.tsv");

/// A year after its design, an engine goes on sale to everyone.
const DAYS_OF_PREVIEW: i32 = 365;
const EVERY_COMPANY: u16 = u16::MAX;
const RAIL: u8 = 0;
const ELECTRIC_RAIL: u8 = 1;

static MODELS: LazyLock<BTreeMap<(Climate, EngineId), EngineModel>> =
    LazyLock::new(|| data::rows(FILE).map(|cells| EngineModel::parse(&cells)).collect());

/// What an engine is and what it runs on. The numbers are rail types and the API's plane types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    Locomotive(u8),
    Wagon(u8),
    Road,
    Ship,
    Aircraft(u8),
}

/// Plain and electrified rail take each other's trains.
pub fn runs_on(train: u8, track: u8) -> bool {
    train == track || train.max(track) <= ELECTRIC_RAIL
}

/// An electric train gets no power on plain rail.
pub fn is_powered_on(train: u8, track: u8) -> bool {
    train == track || (train, track) == (RAIL, ELECTRIC_RAIL)
}

#[derive(Debug)]
pub struct EngineModel {
    pub name: &'static str,
    pub build: Build,
    /// The earliest that it is designed. Each game adds a random delay.
    designed: Date,
    /// `None` for wagons, which never age.
    pub years_of_life: Option<i32>,
    /// In 256ths of the base price for its build.
    price: Money,
    /// A base price and the 256ths of it that a year costs.
    pub(super) running_cost: Option<(Price, Money)>,
    /// About kilometres an hour.
    pub speed: u32,
    pub horsepower: Option<u32>,
    pub tonnes: Option<u32>,
    pub kilonewtons: Option<u32>,
    pub cargo: Option<CargoId>,
    pub capacity: Option<u32>,
    /// The cargoes that it can carry, its usual one included.
    pub refits: Vec<CargoId>,
    /// Whether it is a pair of engines, whose figures these are together.
    pub(super) is_two_headed: bool,
    /// What an aircraft holds of mail beside its passengers.
    pub(super) mail: u32,
}

impl EngineModel {
    fn parse(cells: &[&'static str]) -> ((Climate, EngineId), Self) {
        let climate = match cells[0] {
            "temperate" => Climate::Temperate,
            "arctic" => Climate::Arctic,
            "tropic" => Climate::Tropic,
            _ => Climate::Toyland,
        };
        let rail_type =
            ["rail", "electric", "monorail", "maglev"].iter().position(|it| cells[3].starts_with(it));
        let build = match (rail_type, cells[3]) {
            (Some(rail_type), build) if build.ends_with("-wagon") => Build::Wagon(rail_type as u8),
            (Some(rail_type), _) => Build::Locomotive(rail_type as u8),
            (None, "road") => Build::Road,
            (None, "ship") => Build::Ship,
            (None, "helicopter") => Build::Aircraft(0),
            (None, "small-plane") => Build::Aircraft(1),
            (None, _) => Build::Aircraft(3),
        };
        let model = Self {
            name: cells[2],
            build,
            designed: Date(Calendar::Gregorian.new_year(1920).0 + data::number::<i32>(cells[4])),
            years_of_life: data::optional(cells[5]),
            price: data::number(cells[6]),
            running_cost: (cells[7] != "-").then(|| (Price::named(cells[7]), data::number(cells[8]))),
            speed: data::number(cells[9]),
            horsepower: data::optional(cells[10]),
            tonnes: data::optional(cells[11]),
            kilonewtons: data::optional(cells[12]),
            cargo: data::optional(cells[13]).map(CargoId),
            capacity: data::optional(cells[14]),
            refits: cells[15].split(',').filter_map(data::optional).map(CargoId).collect(),
            is_two_headed: cells[16] == "2",
            mail: data::optional(cells[17]).unwrap_or(0),
        };
        ((climate, EngineId(data::number(cells[1]))), model)
    }
}

/// An engine's career in one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Engine {
    pub mode: Mode,
    pub custom_name: Option<String>,
    pub designed: Date,
    /// In 65536ths.
    pub reliability: u16,
    is_released: bool,
    months_on_sale: i32,
    /// A bit for each company that may buy it.
    buyers: u16,
    /// Its reliability at release, at its best and at its end.
    curve: [u16; 3],
    /// The months for which its reliability rises, holds and falls.
    phases: [u16; 3],
}

impl Engine {
    /// Whether a company may buy it. For `None`, whether it is released and anyone may.
    pub fn is_offered_to(&self, company: Option<CompanyId>) -> bool {
        match company {
            Some(company) => self.buyers >> (company.0 & 15) & 1 != 0,
            None => self.is_released && self.buyers != 0,
        }
    }

    pub(super) fn offer(&mut self, company: CompanyId, is_offered: bool) {
        self.buyers = self.buyers & !(1 << company.0) | u16::from(is_offered) << company.0;
    }

    fn age_a_month(&mut self, lasts_forever: bool) {
        self.months_on_sale = self.months_on_sale.saturating_add(1);
        let ([start, best, end], [rise, hold, fall]) =
            (self.curve.map(i64::from), self.phases.map(i64::from));
        let age = i64::from(self.months_on_sale.max(0));
        let declined = age - rise - hold;
        self.reliability = match () {
            _ if age < rise => start + (best - start) * age / rise,
            _ if declined < 0 || lasts_forever => best,
            _ if declined < fall => best + (end - best) * declined / fall,
            _ => {
                self.buyers = 0;
                end
            }
        } as u16;
    }
}

pub(super) fn load(save: &Savegame) -> Result<Pool<EngineId, Engine>> {
    let modes = Pool::<EngineId, _>::load(save, "EIDS", |record| Ok(Mode::from_number(record.int("type")?)))?;
    Pool::load(save, "ENGN", |record| {
        let Some(&mode) = modes.get(EngineId(record.index() as u16)) else { return Ok(None) };
        let three = |[a, b, c]: [&str; 3]| Ok([record.int(a)?, record.int(b)?, record.int(c)?]);
        Ok(Some(Engine {
            mode,
            custom_name: custom_name(record, "name")?,
            designed: Date(record.int("intro_date")?),
            reliability: record.int("reliability")?,
            is_released: record.int::<u8>("flags")? & 1 != 0,
            months_on_sale: record.int("age")?,
            buyers: record.int("company_avail")?,
            curve: three(["reliability_start", "reliability_max", "reliability_final"])?,
            phases: three(["duration_phase_1", "duration_phase_2", "duration_phase_3"])?,
        }))
    })
}

fn is_open_to_ais(settings: &crate::Settings, mode: Mode) -> bool {
    let (limit, ban) = match mode {
        Mode::Rail => (setting!("vehicle.max_trains"), setting!("ai.ai_disable_veh_train")),
        Mode::Road => (setting!("vehicle.max_roadveh"), setting!("ai.ai_disable_veh_roadveh")),
        Mode::Water => (setting!("vehicle.max_ships"), setting!("ai.ai_disable_veh_ship")),
        Mode::Air => (setting!("vehicle.max_aircraft"), setting!("ai.ai_disable_veh_aircraft")),
    };
    settings.get(limit) > 0 && !settings.is_on(ban)
}

/// A calendar month passes: engines are released, grow more or less reliable, and are withdrawn.
pub(crate) fn age_engines(world: &mut World) {
    let (climate, today) = (world.settings.climate(), world.clock.calendar.date());
    // Time stops for engines when the last one is at its best, so that something stays on sale.
    let models = MODELS.range((climate, EngineId(0))..=(climate, EngineId(u16::MAX))).map(|(_, model)| model);
    let primes = models.filter_map(|model| Some(Date(model.designed.0 + model.years_of_life? * 183)));
    let last_year = primes.max().map_or(0, |date| Calendar::Gregorian.split(date).year).max(2050);
    if world.clock.calendar.ymd().year >= last_year {
        return;
    }
    let never_expire = world.settings.is_on(setting!("vehicle.never_expire_vehicles"));
    for (id, engine) in world.transport.engines.iter_mut() {
        let Some(model) = MODELS.get(&(climate, id)) else { continue };
        if engine.is_released {
            engine.age_a_month(never_expire || model.years_of_life.is_none());
        } else if today.0 >= engine.designed.0.saturating_add(DAYS_OF_PREVIEW) {
            (engine.is_released, engine.buyers) = (true, EVERY_COMPANY);
            if !matches!(model.build, Build::Wagon(_)) && is_open_to_ais(&world.settings, engine.mode) {
                world.events.push(crate::Event::EngineAvailable(id));
            }
        }
    }
}

impl World {
    /// `None` for an engine that this climate does not have.
    pub fn engine_model(&self, engine: EngineId) -> Option<&'static EngineModel> {
        MODELS.get(&(self.settings.climate(), engine))
    }

    pub fn engine_price(&self, model: &EngineModel) -> Money {
        let base = match model.build {
            Build::Locomotive(_) => price!("build_vehicle_train"),
            Build::Wagon(_) => price!("build_vehicle_wagon"),
            Build::Road => price!("build_vehicle_road"),
            Build::Ship => price!("build_vehicle_ship"),
            Build::Aircraft(_) => price!("build_vehicle_aircraft"),
        };
        (self.price(base) * model.price) >> 8
    }

    pub fn engine_running_cost(&self, model: &EngineModel) -> Money {
        model.running_cost.map_or(0, |(base, factor)| (self.price(base) * factor) >> 8)
    }

    /// The rail type that a locomotive or a wagon is made for.
    pub fn engine_rail_type(&self, model: &EngineModel) -> Option<u8> {
        match model.build {
            Build::Locomotive(ELECTRIC_RAIL) if self.settings.is_on(setting!("vehicle.disable_elrails")) => {
                Some(RAIL)
            }
            Build::Locomotive(rail_type) | Build::Wagon(rail_type) => Some(rail_type),
            _ => None,
        }
    }

    /// The models that a company can buy or that were once released, which is what opens a network to it.
    fn known_models(&self, company: CompanyId) -> impl Iterator<Item = &'static EngineModel> {
        let today = self.clock.calendar.date();
        let engines = self.transport.engines.iter().filter(move |(_, engine)| {
            engine.is_offered_to(Some(company))
                || today.0 >= engine.designed.0.saturating_add(DAYS_OF_PREVIEW)
        });
        engines.filter_map(|(id, _)| self.engine_model(id))
    }

    pub fn can_build_rail(&self, company: CompanyId, rail_type: u8) -> bool {
        let locomotives =
            self.known_models(company).filter(|model| matches!(model.build, Build::Locomotive(_)));
        let mut rail_types = locomotives.filter_map(|model| self.engine_rail_type(model));
        rail_types.any(|known| known == rail_type || (known, rail_type) == (ELECTRIC_RAIL, RAIL))
    }

    /// Whether a company can buy an engine now, or for `None`, whether any could.
    pub fn is_buildable(&self, id: EngineId, company: Option<CompanyId>) -> bool {
        let (Some(engine), Some(model)) = (self.transport.engines.get(id), self.engine_model(id)) else {
            return false;
        };
        let has_rails = |company| match model.build {
            Build::Wagon(rail_type) => self.can_build_rail(company, rail_type),
            _ => true,
        };
        engine.is_offered_to(company) && company.is_none_or(has_rails)
    }
}
