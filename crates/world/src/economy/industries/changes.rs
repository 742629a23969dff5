//! Changes of production, and closures.
//!
//! In the smooth economy every industry is reviewed each month and its rates drift. In the original one a few
//! are picked each day, and their level doubles or halves. A NewGRF's callback can take over either review.

use coupler_newgrf::callbacks::Call;

use super::callbacks::numbers::{Callback, MONTHLY_CHANGE, RANDOM_CHANGE};
use super::callbacks::{self, About};
use super::{CLOSING, ControlFlags, Industry, PRODUCTION_LEVELS, building, openings};
use crate::economy::{Event, IndustryKind, IndustryType, Trait};
use crate::{CargoId, Climate, IndustryId, Random, World, setting};

/// Values of the setting `economy.type`. The third, frozen, changes nothing.
const ORIGINAL: i64 = 0;
const SMOOTH: i64 = 1;

/// Shares of output transported, in 256ths, above which an industry tends to grow, and then to grow more.
const WELL_SERVED: u32 = 153;
const VERY_WELL_SERVED: u32 = 204;
const MOST_PASSENGERS: u32 = 16;
/// A processing industry may close after this many years without output.
const IDLE_YEARS: i32 = 5;
/// In a type's life.
const PROCESSES: u8 = 4;

/// In the result of either callback.
const NO_NEWS: u16 = 0x80;
const OWN_NEWS: u16 = 0x100;

/// What a review decides.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    None,
    Double(u8),
    Halve(u8),
    Up,
    Down,
    Level(u8),
    Close,
}

pub(in crate::economy) fn new_day(world: &mut World) {
    // A map of 256 x 256 has one change a month.
    let progress = world.economy.industries.change_progress + world.map.size() / 31;
    world.economy.industries.change_progress = progress & 0xFFFF;
    for _ in 0..progress >> 16 {
        let percent = (3 + openings::shortfall(world)).min(9);
        if world.random.chance(percent, 100) {
            openings::try_opening(world);
        } else if world.settings.get(setting!("economy.type")) == ORIGINAL
            || world.base_data().newgrfs().is_some()
        {
            let pick = world.random.below(world.economy.industries().len() as u32);
            let picked = world.economy.industries.directory.ids().get(pick as usize).copied();
            picked.and_then(|id| review(world, id, RANDOM_CHANGE));
        }
    }
}

pub(in crate::economy) fn new_month(world: &mut World) {
    openings::raise_demand(world);
    let year = world.clock.economy.ymd().year;
    let ids: Vec<_> = world.economy.industries().ids().collect();
    for id in ids {
        let Some(industry) = world.economy.industries.pool.get_mut(id) else { continue };
        for output in &mut industry.outputs {
            if output.supply.this_month.produced > 0 {
                industry.last_production_year = year;
            }
            output.supply.roll_over();
        }
        if industry.level == CLOSING {
            building::demolish(world, id);
        } else {
            review(world, id, MONTHLY_CHANGE);
        }
    }
}

impl World {
    /// Whether a type's production only ever falls.
    pub fn depletes(&self, kind: &IndustryType) -> bool {
        kind.has(Trait::Depletes) && self.settings.climate() == Climate::Temperate
    }
}

/// The random review or the monthly one, by the NewGRF's callback if it has it.
pub(super) fn review(world: &mut World, id: IndustryId, occasion: Callback) -> Option<()> {
    let data = world.data();
    let kind = data.industry_type(world.economy.industries().get(id)?.kind)?;
    let (change, news) = if kind.uses(occasion) {
        by_callback(world, id, kind, occasion)?
    } else {
        (by_rule(world, id, kind, occasion)?, 0)
    };
    let industry = world.economy.industries.pool.get_mut(id)?;
    let before = industry.level;
    let gives_up = carry_out(industry, kind, change)?;
    let has_moved = industry.level != before;
    // The last of a type stays, unless it is one that runs dry or is said to be dispensable.
    let may_close = |world: &World| {
        let has_sibling = world.economy.industries.directory.count(kind.id) > 1;
        has_sibling || world.depletes(kind) || kind.has(Trait::LastMayClose)
    };
    let closes = gives_up && !industry.control.has(ControlFlags::NO_CLOSURE) && may_close(world);
    if closes {
        world.economy.industries.pool.get_mut(id)?.level = CLOSING;
    }
    // The event comes with the news. So there is none without news, and there is one if news comes of a reprieve.
    if gives_up && news & NO_NEWS == 0 && (closes || has_moved || news & OWN_NEWS != 0) {
        world.announce(Event::IndustryClosed(id));
    }
    Some(())
}

