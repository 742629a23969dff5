//! Sets an industry up on a site that has been found fit.

use super::callbacks::numbers::{COLOUR, Callback, FIRST_LEVEL, PRODUCTION_IN_TIME};
use super::callbacks::{self, About, aside};
use super::cargo_lists::{self, Side, Slots};
use super::production::{self, Reason};
use super::site::{Occasion, Site, Venture};
use super::{Industry, Input, NORMAL_LEVEL, Output, PRODUCTION_LEVELS, animation};
use crate::economy::{CARGO_SLOTS, Event, IndustryType, Monthly, towns};
use crate::{Area, Date, IndustryId, TileIndex, TownId, WaterKind, World, setting};

/// A new map's industries are given this many beats as last month's production.
const BEATS_SHOWN: u32 = 8;

impl Venture<'_> {
    /// The industry before it has tiles or cargoes, which is also what a site's callbacks see.
    pub(super) fn plan(self, world: &World, north: TileIndex, town: TownId) -> Industry {
        Industry {
            kind: self.kind.id,
            area: Area { north, width: 0, height: 0 },
            town,
            station: None,
            inputs: Vec::new(),
            outputs: Vec::new(),
            level: NORMAL_LEVEL,
            control: Default::default(),
            exclusive_supplier: None,
            exclusive_consumer: None,
            founder: self.founder,
            built: world.clock.calendar.date(),
            last_production_year: world.clock.economy.ymd().year,
            notes: Default::default(),
            storage: Default::default(),
            beat: world.economy.industries.counted,
            layout: 0,
            random: self.seed as u16,
            colour: 0,
            origin: if self.occasion == Occasion::NewMap { 2 } else { 1 },
            was_supplied: false,
            animated: Vec::new(),
            needs: Default::default(),
        }
    }
}

fn inputs(slots: Slots) -> Vec<Input> {
    let input =
        |(slot, cargo)| Option::map(cargo, |cargo| Input { cargo, slot, waiting: 0, last_accepted: Date(0) });
    (0..).zip(slots).filter_map(input).collect()
}

fn outputs(slots: Slots, rates: [u8; CARGO_SLOTS]) -> Vec<Output> {
    let output = |(slot, (cargo, rate))| {
        Option::map(cargo, |cargo| Output {
            cargo,
            slot,
            rate,
            waiting: 0,
            supply: Monthly::default(),
            total: 0,
        })
    };
    (0..).zip(slots.into_iter().zip(rates)).filter_map(output).collect()
}

pub(super) fn open(world: &mut World, venture: Venture, site: Site) -> Option<IndustryId> {
    let (id, kind) = (world.economy.industries().next_id()?, venture.kind);
    let mut rates = kind.rates;
    if !world.goes_by_levels(kind) {
        // In the smooth economy an industry starts with between half and one and a half of the usual rate.
        for rate in rates.iter_mut().filter(|rate| **rate > 0) {
            *rate = (u32::from(*rate) * (128 + world.random.below(256)) / 256).min(255) as u8;
        }
    }
    let (plan, bits) = (venture.plan(world, site.north, site.town), world.random.next_u32());
    let industry = Industry {
        area: Area::single(site.north),
        inputs: inputs(kind.inputs),
        outputs: outputs(kind.outputs, rates),
        beat: plan.beat.wrapping_add(bits as u16 & 0xFFF),
        layout: (site.layout as u8).wrapping_add(1),
        colour: (bits >> 28) as u8,
        ..plan
    };
    world.economy.industries.enlist(&world.map, &world.data, id, industry);

    let bits = aside(world, id.0.into());
    if let Some(level) = decide(world, id, FIRST_LEVEL, bits, |level| PRODUCTION_LEVELS.contains(&level)) {
        world.economy.industries.pool.get_mut(id)?.set_level(kind, level);
        rates = std::array::from_fn(|slot| kind.rate_at(slot as u8, level));
    }
    if venture.occasion == Occasion::NewMap {
        invent_last_month(world, id, kind);
    }
    if let Some(colour) = decide(world, id, COLOUR, 0, |colour| colour < 16) {
        world.economy.industries.pool.get_mut(id)?.colour = colour;
    }
    choose_cargoes(world, id, rates);
    lay_tiles(world, id, venture, site);
    if venture.occasion != Occasion::NewMap {
        world.announce(Event::IndustryOpened(id));
    }
    Some(id)
}

