//! What industries make from tick to tick.
//!
//! An industry adds to its waiting output every 256 ticks, or when cargo arrives. That is counted as production
//! only when one of its finished tiles is visited and finds enough of it.

use coupler_newgrf::callbacks::{Call, Cargo, Outcome, PRODUCTION, Production, Registers, Term};

use super::animation::{self, Cue, Trigger};
use super::callbacks::numbers::{PRODUCTION_IN_TIME, SPECIAL_EFFECT};
use super::callbacks::{self, About, aside};
use super::{BEAT, Industry, Output};
use crate::economy::places::outwards;
use crate::economy::{CARGO_SLOTS, Trait, clearing, schedule, stations};
use crate::{CargoId, IndustryId, Tile, TileIndex, World, setting};

/// What a lumber mill gets from one tile of trees, and how far it looks for them.
const WOOD_PER_TILE: u32 = 45;
const FELLING_RADIUS: i32 = 20;
/// The original tile of which two in a column make a dock.
const DOCK: u16 = 24;
/// The production callback is told its round in 16 bits.
const MOST_ROUNDS: u32 = 0x10000;

/// Why the production callback runs.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    Arrival,
    Time,
}

pub(in crate::economy) fn tick(world: &mut World) {
    let now = world.clock.ticks as u16;
    world.economy.industries.counted = now;
    let scale = world.settings.get(setting!("economy.industry_cargo_scale")).max(1);
    // Other amounts are scaled, but a production callback is called more or less often.
    if scale != 100 && world.base_data().newgrfs().is_some() {
        let interval = (i64::from(BEAT) * 100 / scale).max(1) as u16;
        let due = world.economy.industries.due_at(interval);
        return due.into_iter().for_each(|id| _ = produce(world, id, interval));
    }
    world.economy.industries.agenda.set_aside();
    let mut round = schedule::Round::START;
    while let Some(id) = world.economy.industries.beats.next(now as u8, &mut round) {
        produce(world, id, BEAT);
    }
}

fn produce(world: &mut World, id: IndustryId, interval: u16) -> Option<()> {
    let About { kind, industry, .. } = About::industry(world, id)?;
    let (counter, outputs) = (industry?.counter(world), industry?.outputs.len());
    let (has_callback, plants, fells) =
        (kind.uses(PRODUCTION_IN_TIME), kind.has(Trait::PlantsFields), kind.has(Trait::FellsTrees));
    if has_callback && counter.is_multiple_of(interval) {
        run_callback(world, id, Reason::Time);
        for output in &mut world.economy.industries.at_work(id)?.outputs {
            output.waiting = output.waiting.saturating_add(output.rate.into());
        }
    }
    counter.is_multiple_of(BEAT).then_some(())?;
    for place in (0..outputs).filter(|_| !has_callback) {
        let rate = world.economy.industries().get(id)?.outputs[place].rate;
        add_output(world, id, place, rate.into());
    }
    if plants {
        // No field is planted, but the callback may store something.
        allows_effect(world, id, 0);
    }
    if fells && allows_effect(world, id, 1).unwrap_or(counter.is_multiple_of(2 * BEAT)) {
        fell_trees(world, id);
    }
    animation::stir(world, id, Trigger::Beat, Cue::Beat);
    Some(())
}

fn allows_effect(world: &mut World, id: IndustryId, effect: u32) -> Option<bool> {
    let bits = aside(world, u64::from(id.0) << 32 | u64::from(effect));
    let result = callbacks::perform(world, id, SPECIAL_EFFECT, bits, effect)?;
    Some(About::industry(world, id)?.is_yes(SPECIAL_EFFECT, result))
}

fn add_output(world: &mut World, id: IndustryId, place: usize, amount: u32) -> Option<()> {
    let amount = world.scaled(amount, setting!("economy.industry_cargo_scale"));
    let output = world.economy.industries.at_work(id)?.outputs.get_mut(place)?;
    output.waiting = output.waiting.saturating_add(amount as u16);
    Some(())
}

