//! What industries and their tiles accept, and what becomes of it.

use super::animation::{self, Cue, Trigger};
use super::callbacks::numbers::{
    ACCEPTED_AMOUNTS, ACCEPTED_CARGOES, ACCEPTS_NOW, AUTOSLOPE, PRODUCTION_ON_ARRIVAL,
};
use super::callbacks::{self, About};
use super::production::{Reason, run_callback};
use crate::economy::{CARGO_SLOTS, FULL_ACCEPTANCE};
use crate::{CargoId, CompanyId, IndustryId, TileIndex, World};

/// In a tile's flags: it accepts whatever its industry does.
const ACCEPTS_ALL: u8 = 2;

impl World {
    /// Whether an industry's callback refuses one of its inputs for now.
    pub fn industry_refuses(&self, id: IndustryId, cargo: CargoId) -> bool {
        let refuses = |about: About| {
            let index = self.base_data().cargo_index(about.source()?.grf, cargo);
            Some(!about.is_yes(ACCEPTS_NOW, callbacks::consult(about, ACCEPTS_NOW, index.into())?))
        };
        About::industry(self, id).and_then(refuses).unwrap_or(false)
    }

    /// How much of a cargo a tile of an industry accepts, in eighths.
    pub(crate) fn industry_tile_acceptance(&self, at: TileIndex, cargo: CargoId) -> Option<u32> {
        let about = About::tile(self, at)?;
        let part = about.part?;
        let mut slots = [(None, 0); CARGO_SLOTS];
        slots.iter_mut().zip(&part.accepts.0).for_each(|(slot, given)| *slot = *given);
        // A gap among the inputs adds to the first free slot without taking it, which shows in the game too.
        for slot in (0..CARGO_SLOTS as u8).filter(|_| part.flags & ACCEPTS_ALL != 0) {
            let input = about.industry?.input_in(slot).map(|input| input.cargo);
            let place = |wanted| slots.iter().position(|slot| slot.0 == wanted);
            if let Some(place) = place(input).or_else(|| place(None)) {
                slots[place] = (input, slots[place].1 + FULL_ACCEPTANCE as i16);
            }
        }
        // Either callback speaks of three slots, and empties the others.
        if let Some((result, source)) = callbacks::consult(about, ACCEPTED_CARGOES, 0).zip(about.source()) {
            let named = |place: usize| {
                self.base_data().translate_cargo(source.grf, (result >> (5 * place) & 31) as u8)
            };
            (0..)
                .zip(&mut slots)
                .for_each(|(place, slot)| slot.0 = (place < 3).then(|| named(place)).flatten());
        }
        if let Some(result) = callbacks::consult(about, ACCEPTED_AMOUNTS, 0) {
            let amount = |place: usize| if place < 3 { (result >> (4 * place) & 15) as i16 } else { 0 };
            (0..).zip(&mut slots).for_each(|(place, slot)| slot.1 = amount(place));
        }
        Some(slots.iter().filter(|slot| slot.0 == Some(cargo)).map(|slot| slot.1.max(0) as u32).sum())
    }

    /// Whether a station that covered an industry would accept a cargo.
    pub(in crate::economy) fn industry_tiles_accept(&self, id: IndustryId, cargo: CargoId) -> bool {
        let eighths = self.industry_tiles(id).filter_map(|at| self.industry_tile_acceptance(at, cargo));
        eighths.sum::<u32>() >= FULL_ACCEPTANCE
    }

    /// Whether an industry's tile refuses to have foundations put under it when its ground moves.
    pub(crate) fn forbids_autoslope(&self, at: TileIndex) -> bool {
        let forbids = |about: About| Some(about.is_yes(AUTOSLOPE, callbacks::consult(about, AUTOSLOPE, 0)?));
        About::tile(self, at).and_then(forbids).unwrap_or(false)
    }
}

/// Adds as much of a delivery to an industry's stock as it takes. [`digest`] must follow within the tick.
pub(in crate::economy) fn receive(
    world: &mut World,
    id: IndustryId,
    company: CompanyId,
    cargo: CargoId,
    amount: u32,
) -> Option<u32> {
    let industry = world.economy.industries().get(id).filter(|it| it.input(cargo).is_some())?;
    let is_shut_out = industry.exclusive_supplier.is_some_and(|only| only != company);
    if industry.needs.has_fickle_tiles && !world.industry_tiles_accept(id, cargo) {
        return None;
    }
    if world.industry_type(id)?.uses(ACCEPTS_NOW) {
        let refuses = world.industry_refuses(id, cargo);
        callbacks::commit(world);
        (!refuses).then_some(())?;
    }
    let industries = &mut world.economy.industries;
    let inputs = &mut industries.pool.get_mut(id).filter(|_| !is_shut_out)?.inputs;
    let input = inputs.iter_mut().find(|input| input.cargo == cargo)?;
    let taken = amount.min((u16::MAX - input.waiting).into());
    (input.waiting, input.last_accepted) = (input.waiting + taken as u16, world.clock.economy.date());
    if !industries.supplied.contains(&id) {
        industries.supplied.push(id);
    }
    Some(taken)
}

/// Has the industries that received cargo work on it.
pub(in crate::economy) fn digest(world: &mut World) {
    for id in std::mem::take(&mut world.economy.industries.supplied) {
        work_on_stock(world, id);
        animation::stir(world, id, Trigger::Arrival, Cue::Arrival);
    }
}

fn work_on_stock(world: &mut World, id: IndustryId) -> Option<()> {
    let industry = world.economy.industries.at_work(id)?;
    let kind = world.data.industry_type(industry.kind)?;
    industry.was_supplied = true;
    if kind.keeps_stock() {
        return kind.uses(PRODUCTION_ON_ARRIVAL).then(|| run_callback(world, id, Reason::Arrival))?;
    }
    for input in &mut industry.inputs {
        let (stock, shares) =
            (std::mem::take(&mut input.waiting), kind.multipliers.get(usize::from(input.slot))?);
        for output in &mut industry.outputs {
            let made = u32::from(stock) * u32::from(*shares.get(usize::from(output.slot))?) / 256;
            output.waiting = output.waiting.saturating_add(made.try_into().unwrap_or(u16::MAX));
        }
    }
    Some(())
}

/// Runs when a flow has taken some of an industry's output.
pub(in crate::economy) fn note_departure(world: &mut World, id: IndustryId) {
    animation::cue_industry(world, id, Cue::Departure as u8);
}
