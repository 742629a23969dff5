//! The careers of engines: when they are on sale, and how reliable they are.

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use super::model::FOREVER;
use super::{Build, EngineModel};
use crate::load::custom_name;
use crate::{Calendar, CompanyId, Date, EngineId, Mode, Pool, Random, World, Ymd, setting};

/// A year after its design, an engine goes on sale to everyone.
const DAYS_OF_PREVIEW: i32 = 365;
const EVERY_COMPANY: u16 = u16::MAX;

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

    /// Whether a company can buy it or once could, which is what opens a network to the company.
    pub(super) fn is_known_to(&self, company: CompanyId, today: Date) -> bool {
        self.is_offered_to(Some(company)) || today.0 >= self.designed.0.saturating_add(DAYS_OF_PREVIEW)
    }

    pub(crate) fn is_released(&self) -> bool {
        self.is_released
    }

    pub(super) fn offer(&mut self, company: CompanyId, is_offered: bool) {
        self.buyers = self.buyers & !(1 << company.0) | u16::from(is_offered) << company.0;
    }

    /// Sets its reliability for an age in months, and withdraws it if its time is over.
    fn reach(&mut self, age: i32, model: &EngineModel, never_expires: bool) {
        let ([start, best, end], [rise, hold, fall]) =
            (self.curve.map(i64::from), self.phases.map(i64::from));
        let lasts_forever = never_expires || model.years_on_sale == FOREVER;
        let age = i64::from(age.max(0));
        let declined = age - rise - hold;
        self.reliability = match () {
            _ if age < rise => start + (best - start) * age / rise,
            _ if declined < 0 || lasts_forever => best,
            _ if declined < fall => best + (end - best) * declined / fall,
            _ => end,
        } as u16;
        let is_retired = model.retires_early != 0 && declined + 12 * i64::from(model.retires_early) >= 0;
        if !lasts_forever && (is_retired || declined >= fall) {
            self.buyers = 0;
        }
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

/// Time stops for engines when the last one is at its best, so that something stays on sale.
fn last_year(world: &World) -> i32 {
    let models = world.data.engines.iter().filter(|it| it.exists && !matches!(it.build, Build::Wagon(_)));
    let primes = models.map(|model| model.designed.0.saturating_add(i32::from(model.years_of_life) * 183));
    primes.max().map_or(0, |day| Calendar::Gregorian.split(Date(day)).year).max(2050)
}

/// The engine whose age and chances a variant shares, which is itself unless a NewGRF says otherwise.
fn forebear(models: &[EngineModel], id: EngineId) -> EngineId {
    let parent = |id: &EngineId| {
        let model = models.get(usize::from(id.0))?;
        model.parent.filter(|_| model.extra_flags & EngineModel::SHARES_RELIABILITY != 0)
    };
    // The bound ends a circle of variants.
    std::iter::successors(Some(id), parent).take(64).last().unwrap_or(id)
}

/// Brings the reliability of some released engines up to their ages.
fn review(world: &mut World, ids: &[EngineId]) {
    let (models, engines) = (&world.data.engines, &mut world.transport.engines);
    let never_expire = world.settings.is_on(setting!("vehicle.never_expire_vehicles"));
    for &id in ids {
        let age = engines.get(forebear(models, id)).map(|it| it.months_on_sale);
        if let (Some(engine), Some(model), Some(age)) =
            (engines.get_mut(id), models.get(usize::from(id.0)), age)
        {
            engine.reach(age, model, never_expire);
        }
    }
}

/// A calendar month passes: engines are released, grow more or less reliable, and are withdrawn.
pub(crate) fn age_engines(world: &mut World) {
    if world.clock.calendar.ymd().year >= last_year(world) {
        return;
    }
    let (today, mut aged) = (world.clock.calendar.date(), Vec::new());
    for (id, engine) in world.transport.engines.iter_mut() {
        let Some(model) = world.data.engines.get(usize::from(id.0)).filter(|it| it.exists) else { continue };
        if engine.is_released {
            engine.months_on_sale = engine.months_on_sale.saturating_add(1);
            aged.push(id);
        } else if today.0 >= engine.designed.0.saturating_add(DAYS_OF_PREVIEW) {
            (engine.is_released, engine.buyers) = (true, EVERY_COMPANY);
            if !matches!(model.build, Build::Wagon(_)) && is_open_to_ais(&world.settings, engine.mode) {
                world.events.push(crate::Event::EngineAvailable(id));
            }
        }
    }
    review(world, &aged);
}

/// A newer version of a NewGRF may have more engines than the savegame. As in the game, they start from zeros,
/// and so go on sale with the next month.
pub(crate) fn add_missing_engines(world: &mut World) {
    for (model, id) in world.data.engines.iter().zip((0..).map(EngineId)) {
        if !world.transport.engines.contains(id) {
            let engine = Engine {
                mode: model.mode(),
                custom_name: None,
                designed: Date(0),
                reliability: 0,
                is_released: false,
                months_on_sale: 0,
                buyers: 0,
                curve: [0; 3],
                phases: [0; 3],
            };
            world.transport.engines.insert(id, engine);
        }
    }
}

/// Gives engines the careers that they would have had since the game began.
///
/// The ranges are the game's. The draws are Coupler's, and depend only on the map's seed and the model.
pub(crate) fn start_engines(world: &mut World, ids: &[EngineId]) {
    let (data, today) = (world.data(), world.clock.calendar.date());
    let months = |Ymd { year, month, .. }| year * 12 + i32::from(month);
    let now = months(world.clock.calendar.ymd()).min(last_year(world).saturating_mul(12).saturating_add(1));
    let settled =
        Calendar::Gregorian.new_year(world.settings.get(setting!("game_creation.starting_year")) as i32 + 2);
    let seed = (world.settings.get(setting!("game_creation.generation_seed")) as u64) << 32;
    for &id in ids {
        let Some(model) = data.engines.get(usize::from(id.0)) else { continue };
        // Models of one date come out together.
        let delay = Random::new(seed ^ model.designed.0 as u64).below(512) as i32;
        let designed =
            Date(model.designed.0.saturating_add(if model.designed <= settled { 0 } else { delay }));
        let mut random = Random::new(seed ^ u64::from(forebear(&data.engines, id).0));
        let mut draw = |least: i32, spread| (least + random.below(spread) as i32).max(0) as u16;
        let curve = [48, 75, 25].map(|percent| draw(0xFFFF * percent / 100, 1 << 14));
        let is_out = designed <= today;
        let age = || {
            let released = Calendar::Gregorian.split(Date(designed.0.max(0)));
            now - months(released) - i32::from(released.day > 1)
        };
        let engine = Engine {
            mode: model.mode(),
            custom_name: None,
            designed,
            reliability: curve[0],
            is_released: is_out || !model.exists,
            months_on_sale: if is_out { age() } else { 0 },
            buyers: if is_out && model.exists { EVERY_COMPANY } else { 0 },
            curve,
            phases: [draw(7, 32), draw(i32::from(model.years_on_sale) * 12 - 96, 16), draw(120, 128)],
        };
        world.transport.engines.insert(id, engine);
    }
    review(world, ids);
}

impl World {
    /// Whether a company can buy an engine now, or for `None`, whether any could.
    pub fn is_buildable(&self, id: EngineId, company: Option<CompanyId>) -> bool {
        let (Some(engine), Some(model)) = (self.transport.engines.get(id), self.engine_model(id)) else {
            return false;
        };
        let has_way = |company| {
            let way = self.engine_way(model).and_then(|way| self.way_type(model.mode(), way));
            way.is_none_or(|way| self.has_any_way(company, model.mode(), way.compatible))
        };
        engine.is_offered_to(company) && company.is_none_or(has_way)
    }
}
