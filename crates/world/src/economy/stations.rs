//! What towns and industries notice of the stations around them.

use super::places::Places;
use super::{Industry, Town};
use crate::transport::{AirportModel, Station};
use crate::{IndustryId, StationId, TileIndex, TownId, World, setting};

/// Where the signs of the stations stand. Waypoints are left out.
pub(super) type Signs = Places<StationId>;

/// How far from its sign a station can take cargo: the greatest spread, and the greatest catchment.
const LONGEST_REACH: u32 = 64 + 10;

/// Must run whenever a station comes or goes.
pub(super) fn index_signs(world: &mut World) {
    let stations = world.transport.stations.iter().filter(|(_, station)| !station.is_waypoint());
    let signs = stations.map(|(id, station)| (id, station.xy)).filter(|&(_, at)| at.0 < world.map.size());
    world.economy.station_signs = Places::new(&world.map, signs);
}

/// The stations whose signs are at most `reach` from a tile along both axes.
pub(super) fn near(world: &World, at: TileIndex, reach: u32) -> impl Iterator<Item = (StationId, &Station)> {
    let ids = world.economy.station_signs.within(world.map.xy(at), reach);
    ids.filter_map(|id| Some((id, world.transport.stations.get(id)?)))
}

/// The stations that reach a tile.
pub(super) fn covering(world: &World, at: TileIndex) -> impl Iterator<Item = &Station> {
    near(world, at, LONGEST_REACH).map(|(_, station)| station).filter(move |it| world.station_covers(it, at))
}

/// The stations within a town's influence.
pub(super) fn in_town<'w>(world: &'w World, town: &Town) -> impl Iterator<Item = &'w Station> + use<'w> {
    let (centre, radius_squared) = (town.centre, town.zone_radius_squared(0));
    let stations = near(world, centre, radius_squared.isqrt()).map(|(_, station)| station);
    stations.filter(move |station| world.map.distance_square(station.xy, centre) <= radius_squared)
}

pub(super) fn add_offshore(world: &mut World, at: TileIndex) -> Option<StationId> {
    let station = world.add_oil_rig_station(at, world.closest_town(at)?);
    index_signs(world);
    station
}

pub(super) fn remove_offshore(world: &mut World, station: StationId) {
    world.remove_oil_rig_station(station);
    index_signs(world);
}

impl World {
    /// The stations that can take an industry's cargo, in no particular order.
    pub fn stations_around(&self, id: IndustryId) -> Vec<StationId> {
        let Some(industry @ &Industry { area, .. }) = self.economy.industries().get(id) else {
            return Vec::new();
        };
        if !self.is_servable(industry) {
            return industry.station.into_iter().collect();
        }
        let tiles: Vec<_> =
            self.map.tiles_in(area).filter(|&at| self.map.tile(at).industry() == Some(id)).collect();
        near(self, area.north, LONGEST_REACH + area.width.max(area.height))
            .filter(|(_, station)| tiles.iter().any(|&at| self.station_covers(station, at)))
            .map(|(station, _)| station)
            .collect()
    }

    /// How much more noise a town will put up with, or where noise is not counted, how many more airports.
    pub fn allowed_noise(&self, id: TownId) -> Option<i64> {
        let town = self.economy.towns().get(id)?;
        let airports = self.scan(&self.transport.stations).values().filter_map(|station| {
            station
                .airport
                .as_ref()
                .filter(|it| it.kind != AirportModel::OIL_RIG)
                .map(|it| (station.town, it))
        });
        if !self.settings.is_on(setting!("economy.station_noise_level")) {
            return Some((2 - airports.filter(|&(town, _)| town == id).count() as i64).max(0));
        }
        let tolerance = self.settings.get(setting!("difficulty.town_council_tolerance"));
        let people_per_unit = self.settings.get(match tolerance {
            0 => setting!("economy.town_noise_population[0]"),
            1 => setting!("economy.town_noise_population[1]"),
            2 => setting!("economy.town_noise_population[2]"),
            _ => setting!("economy.town_noise_population[3]"),
        });
        // An airport is heard in the town nearest to it, and less the further away that is.
        let heard = airports.filter_map(|(_, airport)| {
            self.exert(50 * (airport.area.width * airport.area.height) as usize);
            let (distance, town) =
                self.map.tiles_in(airport.area).filter_map(|at| self.nearest_town_centre(at)).min()?;
            let noise = self.airport_model(airport).noise;
            (town == id)
                .then(|| i64::from(noise.saturating_sub(distance / (8 + 4 * tolerance as u32)).max(1)))
        });
        let limit =
            if town.population == 0 { 0 } else { i64::from(town.population) / people_per_unit.max(1) + 3 };
        Some(limit - heard.sum::<i64>())
    }
}
