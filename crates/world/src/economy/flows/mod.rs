//! Cargo that travels without vehicles: the flows that users declare, and those that a savegame's
//! vehicles are estimated to carry.

mod command;
mod dispatch;
mod estimate;
mod fleet;
mod rhythm;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use command::{Command, Delivery, MAX_AMOUNT, Obstacle};
pub(super) use command::{check, execute};
pub(crate) use estimate::estimate;

use rhythm::Rhythm;

use super::Receipt;
use super::delivery::{Berth, Journey};
use crate::boards::Site;
use crate::{CargoId, CompanyId, Date, FlowId, IndustryId, Pool, StationId, TownId, Turn, World};

/// Flows run on the first of each month and at this interval after it.
const DAYS_BETWEEN_RUNS: u8 = 5;
/// For this long after it was last used, a station counts as served.
const DAYS_SERVED: i32 = 50;
/// Fractions are in 65536ths.
const WHOLE: u64 = 1 << 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flows {
    pool: Pool<FlowId, Flow>,
    ended: Vec<Ended>,
    /// Sorted, so that those of one town lie together.
    halts: Vec<Halt>,
    fleet: fleet::Fleet,
    days_since_run: u8,
    /// Single deliveries that are still to come, by their tick.
    booked: BTreeMap<u64, Vec<Delivery>>,
}

/// What a flow carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Haul {
    pub company: CompanyId,
    pub cargo: CargoId,
    pub from: Site,
    pub to: Site,
    /// Units a month. It is the most for a declared flow, and what is expected of an estimate.
    pub amount: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    pub haul: Haul,
    /// Whatever its author knows it again by.
    pub label: Option<String>,
    /// Everything since the flow began.
    pub total: Receipt,
    journey: Journey,
    berth: Berth,
    /// The town whose exclusive rights decide whether it may load.
    licensor: Option<TownId>,
    /// The real stations at its ends, and when vehicles call there.
    stations: Vec<(StationId, Rhythm)>,
    /// How much of its source's output of this month it has had its chance at.
    seen: u32,
    pickup: Pickup,
}

/// How a flow decides what to take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Pickup {
    /// Everything, until it has its amount for the month.
    Declared {
        taken: u32,
        /// What rounding has withheld in shortages, in 65536ths.
        credit: i32,
    },
    Estimated(Service),
}

/// The stations and vehicles that an estimate stands for. The 64-bit figures are in 65536ths.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Service {
    /// The part of the source's output that reaches the stations.
    share: u64,
    /// What the vehicles can carry in a day.
    capacity: u64,
    /// Output that has not yet added up to a unit.
    owed: u64,
    /// Capacity that has not been used lately.
    room: u64,
    waiting: u32,
    /// What the next vehicle will bring, and when they come.
    on_board: u32,
    arrivals: Rhythm,
}

/// A flow whose industry, company or vehicles are gone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ended {
    pub flow: Flow,
    pub on: Date,
    /// The names that its source and its destination had.
    pub names: [String; 2],
}

/// The station that a declared flow or a single delivery would have needed at a site. An industry needs one,
/// and a town one for each place that it trades with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Halt {
    place: (TownId, CompanyId, Site, Option<Site>),
    last_used: Date,
}

impl Flow {
    pub fn is_estimate(&self) -> bool {
        matches!(self.pickup, Pickup::Estimated(_))
    }

    /// The tiles and the days that its cargo is paid for.
    pub fn journey(&self) -> (u32, u32) {
        (self.journey.tiles.into(), (u32::from(self.journey.periods) * 5).div_ceil(2))
    }
}

impl Flows {
    pub fn running(&self) -> &Pool<FlowId, Flow> {
        &self.pool
    }

    /// Oldest first.
    pub fn ended(&self) -> &[Ended] {
        &self.ended
    }

    fn remove(&mut self, is_over: impl Fn(&Flow) -> bool) -> Vec<Flow> {
        let over: Vec<_> = self.pool.iter().filter(|(_, flow)| is_over(flow)).map(|(id, _)| id).collect();
        over.into_iter().filter_map(|id| self.pool.remove(id)).collect()
    }
}

/// Runs before anything else turns the month, so that a month's output is carried within it.
#[inline]
pub(crate) fn tick(world: &mut World, turn: Turn) {
    world.transport.age_stations(world.clock.ticks);
    if turn >= Turn::Month {
        new_day(world, turn);
    }
}

/// Runs where vehicles unload in the game: after the visits to tiles, and before industries produce.
#[inline]
pub(super) fn unload(world: &mut World, turn: Turn) {
    if turn == Turn::Day {
        new_day(world, turn);
    }
    if let Some(due) =
        world.economy.flows.booked.first_entry().filter(|first| *first.key() <= world.clock.ticks)
    {
        due.remove().into_iter().for_each(|delivery| _ = command::hand_over(world, delivery));
    }
}