/// A callback that sets a figure of an industry that has no tiles yet.
fn decide(
    world: &mut World,
    id: IndustryId,
    callback: Callback,
    var18: u32,
    is_valid: fn(u8) -> bool,
) -> Option<u8> {
    let about = About { at: None, ..About::industry(world, id).filter(|about| about.uses(callback))? };
    let result = callbacks::consult(about, callback, var18);
    let figure = result.and_then(|result| u8::try_from(result).ok()).filter(|&figure| is_valid(figure));
    result.filter(|_| figure.is_none()).inspect(|&result| about.unknown_result(callback, result));
    callbacks::commit(world);
    figure
}

fn invent_last_month(world: &mut World, id: IndustryId, kind: &IndustryType) -> Option<()> {
    if kind.uses(PRODUCTION_IN_TIME) {
        production::run_callback(world, id, Reason::Time);
    }
    for place in 0..world.economy.industries().get(id)?.outputs.len() {
        let rate = world.economy.industries().get(id)?.outputs[place].rate;
        let at_rate = world.scaled(u32::from(rate) * BEATS_SHOWN, setting!("economy.industry_cargo_scale"));
        let output = &mut world.economy.industries.pool.get_mut(id)?.outputs[place];
        output.supply.last_month.produced =
            at_rate + u32::from(std::mem::take(&mut output.waiting)) * BEATS_SHOWN;
    }
    Some(())
}

/// A slot keeps its rate and its figures, whichever cargo a callback puts in it.
fn choose_cargoes(world: &mut World, id: IndustryId, rates: [u8; CARGO_SLOTS]) -> Option<()> {
    if let Some(slots) = cargo_lists::of_industry(world, id, Side::Input) {
        world.economy.industries.pool.get_mut(id)?.inputs = inputs(slots);
    }
    let slots = cargo_lists::of_industry(world, id, Side::Output)?;
    let (industry, mut chosen) = (world.economy.industries.pool.get_mut(id)?, outputs(slots, rates));
    for output in &mut chosen {
        output.supply = industry.output_in(output.slot).map(|before| before.supply).unwrap_or_default();
    }
    industry.outputs = chosen;
    Some(())
}

fn lay_tiles(world: &mut World, id: IndustryId, venture: Venture, site: Site) -> Option<()> {
    let (mut area, mut clears_company_road) = (Area::single(site.north), false);
    for (part, (dx, dy)) in
        venture.kind.layouts[site.layout].iter().filter_map(|it| Some((it.tile?, it.offset)))
    {
        let at = world.map.offset(site.north, dx, dy)?;
        clears_company_road |= world.map.tile(at).owner().company().is_some();
        towns::demolish_house(world, at);
        let ground = world.map.tile(at);
        // Only open water stays under it.
        let ground = if ground.water_kind() == Some(WaterKind::Open) {
            ground
        } else {
            ground.cleared(crate::Ground::Grass, 0)
        };
        let tile = ground.with_industry(id, part).with_chance(aside(world, at.0.into()) as u8, 0);
        world
            .map
            .set_tile(at, if venture.occasion == Occasion::NewMap { tile.nearly_finished() } else { tile });
        world.watch(at);
        if world.base_data().industry_tile(part).is_some_and(|part| part.is_animated()) {
            animation::set_running(world, at, true);
        }
        (area.width, area.height) = (area.width.max(dx as u32 + 1), area.height.max(dy as u32 + 1));
    }
    if clears_company_road {
        world.exert(world.map.size() as usize);
        world.transport.recount_infrastructure(&world.map);
    }
    world.economy.industries.pool.get_mut(id)?.area = area;
    Some(())
}
