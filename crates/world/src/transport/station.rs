//! Stations and waypoints.

use std::collections::{BTreeMap, BTreeSet};

use coupler_savegame::{Record, Result, Savegame};
use serde::{Deserialize, Serialize};

use super::{Airport, AirportModel, Transport};
use crate::economy::IndustryTypeId;
use crate::load::custom_name;
use crate::{
    Area, CargoId, Date, Id, Map, Owner, Pool, StationId, StationPart, Tile, TileIndex, TileKind, TownId,
    World, names, setting,
};

/// The reach of every kind of station when catchments are not modified.
pub const PLAIN_CATCHMENT: u32 = 4;
/// Stations count time in periods of this many ticks.
const PERIOD: u64 = 185;

/// What a station consists of, in the game's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facilities(pub u8);

impl Facilities {
    pub const RAIL: u8 = 0x01;
    pub const TRUCK_STOP: u8 = 0x02;
    pub const BUS_STOP: u8 = 0x04;
    pub const AIRPORT: u8 = 0x08;
    pub const DOCK: u8 = 0x10;
    pub const WAYPOINT: u8 = 0x80;

    pub fn has_any(self, bits: u8) -> bool {
        self.0 & bits != 0
    }
}

/// An amount of cargo with its first station and its next. 0xFFFF stands for any station.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parcel {
    pub from: StationId,
    pub via: StationId,
    pub amount: u32,
}

/// A station's dealings in one cargo.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goods {
    pub is_accepted: bool,
    /// From 0 to 255, once a vehicle has tried to load the cargo.
    pub rating: Option<u8>,
    pub waiting: Vec<Parcel>,
    /// Waiting too, but promised to a vehicle that is loading.
    pub reserved: u32,
    /// The monthly flows that cargo distribution has planned.
    pub planned: Vec<Parcel>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Station {
    pub custom_name: Option<String>,
    /// The game's number for the pattern of its name.
    pub(crate) name_pattern: u16,
    /// The type of the industry that it is named after, if a NewGRF gives that a name for stations.
    pub(crate) named_after: Option<IndustryTypeId>,
    /// Tells apart the waypoints of one town.
    pub(crate) serial: u16,
    pub town: TownId,
    pub owner: Owner,
    /// Where its sign stands.
    pub xy: TileIndex,
    pub built: Date,
    pub facilities: Facilities,
    /// In the order of their indices.
    #[serde(skip)]
    pub tiles: Vec<TileIndex>,
    pub first_bus_stop: Option<TileIndex>,
    pub first_truck_stop: Option<TileIndex>,
    pub airport: Option<Airport>,
    /// In periods of 185 ticks.
    pub time_since_load: u8,
    pub time_since_unload: u8,
    /// A bit for each cargo that it takes even where no industry does.
    pub(crate) always_accepted: u64,
    /// Only the cargoes that it has to do with.
    pub goods: BTreeMap<CargoId, Goods>,
}

impl Station {
    pub fn is_waypoint(&self) -> bool {
        self.facilities.has_any(Facilities::WAYPOINT)
    }

    /// Whether a vehicle has loaded or unloaded in the last 50 days.
    pub fn is_served(&self) -> bool {
        self.time_since_load.min(self.time_since_unload) <= 20
    }

    fn new(town: TownId, xy: TileIndex, built: Date, facilities: Facilities, name_pattern: u16) -> Self {
        Self {
            custom_name: None,
            name_pattern,
            named_after: None,
            serial: 0,
            town,
            owner: Owner::Nobody,
            xy,
            built,
            facilities,
            tiles: Vec::new(),
            first_bus_stop: None,
            first_truck_stop: None,
            airport: None,
            time_since_load: u8::MAX,
            time_since_unload: u8::MAX,
            always_accepted: 0,
            goods: BTreeMap::new(),
        }
    }

    fn load_base(base: &Record) -> Result<Self> {
        let town = base.reference("town")?.and_then(|town| TownId::from_index(town as usize));
        let town = town.ok_or_else(|| base.invalid("town", "names no town"))?;
        let (xy, built) = (TileIndex(base.int("xy")?), Date(base.int("build_date")?));
        Ok(Self {
            custom_name: custom_name(base, "name")?,
            owner: Owner::from_byte(base.int("owner")?),
            ..Self::new(town, xy, built, Facilities(base.int("facilities")?), base.int("string_id")?)
        })
    }
}

/// The first station and the size of each cargo packet.
type Packets = BTreeMap<u32, (StationId, u16)>;

