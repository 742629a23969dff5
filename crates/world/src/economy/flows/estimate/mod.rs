//! Works out the flows that a savegame's running vehicles carry.
//!
//! The reckoning uses only the four basic operations on floats, which give the same bits everywhere. What it
//! leaves in the world is whole numbers.

mod lines;
mod surroundings;
mod traffic;

use std::collections::{BTreeMap, BTreeSet};

use super::fleet::{self, Crew};
use super::{Flow, Haul, Pickup, Rhythm, Service, WHOLE, dispatch};
use crate::boards::Site;
use crate::economy::delivery::{Berth, Journey};
use crate::economy::{BaseData, Cargo, IndustryKind, Receipt, Trait};
use crate::transport::Station;
use crate::{CargoId, CompanyId, Date, IndustryId, StationId, TICKS_PER_DAY, TownId, World, setting};
use lines::Line;
use surroundings::Surroundings;
use traffic::Traffic;

const DAYS_A_MONTH: f64 = 365.25 / 12.0;
const BEATS_A_MONTH: f64 = DAYS_A_MONTH * TICKS_PER_DAY as f64 / 256.0;
const TICKS_A_PERIOD: f64 = 185.0;
/// If less than this part of a station's cargo arrives, some line on the way is full.
const UNHINDERED: f64 = 0.95;

/// Company, source, first taker, berth and licensor: the traffic that agrees in these is one flow.
type Key = (CompanyId, Site, Site, Berth, Option<TownId>);

/// A flow in the making. Amounts are for a month, and `tiles` and `ticks` are summed over its units.
#[derive(Default)]
struct Draft {
    amount: f64,
    capacity: f64,
    share: f64,
    backlog: f64,
    tiles: f64,
    ticks: f64,
    stations: BTreeSet<StationId>,
    /// Those of them at which it is delivered.
    termini: BTreeSet<StationId>,
}

impl Draft {
    fn absorb(&mut self, other: Self) {
        self.amount += other.amount;
        self.capacity += other.capacity;
        self.share += other.share;
        self.backlog += other.backlog;
        self.tiles += other.tiles;
        self.ticks += other.ticks;
        self.stations.extend(other.stations);
        self.termini.extend(other.termini);
    }
}

/// Adds the estimated flows and sets the vehicles running.
pub(crate) fn estimate(world: &mut World) {
    let counted = fleet::running(world);
    let fleet = &mut world.economy.flows.fleet;
    (fleet.is_running, fleet.counted, fleet.crews) = (true, counted, Vec::new());
    let mut pending = lines::by_cargo(world);
    pending.retain(|_, lines| !lines.is_empty());
    if pending.is_empty() {
        return;
    }
    let surroundings = Surroundings::survey(world);
    let mut intake = BTreeMap::new();
    let data = world.data();
    while let Some(cargo) = next_cargo(&data, &pending)
        && let Some(lines) = pending.remove(&cargo.id)
    {
        let mut supply = BTreeMap::new();
        let mut sources = BTreeMap::<_, Vec<_>>::new();
        for ((station, site), share) in surroundings.shares(world, cargo) {
            let amount = share * output(world, site, cargo.id, &intake);
            *supply.entry(station).or_default() += amount;
            sources.entry(station).or_default().push(Source { site, share, amount });
        }
        let traffic = traffic::settle(world, cargo.id, &lines, &supply);
        let drafts = draft(world, &surroundings, cargo.id, &sources, &traffic);
        let calls = calls_a_day(&lines);
        for (key, draft) in without_trickles(drafts) {
            if let Site::Industry(industry) = key.2 {
                *intake.entry(industry).or_default() += draft.amount;
            }
            let flow = finish(world, cargo.id, key, draft, &calls);
            world.economy.flows.pool.add(flow);
        }
        world.economy.flows.fleet.crews.extend(crews(cargo.id, &lines, &traffic));
    }
    world.economy.flows.fleet.crews.sort_by_key(|crew| crew.trade);
}

