//! A run of the flows: they share out what their sources have made since the last one, and deliver it.

use std::cmp::Reverse;
use std::mem::take;

use super::{Flow, Haul, Pickup, Service, WHOLE, use_halts};
use crate::boards::Site;
use crate::economy::delivery::{self, Consignment};
use crate::economy::{Supply, industries};
use crate::{CargoId, Date, FlowId, Pool, World};

/// An estimate's stations hold this many days' loads, and lose the rest.
const DAYS_OF_BACKLOG: u64 = 180;
/// Its vehicles can make up for this many idle days.
const DAYS_OF_SLACK: u64 = 30;
const UNIT: i64 = WHOLE as i64;

/// What a source has made this month.
pub(super) fn produced(world: &World, site: Site, cargo: CargoId) -> u32 {
    let supply = match site {
        Site::Town(town) => world.economy.towns().get(town).and_then(|town| town.supplied.get(&cargo)),
        Site::Industry(id) => {
            world.economy.industries().get(id).and_then(|it| Some(&it.output(cargo)?.supply))
        }
    };
    supply.map_or(0, |supply| supply.this_month.produced)
}

fn this_month(world: &mut World, site: Site, cargo: CargoId) -> Option<&mut Supply> {
    let supply = match site {
        Site::Town(town) => world.economy.towns.pool.get_mut(town)?.supplied.get_mut(&cargo)?,
        Site::Industry(id) => {
            let outputs = &mut world.economy.industries.pool.get_mut(id)?.outputs;
            &mut outputs.iter_mut().find(|output| output.cargo == cargo)?.supply
        }
    };
    Some(&mut supply.this_month)
}

pub(super) fn run(world: &mut World, ends_month: bool) {
    let (today, days) = (world.clock.economy.date(), take(&mut world.economy.flows.days_since_run));
    // Delivering needs the whole world, and never looks at the flows.
    let mut flows = take(&mut world.economy.flows.pool);
    let mut order: Vec<_> = flows.iter().map(|(id, flow)| (flow.haul.from, flow.haul.cargo, id)).collect();
    order.sort_unstable();
    for rivals in order.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (from, cargo, _) = rivals[0];
        let ids: Vec<_> = rivals.iter().map(|rival| rival.2).collect();
        let made = produced(world, from, cargo);
        let seen = ids.iter().filter_map(|&id| flows.get(id)).map(|flow| flow.seen).min().unwrap_or(made);
        let loads = share_out(world, &mut flows, &ids, made.saturating_sub(seen));
        if let Some(supply) = this_month(world, from, cargo) {
            supply.transported = supply.transported.saturating_add(loads.iter().sum());
        }
        if let (Site::Industry(id), true) = (from, loads.iter().any(|&load| load > 0)) {
            industries::note_departure(world, id);
        }
        for (id, load) in ids.into_iter().zip(loads) {
            let Some(flow) = flows.get_mut(id) else { continue };
            flow.seen = if ends_month { 0 } else { made };
            let (amount, is_at_work) = match &mut flow.pickup {
                Pickup::Declared { taken, .. } => {
                    *taken = if ends_month { 0 } else { *taken + load };
                    (load, load > 0)
                }
                Pickup::Estimated(service) => {
                    service.carry(load, days);
                    let is_at_work = service.on_board > 0;
                    (service.arrive(today, days), is_at_work)
                }
            };
            for &(station, calls) in flow.stations.iter().filter(|_| is_at_work) {
                if calls.has_called(today, days) || !flow.is_estimate() {
                    world.transport.serve_station(station);
                }
            }
            if amount > 0 {
                unload(world, flow, amount);
            }
        }
    }
    world.economy.flows.pool = flows;
    industries::digest(world);
    super::fleet::serve_hubs(world);
}

/// Whether an exclusive consumer and a town's exclusive rights let a flow load.
fn may_load(world: &World, flow: &Flow) -> bool {
    let consumer = match flow.haul.from {
        Site::Industry(id) => world.economy.industries().get(id).and_then(|it| it.exclusive_consumer),
        Site::Town(_) => None,
    };
    let town = flow.licensor.and_then(|town| world.economy.towns().get(town));
    let licensee = town.filter(|town| town.exclusive_months > 0).and_then(|town| town.exclusive_company);
    [consumer, licensee].into_iter().flatten().all(|only| only == flow.haul.company)
}