/// What one round of the production callback asks for, in the order of the industry's inputs and outputs.
struct Round {
    taken: [i32; CARGO_SLOTS],
    added: [i32; CARGO_SLOTS],
    again: i32,
    /// An entry of the cargo table that it names and the game lacks.
    absent: Option<u8>,
}

impl Round {
    fn read(production: &Production, industry: &Industry, registers: &Registers) -> Self {
        let mut absent = None;
        let inputs = industry.inputs.iter().map(|it| (it.slot, it.cargo));
        let outputs = industry.outputs.iter().map(|it| (it.slot, it.cargo));
        let taken = amounts(&production.inputs, inputs, registers, &mut absent);
        let added = amounts(&production.outputs, outputs, registers, &mut absent);
        Self { taken, added, again: production.again.get(registers), absent }
    }

    /// Taking less than nothing raises a stock, but an output never falls.
    fn apply(&self, industry: &mut Industry, factor: i32) {
        let change = |stock: &mut u16, by: i32| {
            *stock = i32::from(*stock).wrapping_add(by.wrapping_mul(factor)).clamp(0, 0xFFFF) as u16;
        };
        industry
            .inputs
            .iter_mut()
            .zip(self.taken)
            .for_each(|(it, by)| change(&mut it.waiting, by.wrapping_neg()));
        industry.outputs.iter_mut().zip(self.added).for_each(|(it, by)| change(&mut it.waiting, by.max(0)));
    }
}

/// What some terms come to for each of an industry's inputs or outputs, which are given by slot and cargo.
#[inline]
fn amounts(
    terms: &[Term],
    own: impl Iterator<Item = (u8, CargoId)> + Clone,
    registers: &Registers,
    absent: &mut Option<u8>,
) -> [i32; CARGO_SLOTS] {
    let mut amounts = [0; CARGO_SLOTS];
    for term in terms {
        let place = match term.cargo {
            Cargo::Slot(wanted) => own.clone().position(|(slot, _)| slot == wanted),
            Cargo::Game { slot: wanted, .. } => own.clone().position(|(_, cargo)| cargo.0 == wanted),
            Cargo::Absent { index } => absent.replace(index).and(None),
        };
        if let Some(amount) = place.and_then(|place| amounts.get_mut(place)) {
            *amount = term.amount.get(registers);
        }
    }
    amounts
}

/// Runs the production callback, in as many rounds as it asks for.
pub(super) fn run_callback(world: &mut World, id: IndustryId, reason: Reason) -> Option<()> {
    let About { kind, industry, .. } = About::industry(world, id)?;
    let factor = if kind.has(Trait::ScalesWithLevel) { industry?.level.into() } else { 1 };
    let var10 = if kind.has(Trait::RandomProduction) { world.random.next_u32() } else { 0 };
    let mut again = 0;
    for number in 0..MOST_ROUNDS {
        let call = Call { callback: PRODUCTION, var10, var18: again << 24 | number << 8 | reason as u32 };
        let about = About::industry(world, id)?;
        let round = callbacks::evaluate(about, PRODUCTION, |run| {
            let outcome = match number {
                0 => run.evaluator.run(run.groups, run.root, call, &mut run.view)?,
                _ => run.evaluator.again(run.groups, run.root, call, &mut run.view)?,
            };
            let (Outcome::Production(production), Some(industry)) = (outcome, about.industry) else {
                return Ok(None);
            };
            Ok(Some(Round::read(production, industry, run.evaluator.registers())))
        });
        let round = round.flatten().filter(|round| is_valid(about, round));
        callbacks::commit(world);
        let round = round?;
        round.apply(world.economy.industries.at_work(id)?, factor);
        again = Some(round.again.cast_unsigned()).filter(|&again| again != 0)? & 0xFF;
    }
    About::industry(world, id)?.give_up(PRODUCTION, &format!("it asked for more than {MOST_ROUNDS} rounds"));
    None
}