/// A cargo that is not made from any other that is still to be done.
fn next_cargo<'d>(data: &'d BaseData, pending: &BTreeMap<CargoId, Vec<Line>>) -> Option<&'d Cargo> {
    let is_ready = |cargo: &&CargoId| {
        let mills = data.industry_types().filter(|kind| kind.kind() == IndustryKind::Processing);
        let makers = mills.filter(|kind| kind.makes().any(|(made, _)| made == **cargo));
        makers.flat_map(|kind| kind.takes()).all(|input| !pending.contains_key(&input))
    };
    data.cargo(*pending.keys().find(is_ready).or(pending.keys().next())?)
}

/// What a source makes in a month. One that makes nothing now gets a token amount, so that it has its flows
/// when it starts to.
fn output(world: &World, site: Site, cargo: CargoId, intake: &BTreeMap<IndustryId, f64>) -> f64 {
    let of_industry = |id| {
        let (kind, output) = (world.industry_type(id)?, world.economy.industries().get(id)?.output(cargo)?);
        let scale = world.settings.get(setting!("economy.industry_cargo_scale")) as f64 / 100.0;
        Some(match kind.kind() {
            _ if kind.has(Trait::FellsTrees) || kind.keeps_stock() => {
                output.supply.last_month.produced.into()
            }
            IndustryKind::Processing => *intake.get(&id)?,
            _ => f64::from(output.rate) * BEATS_A_MONTH * scale,
        })
    };
    let amount = match site {
        Site::Town(town) => {
            world.economy.towns().get(town).map(|town| town.last_month(cargo).produced.into())
        }
        Site::Industry(id) => of_industry(id),
    };
    amount.unwrap_or(0.0).max(1.0)
}

/// The cargo at a station that came from the stations that `counts` picks.
fn waiting(world: &World, at: StationId, cargo: CargoId, counts: impl Fn(StationId) -> bool) -> f64 {
    let goods = world.transport.stations.get(at).and_then(|station| station.goods.get(&cargo));
    let parcels = goods.into_iter().flat_map(|goods| &goods.waiting);
    parcels.filter(|parcel| counts(parcel.from)).map(|parcel| f64::from(parcel.amount)).sum()
}

/// What one town or industry gives to one station: a fraction of its output, which is so much a month.
struct Source {
    site: Site,
    share: f64,
    amount: f64,
}

/// Turns traffic between stations into traffic between the sites around them.
fn draft(
    world: &World,
    surroundings: &Surroundings,
    cargo: CargoId,
    sources: &BTreeMap<StationId, Vec<Source>>,
    traffic: &Traffic,
) -> BTreeMap<Key, Draft> {
    let mut arrived = BTreeMap::<_, f64>::new();
    traffic.deliveries.iter().for_each(|(key, lot)| *arrived.entry(key.0).or_default() += lot.amount);
    let mut drafts = BTreeMap::<Key, Draft>::new();
    for (&(first, last, company), lot) in &traffic.deliveries {
        let stations = &world.transport.stations;
        let (Some(start), Some(end), Some(sources)) =
            (stations.get(first), stations.get(last), sources.get(&first))
        else {
            continue;
        };
        let (supplied, arrived) = (sources.iter().map(|source| source.amount).sum::<f64>(), arrived[&first]);
        let headroom = traffic.headroom.get(&first).filter(|_| arrived >= supplied * UNHINDERED);
        // A month's cargo on the platform is normal, and would still be there at the end of any run.
        let backlog = (waiting(world, first, cargo, |origin| origin == first) - supplied).max(0.0);
        for source in sources {
            let Some((to, berth)) = surroundings.berth(world, last, cargo, source.site) else { continue };
            let (part, licensor) = (source.amount / supplied, start.owner.company().map(|_| start.town));
            drafts.entry((company, source.site, to, berth, licensor)).or_default().absorb(Draft {
                amount: lot.amount * part,
                capacity: lot.amount * part * headroom.map_or(1.0, |times| times.max(1.0)),
                share: source.share * lot.amount / arrived,
                backlog: backlog * part * lot.amount / arrived,
                tiles: lot.amount * part * f64::from(world.map.distance_manhattan(start.xy, end.xy)),
                ticks: lot.ticks * part,
                stations: [first, last].into(),
                termini: [last].into(),
            });
        }
    }
    drafts
}

