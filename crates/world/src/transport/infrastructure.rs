//! What each company owns of track, road, canal and station, and what its upkeep costs.

use std::collections::BTreeMap;

use super::{Station, Transport, WAY_TYPES};
use crate::{
    CompanyId, Id, Map, Mode, Money, Owner, Pool, Price, RoadLayer, StationId, StationPart, Tile, TileIndex,
    TileKind, WaterClass, WaterKind, World, price, setting,
};

/// Each tile of a bridge or a tunnel counts as this many pieces.
const SPAN_WEIGHT: u32 = 4;
/// So does a tile of a level crossing, a lock or a ship depot.
const FITTING_WEIGHT: u32 = 2;
/// Two parallel tracks in opposite corners of a tile.
pub(super) const PARALLEL_TRACKS: [u8; 2] = [0b00_1100, 0b11_0000];

/// In the order of the API's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InfrastructureKind {
    Rail,
    Signals,
    Road,
    Canal,
    Station,
    Airport,
}

impl InfrastructureKind {
    pub const ALL: [Self; 6] =
        [Self::Rail, Self::Signals, Self::Road, Self::Canal, Self::Station, Self::Airport];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Infrastructure {
    /// By rail type.
    pub rail: [u32; WAY_TYPES],
    /// By road type.
    pub road: [u32; WAY_TYPES],
    signals: u32,
    canal: u32,
    station: u32,
    airports: u32,
}

impl Infrastructure {
    const NONE: Self = Self { rail: [0; _], road: [0; _], signals: 0, canal: 0, station: 0, airports: 0 };

    pub fn pieces(&self, kind: InfrastructureKind) -> u32 {
        match kind {
            InfrastructureKind::Rail => self.rail.into_iter().fold(0, u32::saturating_add),
            InfrastructureKind::Signals => self.signals,
            InfrastructureKind::Road => self.road.into_iter().fold(0, u32::saturating_add),
            InfrastructureKind::Canal => self.canal,
            InfrastructureKind::Station => self.station,
            InfrastructureKind::Airport => self.airports,
        }
    }

    fn counts(&mut self) -> impl Iterator<Item = &mut u32> {
        self.rail.iter_mut().chain(&mut self.road).chain([
            &mut self.signals,
            &mut self.canal,
            &mut self.station,
        ])
    }
}

impl Transport {
    /// Changes tiles, and the companies' counts with them. A span changes at both ends or at neither.
    pub(crate) fn replace_tiles(&mut self, map: &mut Map, tiles: &BTreeMap<TileIndex, Tile>) {
        let mut gone = vec![Infrastructure::NONE; self.infrastructure.len()];
        tiles.keys().for_each(|&at| count_tile(map, at, &mut gone));
        for (own, gone) in self.infrastructure.iter_mut().zip(&mut gone) {
            own.counts().zip(gone.counts()).for_each(|(count, gone)| *count = count.saturating_sub(*gone));
        }
        tiles.iter().for_each(|(&at, &tile)| map.set_tile(at, tile));
        tiles.keys().for_each(|&at| count_tile(map, at, &mut self.infrastructure));
    }
}

pub(super) fn count(map: &Map, stations: &Pool<StationId, Station>) -> Vec<Infrastructure> {
    let mut all = vec![Infrastructure::NONE; CompanyId::LIMIT];
    for station in stations.values().filter(|station| station.airport.is_some()) {
        if let Some(company) = station.owner.company() {
            all[company.index()].airports += 1;
        }
    }
    let is_bare = |tile: crate::Tile| match tile.kind() {
        TileKind::Clear | TileKind::Trees | TileKind::House | TileKind::Void => true,
        kind => kind == TileKind::Water && tile.owner().company().is_none(),
    };
    for at in map.indices().filter(|&at| !is_bare(map.tile(at))) {
        count_tile(map, at, &mut all);
    }
    all
}

fn count_tile(map: &Map, at: TileIndex, all: &mut [Infrastructure]) {
    let tile = map.tile(at);
    let add =
        |counter: Option<&mut u32>, pieces: u32| counter.map(|count| *count = count.saturating_add(pieces));
    // A span is counted whole, at its northern end.
    let span = tile.span_mode().map(|_| {
        let end = map.other_end(at).filter(|&end| end > at);
        end.map_or(0, |end| (map.distance_manhattan(at, end) + 1) * SPAN_WEIGHT)
    });
    for layer in RoadLayer::ALL {
        if let (Some(road_type), Owner::Company(company)) = (tile.road_type(layer), tile.road_owner(layer)) {
            let halves =
                if tile.is_plain_road() { tile.road_bits(layer).count_ones() } else { 2 * span.unwrap_or(1) };
            add(all[company.index()].road.get_mut(usize::from(road_type)), halves);
        }
    }
    let Some(own) = tile.owner().company().map(|company| &mut all[company.index()]) else { return };
    if let Some(rail_type) = tile.rail_type().filter(|_| !tile.is_blocked_platform()) {
        let tracks = tile.tracks().count_ones();
        let pieces = match () {
            _ if tile.is_level_crossing() => FITTING_WEIGHT,
            _ if PARALLEL_TRACKS.contains(&tile.tracks()) => tracks,
            _ => span.unwrap_or(tracks * tracks),
        };
        add(own.rail.get_mut(usize::from(rail_type)), pieces);
    }
    own.signals += tile.signal_count();
    own.station += u32::from(
        tile.station_part().is_some_and(|it| !matches!(it, StationPart::Airport | StationPart::Buoy)),
    );
    let is_afloat = matches!(tile.kind(), TileKind::Water | TileKind::Object)
        || matches!(tile.station_part(), Some(StationPart::Dock | StationPart::Buoy));
    let canal = u32::from(is_afloat && tile.water_class() == Some(WaterClass::Canal));
    let is_lock_chamber = tile.m5 & 0x0C == 0;
    let water = match tile.water_kind() {
        Some(WaterKind::Depot) => FITTING_WEIGHT + canal,
        // The middle of a lock stands for all three of its tiles.
        Some(WaterKind::Lock) if is_lock_chamber => 3 * FITTING_WEIGHT,
        _ => span.filter(|_| tile.span_mode() == Some(Mode::Water)).unwrap_or(canal),
    };
    add(Some(&mut own.canal), water);
}

impl World {
    /// Each piece costs more as the `network` that it is part of grows.
    fn upkeep_of(&self, price: Price, factor: i64, pieces: u32, network: u32, fraction_bits: u32) -> Money {
        if !self.settings.is_on(setting!("economy.infrastructure_maintenance")) {
            return 0;
        }
        let rounded_root = ((4 * u64::from(network)).isqrt() as i64 + 1) / 2;
        self.price(price).saturating_mul(factor).saturating_mul(i64::from(pieces) * (1 + rounded_root))
            >> fraction_bits
    }