pub(super) fn load(save: &Savegame, map: &Map) -> Result<Pool<StationId, Station>> {
    let (mut stops, mut packets) = (BTreeMap::new(), Packets::new());
    for record in save.records("ROAD")? {
        let record = record?;
        stops.insert(record.index(), TileIndex(record.int("xy")?));
    }
    for record in save.records("CAPA")? {
        let record = record?;
        packets.insert(record.index(), (StationId(record.int("source")?), record.int("count")?));
    }
    let mut stations = Pool::load(save, "STNN", |record| {
        if let Some(waypoint) = record.optional("waypoint")? {
            return Ok(Some(Station {
                serial: waypoint.int("town_cn")?,
                ..Station::load_base(&waypoint.child("base")?)?
            }));
        }
        let record = record.child("normal")?;
        let first_stop = |field| Ok(record.reference(field)?.and_then(|stop| stops.get(&stop).copied()));
        let mut goods = BTreeMap::new();
        for (cargo, entry) in (0..CargoId::LIMIT as u8).zip(record.list("goods")?) {
            goods.extend(load_goods(&entry, &packets)?.map(|entry| (CargoId(cargo), entry)));
        }
        Ok(Some(Station {
            first_bus_stop: first_stop("bus_stops")?,
            first_truck_stop: first_stop("truck_stops")?,
            airport: load_airport(&record)?,
            time_since_load: record.int("time_since_load")?,
            time_since_unload: record.int("time_since_unload")?,
            named_after: Some(record.int("indtype")?).filter(|&kind| kind < 240),
            always_accepted: record.int("always_accepted")?,
            goods,
            ..Station::load_base(&record.child("base")?)?
        }))
    })?;
    for at in map.indices() {
        if let Some(id) = map.tile(at).station() {
            let missing =
                || save.invalid("MAP2", format!("tile {at} is part of station {id}, which does not exist"));
            stations.get_mut(id).ok_or_else(missing)?.tiles.push(at);
        }
    }
    Ok(stations)
}

fn load_airport(record: &Record) -> Result<Option<Airport>> {
    let (kind, flags): (u8, u64) = (record.int("airport.type")?, record.int("airport.flags")?);
    // The game counts eighths of a turn.
    let turns = record.int::<u8>("airport.rotation")? / 2;
    Ok(Area::load(record, "airport")?.map(|area| Airport { area, kind, turns, is_closed: flags >> 63 != 0 }))
}

fn load_goods(record: &Record, packets: &Packets) -> Result<Option<Goods>> {
    let status: u8 = record.int("status")?;
    let mut goods = Goods {
        is_accepted: status & 1 != 0,
        rating: if status & 2 != 0 { Some(record.int("rating")?) } else { None },
        reserved: record.int("cargo.reserved_count")?,
        ..Goods::default()
    };
    for queue in record.list("cargo")? {
        let via = StationId(queue.int("first")?);
        let mut by_source = BTreeMap::<StationId, u32>::new();
        for reference in queue.ints::<u32>("second")? {
            let packet = packets.get(&reference.wrapping_sub(1));
            let &(from, count) =
                packet.ok_or_else(|| queue.invalid("second", "names cargo that does not exist"))?;
            let amount = by_source.entry(from).or_default();
            *amount = amount.saturating_add(count.into());
        }
        goods.waiting.extend(by_source.into_iter().map(|(from, amount)| Parcel { from, via, amount }));
    }
    for flow in record.list("flow")? {
        let (from, via) = (StationId(flow.int("source")?), StationId(flow.int("via")?));
        goods.planned.push(Parcel { from, via, amount: flow.int("share")? });
    }
    Ok((goods != Goods::default()).then_some(goods))
}

impl Transport {
    #[inline]
    pub(crate) fn age_stations(&mut self, ticks: u64) {
        if ticks.is_multiple_of(PERIOD) {
            for station in self.stations.values_mut() {
                station.time_since_load = station.time_since_load.saturating_add(1);
                station.time_since_unload = station.time_since_unload.saturating_add(1);
            }
        }
    }

    /// Notes that cargo has been loaded or unloaded at a station.
    pub(crate) fn serve_station(&mut self, id: StationId) {
        if let Some(station) = self.stations.get_mut(id) {
            (station.time_since_load, station.time_since_unload) = (0, 0);
        }
    }
}

impl World {
    /// How many tiles a part of a station reaches. `airport` is the model, where the part is one.
    pub fn catchment_of(&self, part: StationPart, airport: Option<&AirportModel>) -> u32 {
        use StationPart::*;
        match part {
            Buoy | RailWaypoint | RoadWaypoint => 0,
            _ if !self.settings.is_on(setting!("station.modified_catchment")) => PLAIN_CATCHMENT,
            BusStop | TruckStop => 3,
            Rail | OilRig => 4,
            Dock => 5,
            Airport => airport.map_or(0, |model| model.catchment),
        }
    }

