//! The frames and the random bits of industries' tiles, where anything depends on them.

use coupler_newgrf::callbacks::{Call, RANDOM_TRIGGER};

use super::callbacks::numbers::{FRAME_LENGTH, NEXT_FRAME, START_OR_STOP};
use super::callbacks::{self, About, aside};
use crate::economy::IndustryTile;
use crate::{IndustryId, TileIndex, World};

/// A frame lasts at most two to the power of this many ticks.
const SLOWEST: u8 = 16;
const LOOPS: u8 = 1;
const NOT_ANIMATED: u8 = 0xFF;
/// In a tile's flags: the callback for the next frame gets random bits.
const RANDOM_FRAMES: u8 = 1;

/// What can start or stop a tile's animation. The values are the bits of its property 11.
#[derive(Clone, Copy)]
pub(super) enum Cue {
    Construction,
    Visit,
    Beat,
    Arrival,
    Departure,
}

/// What can have a tile's random bits drawn again.
#[derive(Clone, Copy)]
pub(super) enum Trigger {
    Visit = 1,
    Beat = 2,
    Arrival = 4,
}

impl IndustryTile {
    pub(super) fn is_animated(&self) -> bool {
        self.animation.status != NOT_ANIMATED
    }

    /// It is looked at once in two to the power of this many ticks.
    pub(super) fn pace(&self) -> u8 {
        match self.is_animated() {
            true if self.uses(FRAME_LENGTH) => 0,
            true => self.animation.speed.min(SLOWEST),
            false => SLOWEST,
        }
    }
}

/// Random bits for one callback of one tile on this tick.
fn bits_for(world: &World, at: TileIndex, callback: u16, occasion: u8) -> u32 {
    aside(world, u64::from(at.0) << 32 | u64::from(callback) << 8 | u64::from(occasion))
}

fn ask_tile(world: &mut World, at: TileIndex, call: Call) -> Option<u16> {
    let result = callbacks::ask(About::tile(world, at)?, call);
    callbacks::commit(world);
    result
}

/// Runs before the tick is counted.
#[inline]
pub(crate) fn animate(world: &mut World) {
    if !world.economy.industries.moving.is_empty() {
        animate_what_is_due(world);
    }
}

fn animate_what_is_due(world: &mut World) {
    let slowest = world.clock.ticks.trailing_zeros().min(SLOWEST.into()) as u8;
    let due = world.economy.industries.moving.range(..(slowest + 1, IndustryId(0)));
    for id in due.map(|&(_, id)| id).collect::<Vec<_>>() {
        let mut place = 0;
        while let Some(&at) = world.economy.industries().get(id).and_then(|it| it.animated.get(place)) {
            if advance(world, at) == Some(false) {
                set_running(world, at, false);
            } else {
                place += 1;
            }
        }
    }
}

/// Moves a tile on if its frame is over. Says whether its animation goes on.
fn advance(world: &mut World, at: TileIndex) -> Option<bool> {
    let part = About::tile(world, at)?.part.filter(|part| part.is_animated())?;
    let (animation, is_random) = (part.animation, part.flags & RANDOM_FRAMES != 0);
    let (asks_length, asks_frame) = (part.uses(FRAME_LENGTH), part.uses(NEXT_FRAME));
    let length =
        asks_length.then(|| ask_tile(world, at, Call { callback: FRAME_LENGTH.number, ..Call::default() }));
    let speed = length.flatten().map_or(animation.speed, |result| (result as u8).min(SLOWEST));
    if world.clock.ticks.trailing_zeros() < speed.into() {
        return Some(true);
    }
    let var10 = if is_random { bits_for(world, at, NEXT_FRAME.number, 0) } else { 0 };
    let chosen =
        asks_frame.then(|| ask_tile(world, at, Call { callback: NEXT_FRAME.number, var10, var18: 0 }));
    let tile = world.map.tile(at);
    let next = match chosen.flatten().map(|result| result as u8) {
        Some(0xFF) => None,
        Some(frame @ ..=0xFD) => Some(frame),
        _ if tile.frame() < animation.frames => Some(tile.frame() + 1),
        _ => (tile.frame() == animation.frames && animation.status == LOOPS).then_some(0),
    };
    next.inspect(|&frame| world.map.set_tile(at, tile.with_frame(frame)));
    Some(next.is_some())
}