    /// The monthly cost of one rail type.
    pub fn rail_upkeep(&self, own: &Infrastructure, rail_type: usize) -> Money {
        let (Some(way), Some(&pieces)) = (self.data.rail_types.get(rail_type), own.rail.get(rail_type))
        else {
            return 0;
        };
        self.upkeep_of(
            price!("infrastructure_rail"),
            way.upkeep,
            pieces,
            own.pieces(InfrastructureKind::Rail),
            11,
        )
    }

    /// The monthly cost of one road type.
    pub fn road_upkeep(&self, own: &Infrastructure, road_type: usize) -> Money {
        let (Some(way), Some(&pieces)) = (self.data.road_types.get(road_type), own.road.get(road_type))
        else {
            return 0;
        };
        // Roads are one network, and tramways another.
        let alike =
            self.data.road_types.iter().zip(own.road).filter(|(other, _)| other.is_tram == way.is_tram);
        let network = alike.map(|(_, pieces)| pieces).fold(0, u32::saturating_add);
        self.upkeep_of(price!("infrastructure_road"), way.upkeep, pieces, network, 12)
    }

    /// What a company pays each month for one kind of infrastructure.
    pub fn upkeep(&self, company: CompanyId, kind: InfrastructureKind) -> Money {
        let Some(own) = self.transport.infrastructure(company) else { return 0 };
        let pieces = own.pieces(kind);
        match kind {
            InfrastructureKind::Rail => (0..WAY_TYPES).map(|it| self.rail_upkeep(own, it)).sum(),
            InfrastructureKind::Road => (0..WAY_TYPES).map(|it| self.road_upkeep(own, it)).sum(),
            InfrastructureKind::Signals => {
                self.upkeep_of(price!("infrastructure_rail"), 15, pieces, pieces, 8)
            }
            InfrastructureKind::Canal => self.upkeep_of(price!("infrastructure_water"), 1, pieces, pieces, 6),
            InfrastructureKind::Station => {
                self.upkeep_of(price!("infrastructure_station"), 1, pieces, pieces, 7)
            }
            InfrastructureKind::Airport => {
                let stations = self
                    .scan(&self.transport.stations)
                    .values()
                    .filter(|it| it.owner == Owner::Company(company));
                let factor =
                    stations.filter_map(|it| Some(self.airport_model(it.airport.as_ref()?).upkeep)).sum();
                self.upkeep_of(price!("infrastructure_airport"), factor, 1, 0, 3)
            }
        }
    }
}
