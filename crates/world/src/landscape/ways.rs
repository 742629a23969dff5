//! Clearing roads, rails, bridges and tunnels, and the refusals for depots and stations.

use super::allowances::Work;
use super::demolition::Intent;
use super::plan::Plan;
use crate::command::ensure;
use crate::transport::WayType;
use crate::{
    ErrorCode, Mode, Money, Owner, Refusal, RoadLayer, Side, StationPart, Tile, TileIndex, World, price,
    setting,
};

/// The ratings that lenient, tolerant and hostile councils ask of a company that would remove something.
const RATING_FOR_ROAD: [i16; 3] = [16, 64, 112];
const RATING_FOR_SPAN: [i16; 3] = [144, 208, 400];

/// Taking up a way gives back up to three quarters of what it cost to lay.
fn salvage(price: Money, way: Option<&WayType>) -> Money {
    way.map_or(0, |way| (price * way.price) >> 3) * 3 / 4
}

impl World {
    /// What it costs to remove the half of a road or a tramway that reaches one side of a tile.
    fn road_removal(&self, tile: Tile, layer: RoadLayer) -> Money {
        match (tile.road_type(layer), layer) {
            (None, _) => 0,
            (Some(_), RoadLayer::Road) => self.price(price!("clear_road")),
            (Some(kind), RoadLayer::Tram) => {
                let salvage = salvage(self.price(price!("build_road")), self.way_type(Mode::Road, kind));
                self.price(price!("clear_road")) - salvage
            }
        }
    }

    /// What it costs to remove one piece of track, which is less than nothing.
    fn track_removal(&self, tile: Tile) -> Money {
        tile.rail_type().map_or(0, |kind| {
            let salvage = salvage(self.price(price!("build_rail")), self.way_type(Mode::Rail, kind));
            self.price(price!("clear_rail")).max(-salvage)
        })
    }
}