    /// Each tile of a station, with the square that it reaches.
    fn reaches<'a>(&'a self, station: &'a Station) -> impl Iterator<Item = Area> + 'a {
        station.tiles.iter().filter_map(move |&at| {
            self.exert(10);
            let radius = self.catchment_of(
                self.map.tile(at).station_part()?,
                station.airport.as_ref().map(|airport| self.airport_model(airport)),
            );
            (radius > 0).then(|| self.map.grow(Area::single(at), radius))
        })
    }

    /// The one industry that an oil rig's station serves, where a setting keeps it to that.
    fn exclusive_industry(&self, station: &Station) -> Option<crate::IndustryId> {
        let is_exclusive = self.map.tile(station.xy).station_part() == Some(StationPart::OilRig)
            && !self.settings.is_on(setting!("station.serve_neutral_industries"));
        self.map.tile(self.map.offset(station.xy, 0, 1).filter(|_| is_exclusive)?).industry()
    }

    pub fn station_covers(&self, station: &Station, at: TileIndex) -> bool {
        match self.exclusive_industry(station) {
            Some(industry) => self.map.tile(at).industry() == Some(industry),
            None => self.reaches(station).any(|area| self.map.area_contains(area, at)),
        }
    }

    /// The tiles whose cargo a station can take and deliver.
    pub fn catchment(&self, station: &Station) -> BTreeSet<TileIndex> {
        let industry = self.exclusive_industry(station);
        let tiles = self.reaches(station).flat_map(|area| self.map.tiles_in(area));
        tiles
            .inspect(|_| self.exert(20))
            .filter(|&at| self.map.is_valid(at))
            .filter(|&at| industry.is_none() || self.map.tile(at).industry() == industry)
            .collect()
    }

    /// The house and industry tiles of a station's catchment, in the order of their indices.
    pub(crate) fn buildings_reached(&self, station: &Station) -> BTreeSet<TileIndex> {
        let industry = self.exclusive_industry(station);
        let tiles = self.reaches(station).flat_map(|area| self.map.tiles_in(area));
        tiles
            .filter(|&at| matches!(self.map.tile(at).kind(), TileKind::House | TileKind::Industry))
            .filter(|&at| industry.is_none() || self.map.tile(at).industry() == industry)
            .collect()
    }

    pub fn is_hangar(&self, at: TileIndex) -> bool {
        let station = self.map.tile(at).station().and_then(|id| self.transport.stations.get(id));
        let airport = station.and_then(|station| station.airport.as_ref());
        airport.is_some_and(|airport| self.hangars(airport).any(|hangar| hangar == at))
    }

    /// Turns a tile of a finished oil rig into its station, which belongs to nobody.
    pub(crate) fn add_oil_rig_station(&mut self, at: TileIndex, town: TownId) -> Option<StationId> {
        let taken: BTreeSet<u16> = self
            .transport
            .stations
            .values()
            .filter(|it| it.town == town && it.named_after.is_none())
            .map(|it| it.name_pattern)
            .collect();
        let facilities = Facilities(Facilities::AIRPORT | Facilities::DOCK);
        let name = |kind: IndustryTypeId| self.data.industry_type(kind)?.station_name.as_ref();
        let in_town = self.transport.stations.values().filter(|it| it.town == town);
        let used: Vec<_> = in_town.filter_map(|it| name(it.named_after?)).collect();
        let industry = self.map.tile(at).industry().and_then(|id| self.economy.industries().get(id));
        let named_after =
            industry.map(|it| it.kind).filter(|&kind| name(kind).is_some_and(|it| !used.contains(&it)));
        let id = self.transport.stations.add(Station {
            named_after,
            tiles: vec![at],
            airport: Some(Airport {
                area: Area::single(at),
                kind: AirportModel::OIL_RIG,
                turns: 0,
                is_closed: false,
            }),
            ..Station::new(town, at, self.clock.calendar.date(), facilities, names::oil_rig_pattern(&taken))
        })?;
        let rig = self.map.tile(at);
        let (m1, m6) = (rig.m1 & 0x60 | 0x10, (StationPart::OilRig as u8) << 3);
        self.map.set_tile(at, Tile { m1, m2: id.0, m6, ..rig.blank(TileKind::Station) });
        Some(id)
    }

    /// Removes the station of an oil rig that closes. The caller restores the tile.
    pub(crate) fn remove_oil_rig_station(&mut self, id: StationId) {
        self.transport.stations.remove(id);
    }
}