/// Cargo distribution sends a trickle from everywhere to everywhere. Each of less than a unit a month joins the
/// company's largest flow from the same source.
fn without_trickles(drafts: BTreeMap<Key, Draft>) -> Vec<(Key, Draft)> {
    let mut drafts: Vec<_> = drafts.into_iter().filter(|(_, draft)| draft.amount > 0.0).collect();
    drafts.sort_by(|(a, first), (b, second)| {
        (a.0, a.1).cmp(&(b.0, b.1)).then(second.amount.total_cmp(&first.amount))
    });
    let (mut kept, mut largest) = (Vec::<(Key, Draft)>::new(), 0);
    for (key, draft) in drafts {
        match kept.get_mut(largest).filter(|(other, _)| (other.0, other.1) == (key.0, key.1)) {
            Some((_, main)) if draft.amount < 1.0 => main.absorb(draft),
            Some(_) => kept.push((key, draft)),
            None => {
                largest = kept.len();
                kept.push((key, draft));
            }
        }
    }
    kept
}

/// How often the lines come to each of their stations.
fn calls_a_day(lines: &[Line]) -> BTreeMap<StationId, f64> {
    let mut calls = BTreeMap::new();
    for line in lines {
        for stop in &line.stops {
            *calls.entry(stop.station).or_default() += if stop.is_occupied { 1.0 } else { line.frequency };
        }
    }
    calls
}

fn finish(world: &World, cargo: CargoId, key: Key, draft: Draft, calls: &BTreeMap<StationId, f64>) -> Flow {
    let (company, from, to, berth, licensor) = key;
    let today = world.clock.economy.date();
    // The calls go on from the last one that the station remembers.
    let rhythm = |ids: &BTreeSet<StationId>, periods_ago: fn(&Station) -> u8| {
        let latest = ids.iter().filter_map(|&id| world.transport.stations.get(id)).map(periods_ago).min()?;
        let last_call = Date(today.0.saturating_sub(i32::from(latest) * 5 / 2));
        Some(Rhythm::new(ids.iter().filter_map(|id| calls.get(id)).sum(), last_call))
    };
    let arrivals = rhythm(&draft.termini, |it| it.time_since_unload).unwrap_or_default();
    let visits = |id| Some((id, rhythm(&[id].into(), |it| it.time_since_load.min(it.time_since_unload))?));
    let fixed = |fraction: f64| (fraction * WHOLE as f64).ceil() as u64;
    let service = Service {
        share: fixed(draft.share),
        capacity: fixed(draft.capacity / DAYS_A_MONTH),
        owed: WHOLE / 2,
        room: WHOLE / 2,
        waiting: draft.backlog as u32,
        on_board: (draft.amount * f64::from(arrivals.days_since_call(today)) / DAYS_A_MONTH) as u32,
        arrivals,
    };
    Flow {
        haul: Haul { company, cargo, from, to, amount: draft.amount.round() as u32 },
        label: None,
        total: Receipt::default(),
        journey: Journey {
            tiles: (draft.tiles / draft.amount).round() as u16,
            periods: (draft.ticks / draft.amount / TICKS_A_PERIOD).round() as u16,
        },
        berth,
        licensor,
        stations: draft.stations.into_iter().filter_map(visits).collect(),
        seen: dispatch::produced(world, from, cargo),
        pickup: Pickup::Estimated(service),
    }
}

/// Splits each company's income from a cargo among its vehicles, by how much they carry how far.
fn crews(cargo: CargoId, lines: &[Line], traffic: &Traffic) -> Vec<Crew> {
    let crew = |company| {
        let own = lines.iter().zip(&traffic.work).filter(move |(line, _)| line.company == company);
        let total = Some(own.clone().map(|(_, work)| work).sum::<f64>()).filter(|&total| total > 0.0)?;
        let parts =
            own.flat_map(|(line, work)| line.vehicles.iter().map(move |&(id, part)| (id, part * work)));
        Some(Crew {
            trade: (company, cargo),
            vehicles: parts.map(|(id, work)| (id, (work / total * WHOLE as f64).round() as u32)).collect(),
            hubs: traffic.hubs.iter().filter(|hub| hub.0 == company).map(|hub| hub.1).collect(),
            earned: 0,
            is_busy: false,
        })
    };
    lines.iter().map(|line| line.company).collect::<BTreeSet<_>>().into_iter().filter_map(crew).collect()
}