/// What each flow from one source loads. Declared flows come first, and estimates share the rest.
fn share_out(world: &World, flows: &mut Pool<FlowId, Flow>, ids: &[FlowId], fresh: u32) -> Vec<u32> {
    let (mut claims, mut shares, mut all_shares) = (Vec::new(), vec![0; ids.len()], 0);
    for (index, flow) in ids.iter().enumerate().filter_map(|(index, &id)| Some((index, flows.get(id)?))) {
        match flow.pickup {
            Pickup::Declared { taken, credit } if taken < flow.haul.amount && may_load(world, flow) => {
                claims.push(Claim { index, want: flow.haul.amount - taken, credit: credit.into(), load: 0 });
            }
            Pickup::Declared { .. } => {}
            Pickup::Estimated(Service { share, .. }) => {
                shares[index] = if may_load(world, flow) { share.min(WHOLE) } else { 0 };
                all_shares += share.min(WHOLE);
            }
        }
    }
    let mut loads = vec![0; ids.len()];
    let mut left = u64::from(ration(&mut claims, fresh));
    for claim in claims {
        loads[claim.index] = claim.load;
        if let Some(Flow { pickup: Pickup::Declared { credit, .. }, .. }) = flows.get_mut(ids[claim.index]) {
            *credit = claim.credit.clamp(-2 * UNIT, 2 * UNIT) as i32;
        }
    }
    // The shares of rivals that are shut out go to those that are not.
    let (rest, open_shares) = (left, shares.iter().sum::<u64>());
    for ((load, share), &id) in loads.iter_mut().zip(shares).zip(ids).filter(|((_, share), _)| *share > 0) {
        if let Some(Flow { pickup: Pickup::Estimated(service), .. }) = flows.get_mut(id) {
            service.owed = service.owed.saturating_add(rest * (share * all_shares / open_shares).min(WHOLE));
            let amount = (service.owed / WHOLE).min(left);
            (*load, left) = (amount as u32, left - amount);
            service.owed -= amount * WHOLE;
        }
    }
    loads
}

/// What a declared flow still wants this month, and what it gets in this run.
struct Claim {
    index: usize,
    want: u32,
    credit: i64,
    load: u32,
}

/// Meets the claims, or splits a shortage in proportion to them. Returns what is left over.
fn ration(claims: &mut [Claim], fresh: u32) -> u32 {
    let wanted: u64 = claims.iter().map(|claim| u64::from(claim.want)).sum();
    let (available, mut left) = (wanted.min(fresh.into()), fresh);
    for claim in claims.iter_mut() {
        let due = (u128::from(claim.want) * u128::from(available * WHOLE) / u128::from(wanted)) as i64;
        claim.load = (due / UNIT) as u32;
        claim.credit += due % UNIT;
        left -= claim.load;
    }
    // The units that do not divide go to those that rounding has cost the most so far.
    claims.sort_by_key(|claim| Reverse(claim.credit));
    for claim in claims.iter_mut().filter(|claim| claim.load < claim.want).take(left as usize) {
        (claim.load, claim.credit, left) = (claim.load + 1, claim.credit - UNIT, left - 1);
    }
    left
}

impl Service {
    /// Adds a load to what waits, and takes on board what the vehicles carry in some days.
    fn carry(&mut self, load: u32, days: u8) {
        let in_days = |days: u64| self.capacity.saturating_mul(days);
        let room = self.room.min(in_days(DAYS_OF_SLACK).max(WHOLE)).saturating_add(in_days(days.into()));
        let waiting = u64::from(self.waiting) + u64::from(load);
        let carried = waiting.min(room / WHOLE);
        self.waiting = (waiting - carried).min(in_days(DAYS_OF_BACKLOG) / WHOLE + 1) as u32;
        self.room = room - carried * WHOLE;
        self.on_board = self.on_board.saturating_add(carried as u32);
    }

    /// What the vehicles have brought in the last few days.
    fn arrive(&mut self, today: Date, days: u8) -> u32 {
        if self.arrivals.has_called(today, days) { take(&mut self.on_board) } else { 0 }
    }
}

fn unload(world: &mut World, flow: &mut Flow, amount: u32) -> Option<()> {
    let Haul { company, cargo, from, to, .. } = flow.haul;
    let load = Consignment { company, cargo, from: Some(from), amount, journey: flow.journey };
    let receipt = delivery::deliver(world, load, &flow.berth)?;
    flow.total.add(receipt);
    if flow.stations.is_empty() {
        use_halts(world, company, Some(from), to);
    } else {
        world.economy.flows.fleet.credit(company, cargo, receipt.income);
    }
    Some(())
}