fn new_day(world: &mut World, turn: Turn) {
    let (day, today) = (world.clock.economy.ymd().day, world.clock.economy.date());
    let flows = &mut world.economy.flows;
    flows.days_since_run = flows.days_since_run.saturating_add(1);
    if day % DAYS_BETWEEN_RUNS == 1 && day < 31 {
        flows.halts.retain(|halt| today.0.saturating_sub(halt.last_used.0) <= DAYS_SERVED);
        dispatch::run(world, turn >= Turn::Month);
    }
    fleet::new_day(world, turn);
    // By the second of the month the vehicles have been paid, and last month's figures are in.
    let fleet = &world.economy.flows.fleet;
    if day == 2 && fleet.is_running && fleet.counted != fleet::running(world) {
        estimate_again(world);
    }
}

/// Replaces the estimates after vehicles have been started, stopped or lost. Each hands its totals on to a new
/// one with the same ends, or else has ended.
fn estimate_again(world: &mut World) {
    let ends = |flow: &Flow| (flow.haul.company, flow.haul.cargo, flow.haul.from, flow.haul.to);
    let old = world.economy.flows.remove(Flow::is_estimate);
    estimate(world);
    let new = world.economy.flows.pool.iter().filter(|(_, flow)| flow.is_estimate());
    let heirs: BTreeMap<_, _> = new.map(|(id, flow)| (ends(flow), id)).collect();
    for flow in old {
        match heirs.get(&ends(&flow)).and_then(|&heir| world.economy.flows.pool.get_mut(heir)) {
            Some(heir) => heir.total.add(flow.total),
            None => retire(world, flow),
        }
    }
}

/// Notes that a company has carried cargo between sites where it may have no stations.
fn use_halts(world: &mut World, company: CompanyId, from: Option<Site>, to: Site) {
    use_halt(world, company, to, from);
    // A line within one town has two stops as well.
    from.and_then(|from| use_halt(world, company, from, (from != to).then_some(to)));
}

fn use_halt(world: &mut World, company: CompanyId, site: Site, partner: Option<Site>) -> Option<()> {
    let town = world.town_of(site)?;
    let partner = partner.filter(|_| matches!(site, Site::Town(_)));
    let halt = Halt { place: (town, company, site, partner), last_used: world.clock.economy.date() };
    let halts = &mut world.economy.flows.halts;
    match halts.binary_search_by_key(&halt.place, |halt| halt.place) {
        Ok(index) => halts[index] = halt,
        Err(index) => halts.insert(index, halt),
    }
    // In the game it is building the station that gives the company a rating.
    world.economy.towns.pool.get_mut(town)?.standings.get_mut(usize::from(company.0))?.is_rated = true;
    Some(())
}

/// The owner of each served station that declared flows and single deliveries stand for in a town.
pub(super) fn halts_in(world: &World, id: TownId) -> impl Iterator<Item = CompanyId> {
    let (halts, town) = (&world.economy.flows.halts, world.economy.towns().get(id));
    let is_inside = move |site| {
        town.zip(world.site_tile(site)).is_some_and(|(town, at)| {
            world.map.distance_square(at, town.centre) <= town.zone_radius_squared(0)
        })
    };
    halts[halts.partition_point(|halt| halt.place.0 < id)..]
        .iter()
        .take_while(move |halt| halt.place.0 == id)
        .filter(move |halt| is_inside(halt.place.2))
        .map(|halt| halt.place.1)
}

/// Runs just before an industry goes, since another may get its ID.
pub(super) fn forget_industry(world: &mut World, id: IndustryId) {
    let site = Site::Industry(id);
    end(world, |haul| haul.from == site || haul.to == site);
    let flows = &mut world.economy.flows;
    flows.halts.retain(|halt| halt.place.2 != site);
    flows.booked.values_mut().for_each(|due| due.retain(|it| it.to != site && it.from != Some(site)));
    flows.pool.values_mut().for_each(|flow| flow.berth.industries.retain(|&other| other != id));
}

/// Before the NewGRFs change: ends the declared flows of cargoes that go, and drops every estimate. Says whether
/// estimates are to be made again.
pub(crate) fn drop_estimates(world: &mut World, is_gone: impl Fn(CargoId) -> bool) -> bool {
    world.economy.flows.remove(Flow::is_estimate);
    end(world, |haul| is_gone(haul.cargo));
    world.economy.flows.fleet.is_running
}

pub(super) fn forget_company(world: &mut World, company: CompanyId) {
    end(world, |haul| haul.company == company);
    world.economy.flows.halts.retain(|halt| halt.place.1 != company);
    world.economy.flows.booked.values_mut().for_each(|due| due.retain(|it| it.company != company));
    world.economy.flows.fleet.forget(company);
}

fn end(world: &mut World, is_over: impl Fn(&Haul) -> bool) {
    for flow in world.economy.flows.remove(|flow| is_over(&flow.haul)) {
        retire(world, flow);
    }
}

fn retire(world: &mut World, flow: Flow) {
    let names = [flow.haul.from, flow.haul.to].map(|site| world.site_name(site).unwrap_or_default());
    world.economy.flows.ended.push(Ended { flow, on: world.clock.economy.date(), names });
}