/// The change that a callback asks for, and its result.
fn by_callback(
    world: &mut World,
    id: IndustryId,
    kind: &IndustryType,
    which: Callback,
) -> Option<(Change, u16)> {
    let call = Call { callback: which.number, var10: 0, var18: world.random.next_u32() };
    let about = About::industry(world, id)?;
    let answer = callbacks::evaluate(about, call.callback, |run| Ok((run.value(call)?, run.register(0x100))));
    callbacks::commit(world);
    let (result, register) = answer?;
    let change = match result? as u8 & 15 {
        0 => Change::None,
        1 => Change::Halve(1),
        2 => Change::Double(1),
        3 => Change::Close,
        4 => jump(world.depletes(kind), world.economy.industries.pool.get(id)?, &mut world.random),
        code @ 5..=8 => Change::Halve(code - 3),
        code @ 9..=12 => Change::Double(code - 7),
        13 => Change::Down,
        14 => Change::Up,
        _ => Change::Level((register >> 16) as u8),
    };
    Some((change, result?))
}

/// The game's own rules. `None` if it is not their turn.
fn by_rule(world: &mut World, id: IndustryId, kind: &IndustryType, occasion: Callback) -> Option<Change> {
    let (by_levels, depletes) = (world.goes_by_levels(kind), world.depletes(kind));
    let is_smooth = world.settings.get(setting!("economy.type")) == SMOOTH;
    (if occasion == MONTHLY_CHANGE { is_smooth && !by_levels } else { by_levels }).then_some(())?;
    let passengers = world.base_data().cargo_labelled("PASS").map(|it| it.id);
    let capped = passengers.filter(|_| !kind.has(Trait::UnlimitedPassengers));
    let (industry, random) = (world.economy.industries.pool.get_mut(id)?, &mut world.random);
    let change = match kind.kind() {
        IndustryKind::Raw if by_levels => jump(depletes, industry, random),
        IndustryKind::Raw => drift(depletes, industry, capped, random),
        _ => Change::None,
    };
    let is_idle = kind.life & PROCESSES != 0
        && world.clock.economy.ymd().year.saturating_sub(industry.last_production_year) >= IDLE_YEARS;
    Some(if is_idle && random.chance(1, if by_levels { 2 } else { 180 }) { Change::Close } else { change })
}

/// Changes the level. Says whether the industry gives up, or `None` if a script forbids the change.
fn carry_out(industry: &mut Industry, kind: &IndustryType, change: Change) -> Option<bool> {
    let (lowest, highest) = PRODUCTION_LEVELS.into_inner();
    let (level, floor) = (u32::from(industry.level), u32::from(lowest));
    let (wanted, gives_up, forbidding) = match change {
        Change::None | Change::Close => return Some(change == Change::Close),
        // No control flag stops this one.
        Change::Level(level) => (level.into(), false, 0),
        // It does not bring back an industry that is closing.
        Change::Double(_) if industry.level == CLOSING => return Some(false),
        Change::Double(times) => (level << times, false, ControlFlags::NO_INCREASE),
        Change::Up => (level + 1, false, ControlFlags::NO_INCREASE),
        Change::Halve(times) => {
            let was_lowest_before_the_last = level == floor || (times > 1 && level >> (times - 1) <= floor);
            (level >> times, was_lowest_before_the_last, ControlFlags::NO_DECREASE)
        }
        Change::Down => (level.saturating_sub(1), level == floor, ControlFlags::NO_DECREASE),
    };
    (forbidding == 0 || !industry.control.has(forbidding | ControlFlags::EXTERNAL_LEVEL)).then_some(())?;
    industry.set_level(kind, wanted.clamp(floor, highest.into()) as u8);
    Some(gives_up)
}

/// A month of the smooth economy. The industry gives up if no output holds up.
fn drift(depletes: bool, industry: &mut Industry, capped: Option<CargoId>, random: &mut Random) -> Change {
    let control = industry.control;
    let mut holds_up = control.has(ControlFlags::NO_DECREASE);
    for output in &mut industry.outputs {
        let (old, share) = (u32::from(output.rate), output.transported_share());
        let mut new = old;
        if random.chance(1, 22) {
            let against_trend = random.chance(1, if share > VERY_WELL_SERVED { 6 } else { 3 });
            let rises = !depletes && (share > WELL_SERVED) != against_trend;
            let step = (old * (10 + random.below(50)) / 256).max(1);
            new = if rises { old + step } else { old.saturating_sub(step) };
        }
        new = new.clamp(1, if Some(output.cargo) == capped { MOST_PASSENGERS } else { 255 });
        // As in the game, an output whose change is forbidden does not count as holding up.
        let forbidding = if new < old { ControlFlags::NO_DECREASE } else { ControlFlags::NO_INCREASE };
        if new == old || !control.has(forbidding) {
            output.rate = new as u8;
            holds_up |= new > 1;
        }
    }
    if holds_up { Change::None } else { Change::Close }
}

/// A turn of the original economy.
fn jump(depletes: bool, industry: &Industry, random: &mut Random) -> Change {
    if !depletes && !random.chance(1, 3) {
        return Change::None;
    }
    let is_well_served = industry.output_in(0).is_some_and(|output| output.transported_share() > WELL_SERVED);
    if !depletes && is_well_served != random.chance(1, 3) { Change::Double(1) } else { Change::Halve(1) }
}