impl Plan<'_> {
    pub fn clear_road(&mut self, at: TileIndex, intent: Intent) -> Result<(), Refusal> {
        let tile = self.world.map.tile(at);
        let is_stub = tile.is_plain_road()
            && tile.road_bits(RoadLayer::Road).is_power_of_two()
            && tile.road_bits(RoadLayer::Tram) == 0;
        if !is_stub {
            intent.require_demolition()?;
        }
        if tile.depot().is_some() {
            return self.clear_depot(at);
        }
        self.require_vacant(at)?;
        let layers = if tile.is_plain_road() { RoadLayer::ALL } else { [RoadLayer::Tram, RoadLayer::Road] };
        for layer in layers.into_iter().filter(|&layer| tile.road_type(layer).is_some()) {
            self.ask_for_road(at, layer)?;
            ensure(!tile.has_road_works(), ErrorCode::RoadWorksInProgress)?;
            self.cost += self.world.road_removal(tile, layer) * i64::from(tile.road_bits(layer).count_ones());
        }
        // A crossing's track goes too if it is the company's, at no cost and for no refund.
        if tile.is_plain_road() || self.owns(tile.owner()) {
            self.changes.work.push((Work::Clearing, tile.is_level_crossing().into()));
            self.strip(at);
        } else {
            self.put(at, tile.without_crossing_roads());
        }
        Ok(())
    }

    /// Refuses unless the owner of a road lets it be removed. A town minds more if that cuts a connection.
    fn ask_for_road(&mut self, at: TileIndex, layer: RoadLayer) -> Result<(), Refusal> {
        let (world, tile) = (self.world, self.world.map.tile(at));
        match tile.road_owner(layer) {
            _ if self.company.is_none() && layer == RoadLayer::Road => return Ok(()),
            Owner::Town if world.has_magic_bulldozer() => return Ok(()),
            Owner::Town => {}
            owner => return self.require_own_or_free(owner),
        }
        let town = world.closest_town(at);
        self.require_rating(town, RATING_FOR_ROAD)?;
        let reaches = |at, side: Side| world.map.tile(at).road_bits(layer) & side.road_bit() != 0;
        let is_linked = |&side: &Side| {
            reaches(at, side)
                && world.map.neighbour(at, side).is_some_and(|next| reaches(next, side.opposite()))
        };
        let is_through = Side::ALL.into_iter().filter(is_linked).count() > 1;
        let may_cut = world.settings.is_on(setting!("construction.extra_dynamite"));
        ensure(may_cut || !is_through, ErrorCode::LocalAuthorityRefuses)?;
        self.rate(town, if is_through { -50 } else { -18 }, -100);
        Ok(())
    }

    pub fn clear_rail(&mut self, at: TileIndex, intent: Intent) -> Result<(), Refusal> {
        let (world, tile) = (self.world, self.world.map.tile(at));
        self.require_own(tile.owner())?;
        intent.require_demolition()?;
        if tile.depot().is_some() {
            return self.clear_depot(at);
        }
        let is_clear = world.transport.traffic.on(at).all(|it| !it.fouls(tile.tracks()));
        ensure(is_clear, ErrorCode::VehicleInTheWay)?;
        self.cost += world.track_removal(tile) * i64::from(tile.tracks().count_ones());
        self.pay(price!("clear_signals"), tile.signalled_tracks().into());
        if world.map.is_half_flooded(at) {
            self.require_vacant(at)?;
            self.pay(price!("clear_water"), 1);
        }
        self.strip(at);
        Ok(())
    }

    pub fn clear_span(&mut self, at: TileIndex) -> Result<(), Refusal> {
        let (world, tile) = (self.world, self.world.map.tile(at));
        let may_blast =
            world.settings.is_on(setting!("construction.extra_dynamite")) || world.has_magic_bulldozer();
        match tile.span_mode() {
            Some(Mode::Road) => {
                for layer in RoadLayer::ALL.into_iter().filter(|&layer| tile.road_type(layer).is_some()) {
                    match tile.road_owner(layer) {
                        Owner::Town if may_blast => {}
                        Owner::Town => self.require_own(tile.owner())?,
                        owner => self.require_own_or_free(owner)?,
                    }
                }
            }
            _ => self.require_own_or_free(tile.owner())?,
        }
        let end = world.map.other_end(at).ok_or(ErrorCode::Unknown)?;
        let mut traffic = world.transport.traffic.on(at).chain(world.transport.traffic.on(end));
        ensure(traffic.all(|it| it.mode == Mode::Air), ErrorCode::VehicleInTheWay)?;
        if tile.owner() == Owner::Town {
            self.require_rating(world.closest_town(at), RATING_FOR_SPAN)?;
            self.rate(world.closest_town(at), -250, 0);
        }
        let structure = match tile.span_mode() {
            Some(Mode::Water) => price!("clear_aqueduct"),
            _ if tile.is_bridge_head() => price!("clear_bridge"),
            _ => price!("clear_tunnel"),
        };
        let roads: Money = RoadLayer::ALL.into_iter().map(|layer| 2 * world.road_removal(tile, layer)).sum();
        let length = i64::from(world.map.distance_manhattan(at, end)) + 1;
        self.cost += (world.price(structure) + roads + world.track_removal(tile)) * length;
        let below = world.map.ray(at, tile.facing()).take_while(|&next| tile.is_bridge_head() && next != end);
        below.for_each(|next| self.put(next, world.map.tile(next).without_bridge_above()));
        self.strip(at);
        self.strip(end);
        Ok(())
    }

    pub fn clear_depot(&mut self, at: TileIndex) -> Result<(), Refusal> {
        self.require_own(self.world.map.tile(at).owner())?;
        self.require_vacant(at)?;
        Err(Refusal::Unsupported("removing depots".into()))
    }

    pub fn clear_station(&mut self, at: TileIndex) -> Result<(), Refusal> {
        let tile = self.world.map.tile(at);
        match tile.station_part() {
            Some(StationPart::OilRig) => return Err(ErrorCode::Unknown.into()),
            Some(StationPart::Buoy) => ensure(self.company.is_some(), ErrorCode::Unknown)?,
            _ => {
                if tile.is_drive_through() && tile.road_owner(RoadLayer::Road) == Owner::Town {
                    self.ask_for_road(at, RoadLayer::Road)?;
                }
                self.require_own(tile.owner())?;
            }
        }
        Err(Refusal::Unsupported("removing stations, waypoints and buoys".into()))
    }
}
