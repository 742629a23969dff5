//! Where one cargo ends up. The lines make their rounds with a month's cargo at a time, loading, handing on
//! and unloading by the game's rules, until the amounts have settled.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use super::lines::{Line, Stop, Unloading};
use crate::{CargoId, CompanyId, StationId, World};

/// Cargo changes lines once in a round, so the first rounds must outnumber the legs of any journey.
const ROUNDS_TO_SETTLE: u32 = 24;
const ROUNDS_MEASURED: u32 = 8;
/// Units a month that are not worth following.
const NEGLIGIBLE: f64 = 0.002;
/// In place of a next station: cargo that takes any vehicle.
const ANYWHERE: StationId = StationId(u16::MAX);

#[derive(Clone, Copy, Default)]
pub(super) struct Lot {
    pub amount: f64,
    /// The time on board, summed over its units.
    pub ticks: f64,
}

impl Lot {
    fn part(self, fraction: f64) -> Self {
        Self { amount: self.amount * fraction, ticks: self.ticks * fraction }
    }
}

/// Cargo by the station where it started.
type Lots = BTreeMap<StationId, Lot>;

fn put<K: Ord>(lots: &mut BTreeMap<K, Lot>, key: K, lot: Lot) {
    let sum = lots.entry(key).or_default();
    (sum.amount, sum.ticks) = (sum.amount + lot.amount, sum.ticks + lot.ticks);
}

fn total(lots: &Lots) -> f64 {
    lots.values().map(|lot| lot.amount).sum()
}

/// The cargo at one station for one next station.
#[derive(Default)]
struct Queue {
    /// What this round can load. The part that it does not is lost, as on a crowded platform.
    lots: Lots,
    amount: f64,
    left: f64,
    arriving: Lots,
    /// The room that lines came with, in the last round and in this one. They share in that proportion.
    room_before: f64,
    room: f64,
}

/// Figures for a month.
#[derive(Default)]
pub(super) struct Traffic {
    /// By first station, last station and the company that gets paid.
    pub deliveries: BTreeMap<(StationId, StationId, CompanyId), Lot>,
    /// How many times as much as they do the lines could load at a station.
    pub headroom: BTreeMap<StationId, f64>,
    /// Units times tiles, for each line.
    pub work: Vec<f64>,
    pub hubs: BTreeSet<(CompanyId, StationId)>,
}

struct Network<'w> {
    world: &'w World,
    cargo: CargoId,
    /// Cargo distribution's next stations and their fractions, by present station and first station.
    plans: BTreeMap<(StationId, StationId), Vec<(StationId, f64)>>,
    queues: BTreeMap<(StationId, StationId), Queue>,
    /// What this round counts for in the results.
    weight: f64,
    traffic: Traffic,
}

/// `supply` is what each station gets in a month from the towns and industries around it.
pub(super) fn settle(
    world: &World,
    cargo: CargoId,
    lines: &[Line],
    supply: &BTreeMap<StationId, f64>,
) -> Traffic {
    let mut network = Network::new(world, cargo, lines);
    let mut holds = vec![Lots::new(); lines.len()];
    for round in 0..ROUNDS_TO_SETTLE + ROUNDS_MEASURED {
        network.weight = if round < ROUNDS_TO_SETTLE { 0.0 } else { 1.0 / f64::from(ROUNDS_MEASURED) };
        for (&station, &amount) in supply {
            network.leave(station, station, Lot { amount, ticks: 0.0 }, station);
        }
        for queue in network.queues.values_mut() {
            queue.lots = take(&mut queue.arriving);
            queue.amount = total(&queue.lots);
            (queue.left, queue.room_before) = (queue.amount, take(&mut queue.room));
        }
        for (index, (line, hold)) in lines.iter().zip(&mut holds).enumerate() {
            for stop in &line.stops {
                network.unload(line, stop, hold);
                network.load(line, stop, hold);
                hold.values_mut().for_each(|lot| lot.ticks += lot.amount * stop.ticks);
                network.traffic.work[index] += total(hold) * stop.tiles * network.weight;
            }
        }
    }
    for (&(station, _), queue) in network.queues.iter().filter(|(_, queue)| queue.amount > 0.0) {
        let headroom = network.traffic.headroom.entry(station).or_insert(f64::INFINITY);
        *headroom = headroom.min(queue.room / queue.amount);
    }
    network.traffic
}