/// Tiles move in the order in which they were started.
pub(super) fn set_running(world: &mut World, at: TileIndex, runs: bool) -> Option<()> {
    let industry = world.economy.industries.pool.get_mut(world.map.tile(at).industry()?)?;
    if !runs {
        industry.animated.retain(|&other| other != at);
    } else if industry.needs.animation && !industry.animated.contains(&at) {
        industry.animated.push(at);
    }
    Some(())
}

/// Lets a tile react to a cue that it listens for. The upper half of its random bits is `shared`.
fn start_or_stop(world: &mut World, at: TileIndex, cue: u8, shared: u32) -> Option<()> {
    About::tile(world, at)?.part.filter(|part| part.animation.triggers >> cue & 1 != 0)?;
    let var10 = shared & 0xFFFF_0000 | bits_for(world, at, START_OR_STOP, cue) & 0xFFFF;
    match ask_tile(world, at, Call { callback: START_OR_STOP, var10, var18: cue.into() })? as u8 {
        0xFD => None,
        0xFE => set_running(world, at, true),
        0xFF => set_running(world, at, false),
        frame => {
            world.map.set_tile(at, world.map.tile(at).with_frame(frame));
            set_running(world, at, true)
        }
    }
}

pub(super) fn cue_tile(world: &mut World, at: TileIndex, cue: Cue) {
    start_or_stop(world, at, cue as u8, bits_for(world, at, START_OR_STOP, cue as u8));
}

/// `cue` is the number of a bit of property 11.
pub(super) fn cue_industry(world: &mut World, id: IndustryId, cue: u8) {
    if world.economy.industries().get(id).is_some_and(|industry| industry.needs.animation) {
        let shared = aside(world, u64::from(id.0) << 16 | u64::from(cue));
        for at in world.industry_tiles(id).collect::<Vec<_>>() {
            start_or_stop(world, at, cue, shared);
        }
    }
}

/// Offers a trigger to a tile. Returns the bits of its industry that are to be drawn again.
fn offer(world: &mut World, at: TileIndex, trigger: Trigger) -> Option<u32> {
    About::tile(world, at)?.source()?.root?;
    let tile = world.map.tile(at);
    let waiting = tile.waiting_triggers() | trigger as u8;
    world.map.set_tile(at, tile.with_chance(tile.random_bits(), waiting));
    let reseed = callbacks::evaluate(About::tile(world, at)?, RANDOM_TRIGGER, |run| {
        run.evaluator.trigger(run.groups, run.root, waiting, &mut run.view)
    });
    callbacks::commit(world);
    let reseed = reseed??;
    let (drawn, mask) = (bits_for(world, at, RANDOM_TRIGGER, trigger as u8) as u8, reseed.own as u8);
    world.map.set_tile(at, tile.with_chance(tile.random_bits() & !mask | drawn & mask, reseed.remaining));
    Some(reseed.related)
}

/// Offers a trigger to some tiles of an industry.
pub(super) fn trigger(
    world: &mut World,
    id: IndustryId,
    tiles: &[TileIndex],
    trigger: Trigger,
) -> Option<()> {
    let mask = tiles.iter().filter_map(|&at| offer(world, at, trigger)).fold(0, |all, bits| all | bits);
    let drawn = bits_for(world, *tiles.first().filter(|_| mask != 0)?, RANDOM_TRIGGER, 0x80 | trigger as u8);
    // The game clears the bits that it was to keep, and never one that it was to draw again.
    let industry = world.economy.industries.pool.get_mut(id)?;
    industry.random = (industry.random | drawn as u16) & mask as u16;
    Some(())
}

/// What a beat or an arrival of cargo means to all the tiles of an industry.
#[inline]
pub(super) fn stir(world: &mut World, id: IndustryId, event: Trigger, cue: Cue) {
    if world.economy.industries().get(id).is_some_and(|industry| industry.needs.triggers) {
        trigger(world, id, &world.industry_tiles(id).collect::<Vec<_>>(), event);
    }
    cue_industry(world, id, cue as u8);
}
