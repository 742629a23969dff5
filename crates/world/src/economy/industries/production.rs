//! What industries make from tick to tick.
//!
//! An industry adds to its waiting output every 256 ticks. That is counted as production only when one of its
//! finished tiles is visited and finds enough of it.

use crate::economy::places::outwards;
use crate::economy::{Trait, clearing, stations};
use crate::{IndustryId, TileIndex, World, setting};

/// What a lumber mill gets from one tile of trees, and how far it looks for them.
const WOOD_PER_TILE: u32 = 45;
const FELLING_RADIUS: i32 = 20;

pub(in crate::economy) fn tick(world: &mut World) {
    let mut previous = None;
    while let Some(id) = world.economy.industries.beats.next(world.clock.ticks as u8, previous) {
        previous = Some(id);
        produce(world, id);
    }
}

fn produce(world: &mut World, id: IndustryId) -> Option<()> {
    for slot in 0..world.economy.industries().get(id)?.outputs.len() {
        let rate = world.economy.industries().get(id)?.outputs[slot].rate;
        add_output(world, id, slot, rate.into());
    }
    if world.industry_type(id)?.has(Trait::FellsTrees) {
        fell_trees(world, id);
    }
    Some(())
}

fn add_output(world: &mut World, id: IndustryId, slot: usize, amount: u32) -> Option<()> {
    let amount = world.scaled(amount, setting!("economy.industry_cargo_scale"));
    let output = world.economy.industries.pool.get_mut(id)?.outputs.get_mut(slot)?;
    output.waiting = output.waiting.saturating_add(amount as u16);
    Some(())
}

/// On every second beat a finished lumber mill clears the nearest tile of grown trees.
fn fell_trees(world: &mut World, id: IndustryId) -> Option<()> {
    let (industry, map) = (world.economy.industries().get(id)?, &world.map);
    let mut tiles = map.tiles_in(industry.area).map(|at| map.tile(at));
    let is_due = industry.beat.wrapping_sub(world.clock.ticks as u16).is_multiple_of(512);
    if !is_due || tiles.any(|tile| tile.industry() == Some(id) && !tile.is_finished_industry()) {
        return None;
    }
    let at = outwards(map, industry.area.north, FELLING_RADIUS).find(|&at| map.tile(at).has_grown_trees())?;
    clearing::strip(world, at);
    add_output(world, id, 0, WOOD_PER_TILE)
}

pub(in crate::economy) fn visit_tile(world: &mut World, at: TileIndex) {
    let tile = world.map.tile(at);
    let (Some(id), Some(part)) = (tile.industry(), tile.industry_tile()) else { return };
    if tile.is_finished_industry() {
        release_output(world, id);
        if let Some(young) = world.base_data().industry_tile(part).and_then(|part| part.regrows) {
            world.map.set_tile(at, tile.with_industry(id, young));
        }
    } else {
        world.map.set_tile(at, tile.with_industry_advanced());
        if world.map.tile(at).is_finished_industry() {
            open_dock(world, id, at);
        }
    }
}

fn release_output(world: &mut World, id: IndustryId) -> Option<()> {
    let batch = world.industry_type(id)?.batch;
    for slot in 0..world.economy.industries().get(id)?.outputs.len() {
        let released = world.economy.industries().get(id)?.outputs[slot].waiting.min(255);
        if released > batch {
            let amount = world.damped(released.into());
            let output = &mut world.economy.industries.pool.get_mut(id)?.outputs[slot];
            output.waiting -= released;
            output.supply.this_month.offer(amount);
        }
    }
    Some(())
}

/// Once finished, the northern tile of an industry at sea becomes its station.
fn open_dock(world: &mut World, id: IndustryId, at: TileIndex) -> Option<()> {
    if world.industry_type(id)?.has(Trait::Offshore) && world.economy.industries().get(id)?.area.north == at {
        world.economy.industries.pool.get_mut(id)?.station = stations::add_offshore(world, at);
    }
    Some(())
}
