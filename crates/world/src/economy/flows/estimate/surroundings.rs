//! What the stations reach: whose output each gets, and who takes what it delivers.

use std::collections::{BTreeMap, BTreeSet};

use crate::boards::Site;
use crate::economy::delivery::Berth;
use crate::economy::{Cargo, TownEffect};
use crate::transport::Facilities;
use crate::{CargoId, IndustryId, StationId, TileIndex, TownId, World, setting};

#[derive(Default)]
pub(super) struct Surroundings {
    stations_by_house: BTreeMap<TileIndex, Vec<StationId>>,
    stations_by_industry: BTreeMap<IndustryId, Vec<StationId>>,
    /// The industries, nearest first, and the towns that each station reaches.
    neighbours: BTreeMap<StationId, (Vec<IndustryId>, Vec<TownId>)>,
}

impl Surroundings {
    pub fn survey(world: &World) -> Self {
        let mut found = Self::default();
        for (id, station) in world.transport.stations.iter().filter(|(_, it)| !it.goods.is_empty()) {
            let (mut distances, mut towns) = (BTreeMap::new(), BTreeSet::new());
            for at in world.buildings_reached(station) {
                let tile = world.map.tile(at);
                if let Some(industry) = tile.industry() {
                    let ((x, y), (sign_x, sign_y)) = (world.map.xy(at), world.map.xy(station.xy));
                    let nearest = distances.entry(industry).or_insert(u32::MAX);
                    *nearest = x.abs_diff(sign_x).max(y.abs_diff(sign_y)).min(*nearest);
                } else {
                    towns.extend(tile.town());
                    found.stations_by_house.entry(at).or_default().push(id);
                }
            }
            let is_open = |industry: &IndustryId| {
                let industry = world.economy.industries().get(*industry);
                industry.is_some_and(|it| world.is_servable(it) || it.station == Some(id))
            };
            let mut industries: Vec<_> = distances.keys().copied().filter(is_open).collect();
            industries.sort_by_key(|industry| distances[industry]);
            industries.iter().for_each(|&it| found.stations_by_industry.entry(it).or_default().push(id));
            found.neighbours.insert(id, (industries, towns.into_iter().collect()));
        }
        found
    }

    /// The fraction of each source's output that each station gets.
    pub fn shares(&self, world: &World, cargo: &Cargo) -> BTreeMap<(StationId, Site), f64> {
        let mut shares = BTreeMap::new();
        for (&industry, stations) in &self.stations_by_industry {
            if world.produces(Site::Industry(industry), cargo.id) {
                let split = compete(world, cargo, stations).into_iter();
                shares.extend(split.map(|(station, share)| ((station, Site::Industry(industry)), share)));
            }
        }
        if !cargo.is_from_houses() {
            return shares;
        }
        let is_linear = world.settings.is_on(setting!("economy.town_cargogen_mode"));
        let output = |at| {
            let tile = world.map.tile(at);
            let house = world.base_data().house(tile.house_type()?)?;
            let size = f64::from(if cargo.made_as == TownEffect::Mail { house.mail } else { house.people });
            let weight = if is_linear { (size / 8.0).ceil() } else { size * (size + 8.0) };
            tile.town().filter(|_| weight > 0.0).map(|town| (town, weight))
        };
        let mut totals = BTreeMap::<_, f64>::new();
        for (town, weight) in world.economy.visits.tiles().filter_map(output) {
            *totals.entry(town).or_default() += weight;
        }
        for (&at, stations) in &self.stations_by_house {
            let Some((town, weight)) = output(at) else { continue };
            let part = totals.get(&town).map_or(0.0, |total| weight / total);
            for (station, share) in compete(world, cargo, stations) {
                *shares.entry((station, Site::Town(town))).or_default() += share * part;
            }
        }
        shares
    }

    /// Who takes a cargo from `source` at a station, and which of them does so first.
    pub fn berth(&self, world: &World, id: StationId, cargo: CargoId, source: Site) -> Option<(Site, Berth)> {
        let (station, (industries, towns)) = (world.transport.stations.get(id)?, self.neighbours.get(&id)?);
        let takes = |&industry: &IndustryId| {
            Site::Industry(industry) != source
                && world.economy.industries().get(industry).is_some_and(|it| it.input(cargo).is_some())
        };
        let berth = Berth {
            town: station.town,
            industries: industries.iter().copied().filter(takes).collect(),
            takes_all: station.always_accepted >> cargo.0 & 1 != 0,
            neighbours: towns.clone(),
        };
        let first = berth.industries.first().copied().map(Site::Industry);
        Some((first.or(berth.takes_all.then_some(Site::Town(station.town)))?, berth))
    }
}

/// Stations around one source get as much together as the best of their ratings says. Companies split that by
/// their best ratings, and each company's stations by theirs.
fn compete(world: &World, cargo: &Cargo, stations: &[StationId]) -> Vec<(StationId, f64)> {
    let useless =
        if cargo.town == TownEffect::Passengers { Facilities::TRUCK_STOP } else { Facilities::BUS_STOP };
    let rated = stations.iter().filter_map(|&id| {
        let station = world.transport.stations.get(id).filter(|it| it.facilities.0 != useless)?;
        let rating = station.goods.get(&cargo.id)?.rating.filter(|&rating| rating > 0)?;
        Some((id, station.owner.to_byte(), f64::from(rating)))
    });
    let rated: Vec<_> = rated.collect();
    let mut owners = BTreeMap::<u8, (f64, f64)>::new();
    for &(_, owner, rating) in &rated {
        let (best, sum) = owners.entry(owner).or_default();
        (*best, *sum) = (best.max(rating), *sum + rating);
    }
    let bests = || owners.values().map(|(best, _)| *best);
    let per_point = (bests().fold(0.0, f64::max) + 1.0) / 256.0 / bests().sum::<f64>();
    let share =
        |(id, owner, rating): (_, u8, f64)| (id, per_point * owners[&owner].0 * rating / owners[&owner].1);
    rated.into_iter().map(share).collect()
}