/// The game drops a result that names a cargo that it lacks. The design ignores only that cargo.
fn is_valid(about: About, round: &Round) -> bool {
    let Some((index, source)) = round.absent.zip(about.source()) else { return true };
    let data = about.world.base_data();
    if !data.follows_design(source.grf) {
        let cargo = data.cargo_entry_name(source.grf, index);
        about.complain(
            PRODUCTION,
            &format!("names {cargo}, which this game lacks, so its whole result is dropped"),
        );
    }
    data.follows_design(source.grf)
}

/// A finished lumber mill clears the nearest tile of grown trees.
fn fell_trees(world: &mut World, id: IndustryId) -> Option<()> {
    let (industry, map) = (world.economy.industries().get(id)?, &world.map);
    industry
        .output_in(0)
        .filter(|_| world.industry_tiles(id).all(|at| map.tile(at).is_finished_industry()))?;
    let at = outwards(map, industry.area.north, FELLING_RADIUS).find(|&at| map.tile(at).has_grown_trees())?;
    clearing::strip(world, at);
    add_output(world, id, 0, WOOD_PER_TILE)
}

#[inline]
pub(in crate::economy) fn visit_tile(world: &mut World, at: TileIndex, tile: Tile) -> Option<()> {
    let id = tile.industry()?;
    let is_idle = tile.is_finished_industry() && world.economy.industries.resting.has(id);
    let tile = if is_idle { tile } else { work_on_tile(world, id, at, tile)? };
    let young = world.base_data().industry_tile(tile.industry_tile()?)?.regrows?;
    world
        .map
        .set_tile(at, tile.with_industry(id, young).with_chance(tile.random_bits(), tile.waiting_triggers()));
    Some(())
}

/// Gives the tile if it was finished.
fn work_on_tile(world: &mut World, id: IndustryId, at: TileIndex, mut tile: Tile) -> Option<Tile> {
    let needs = world.economy.industries().get(id)?.needs;
    if needs.triggers {
        animation::trigger(world, id, &[at], Trigger::Visit);
        tile = world.map.tile(at);
    }
    if !tile.is_finished_industry() {
        let advanced = tile.with_industry_advanced();
        world.map.set_tile(at, advanced);
        if needs.animation && advanced.industry_stage() != tile.industry_stage() {
            animation::cue_tile(world, at, Cue::Construction);
        }
        advanced.is_finished_industry().then(|| open_dock(world, id, at));
        return None;
    }
    let has_more = release_output(world, id)?;
    world.economy.industries.resting.set(id, !has_more && !needs.triggers && !needs.animation);
    if needs.animation {
        animation::cue_tile(world, at, Cue::Visit);
    }
    Some(tile)
}

/// Says whether there is enough left for the next visit.
fn release_output(world: &mut World, id: IndustryId) -> Option<bool> {
    let industry = world.economy.industries.pool.get_mut(id)?;
    let batch = world.data.industry_type(industry.kind)?.batch;
    let is_ready = |output: &Output| output.waiting.min(255) > batch;
    for output in industry.outputs.iter_mut().filter(|output| is_ready(output)) {
        let released = output.waiting.min(255);
        let amount = world.market.damped(released.into());
        output.waiting -= released;
        output.supply.this_month.offer(amount);
        output.total = output.total.saturating_add(amount.into());
    }
    Some(industry.outputs.iter().any(is_ready))
}

/// Once finished, the northern of two dock tiles becomes the industry's station.
fn open_dock(world: &mut World, id: IndustryId, at: TileIndex) -> Option<()> {
    let is_dock = |at: TileIndex| {
        let tile = world.map.tile(at);
        let is_original = world.base_data().industry_tile(DOCK).is_some_and(|part| part.source.is_none());
        tile.industry() == Some(id) && tile.industry_tile() == Some(DOCK) && is_original
    };
    let is_first = world.economy.industries().get(id)?.station.is_none();
    if is_first && is_dock(at) && is_dock(world.map.offset(at, 0, 1)?) {
        animation::set_running(world, at, false);
        world.economy.industries.pool.get_mut(id)?.station = stations::add_offshore(world, at);
    }
    Some(())
}