impl<'w> Network<'w> {
    fn new(world: &'w World, cargo: CargoId, lines: &[Line]) -> Self {
        let stops = || lines.iter().flat_map(|line| &line.stops);
        let links: BTreeSet<_> = stops().map(|stop| (stop.station, stop.next)).collect();
        let mut plans = BTreeMap::<_, Vec<_>>::new();
        for id in stops().map(|stop| stop.station).collect::<BTreeSet<_>>() {
            let goods = world.transport.stations.get(id).and_then(|station| station.goods.get(&cargo));
            for plan in goods.iter().flat_map(|goods| &goods.planned) {
                if plan.amount > 0 && (plan.via == id || links.contains(&(id, plan.via))) {
                    plans.entry((id, plan.from)).or_default().push((plan.via, f64::from(plan.amount)));
                }
            }
        }
        for plan in plans.values_mut() {
            let sum: f64 = plan.iter().map(|(_, amount)| amount).sum();
            plan.iter_mut().for_each(|(_, amount)| *amount /= sum);
        }
        let traffic = Traffic { work: vec![0.0; lines.len()], ..Traffic::default() };
        Self { world, cargo, plans, queues: BTreeMap::new(), weight: 0.0, traffic }
    }

    /// Puts cargo on a platform, for any planned next station but `avoided`.
    fn leave(&mut self, at: StationId, origin: StationId, lot: Lot, avoided: StationId) {
        let plan = self.plans.get(&(at, origin)).into_iter().flatten();
        let open = plan.filter(|&&(via, _)| via != at && via != avoided);
        let sum: f64 = open.clone().map(|(_, fraction)| fraction).sum();
        let ways = open.map(|&(via, fraction)| (via, fraction / sum));
        for (via, fraction) in ways.chain((sum == 0.0).then_some((ANYWHERE, 1.0))) {
            put(&mut self.queues.entry((at, via)).or_default().arriving, origin, lot.part(fraction));
        }
    }

    fn unload(&mut self, line: &Line, stop: &Stop, hold: &mut Lots) {
        let (at, stations) = (stop.station, &self.world.transport.stations);
        let goods = stations.get(at).and_then(|station| station.goods.get(&self.cargo));
        for (origin, lot) in take(hold).into_iter().filter(|(_, lot)| lot.amount > NEGLIGIBLE) {
            let is_accepted = origin != at && goods.is_some_and(|goods| goods.is_accepted);
            let alone = [(if is_accepted { at } else { stop.next }, 1.0)];
            let ways = match stop.unloading {
                Unloading::None => &[(stop.next, 1.0)][..],
                Unloading::All if is_accepted => &alone,
                Unloading::All | Unloading::Transfer => {
                    self.traffic.hubs.insert((line.company, at));
                    self.leave(at, origin, lot, stop.next);
                    continue;
                }
                Unloading::IfAccepted => self.plans.get(&(at, origin)).map_or(&alone[..], Vec::as_slice),
            };
            for &(via, fraction) in ways {
                if via == stop.next {
                    put(hold, origin, lot.part(fraction));
                } else if via != at {
                    self.traffic.hubs.insert((line.company, at));
                    put(&mut self.queues.entry((at, via)).or_default().arriving, origin, lot.part(fraction));
                } else if self.weight > 0.0 {
                    let key = (origin, at, line.company);
                    put(&mut self.traffic.deliveries, key, lot.part(fraction * self.weight));
                }
            }
        }
    }

    fn load(&mut self, line: &Line, stop: &Stop, hold: &mut Lots) {
        let mut room = if stop.loads { (line.capacity - total(hold)).max(0.0) } else { 0.0 };
        for via in [stop.next, ANYWHERE] {
            let Some(queue) = self.queues.get_mut(&(stop.station, via)) else { continue };
            queue.room += room;
            let amount = (room * queue.amount / queue.room_before.max(queue.amount)).min(queue.left);
            if queue.amount > 0.0 && amount > 0.0 {
                queue
                    .lots
                    .iter()
                    .for_each(|(&origin, lot)| put(hold, origin, lot.part(amount / queue.amount)));
                (queue.left, room) = (queue.left - amount, (room - amount).max(0.0));
            }
        }
    }
}
