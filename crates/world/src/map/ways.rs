//! What a tile's bits mean for rails, roads, stations, bridges and tunnels.

use crate::{DepotId, Map, Owner, Slope, Tile, TileIndex, TileKind, WaterKind};

// The six pieces of track: two across the tile, and one past each corner.
const X: u8 = 0x01;
const Y: u8 = 0x02;
const UPPER: u8 = 0x04;
const LOWER: u8 = 0x08;
const LEFT: u8 = 0x10;
const RIGHT: u8 = 0x20;

/// The edge of a tile, and the direction that leads over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::NorthEast, Self::SouthEast, Self::SouthWest, Self::NorthWest];

    fn from_bits(bits: u8) -> Self {
        Self::ALL[usize::from(bits & 3)]
    }

    pub fn opposite(self) -> Self {
        Self::from_bits(self as u8 ^ 2)
    }

    /// Whether two sides are the same or opposite.
    pub fn is_in_line(self, other: Self) -> bool {
        self as u8 & 1 == other as u8 & 1
    }

    /// How x and y change with a step this way.
    pub fn step(self) -> (i32, i32) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }

    /// The half of a road that reaches this side.
    pub fn road_bit(self) -> u8 {
        8 >> self as u8
    }

    /// The three pieces of track that end on this side.
    pub fn tracks(self) -> u8 {
        [X | UPPER | RIGHT, Y | LOWER | RIGHT, X | LOWER | LEFT, Y | UPPER | LEFT][self as usize]
    }

    fn straight_road(self) -> u8 {
        self.road_bit() | self.opposite().road_bit()
    }

    /// The track that runs straight across a tile from this side.
    fn straight_track(self) -> u8 {
        self.tracks() & (X | Y)
    }
}

/// How things travel, in the game's numbers. Vehicles come in the same four kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Mode {
    Rail,
    Road,
    Water,
    Air,
}

impl Mode {
    pub fn from_number(number: i64) -> Option<Self> {
        [Self::Rail, Self::Road, Self::Water, Self::Air].get(usize::try_from(number).ok()?).copied()
    }
}

/// The two networks that share road tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoadLayer {
    Road,
    Tram,
}

impl RoadLayer {
    pub const ALL: [Self; 2] = [Self::Road, Self::Tram];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StationPart {
    Rail,
    Airport,
    TruckStop,
    BusStop,
    OilRig,
    Dock,
    Buoy,
    RailWaypoint,
    RoadWaypoint,
}

const NO_ROAD_TYPE: u8 = 63;

impl Tile {
    pub fn station_part(self) -> Option<StationPart> {
        use StationPart::*;
        let parts = [Rail, Airport, TruckStop, BusStop, OilRig, Dock, Buoy, RailWaypoint, RoadWaypoint];
        parts.get(usize::from(self.m6 >> 3 & 15)).copied().filter(|_| self.kind() == TileKind::Station)
    }

    /// A rail tile that is not a depot.
    pub fn is_plain_rail(self) -> bool {
        self.kind() == TileKind::Rail && self.m5 >> 6 < 2
    }

    /// A road tile that is neither a level crossing nor a depot.
    pub fn is_plain_road(self) -> bool {
        self.kind() == TileKind::Road && self.m5 >> 6 == 0
    }

    pub fn is_level_crossing(self) -> bool {
        self.kind() == TileKind::Road && self.m5 >> 6 == 1
    }

    pub fn is_road_stop(self) -> bool {
        matches!(self.station_part(), Some(StationPart::BusStop | StationPart::TruckStop))
    }

    pub fn is_drive_through(self) -> bool {
        (self.is_road_stop() && self.m5 >= 4) || self.station_part() == Some(StationPart::RoadWaypoint)
    }

    /// The rail, road or ship depot on this tile. Hangars belong to their stations.
    pub fn depot(self) -> Option<(Mode, DepotId)> {
        let mode = match self.kind() {
            TileKind::Rail if !self.is_plain_rail() => Mode::Rail,
            TileKind::Road if self.m5 >> 6 >= 2 => Mode::Road,
            _ if self.water_kind() == Some(WaterKind::Depot) => Mode::Water,
            _ => return None,
        };
        Some((mode, DepotId(self.m2)))
    }

    /// Where a depot or a road stop opens, or where a bridge or a tunnel leads.
    pub fn facing(self) -> Side {
        Side::from_bits(self.m5)
    }

    pub fn is_bridge_head(self) -> bool {
        self.kind() == TileKind::TunnelOrBridge && self.m5 & 0x80 != 0
    }

    pub fn is_tunnel_mouth(self) -> bool {
        self.kind() == TileKind::TunnelOrBridge && self.m5 & 0x80 == 0
    }

    pub fn bridge_type(self) -> Option<u8> {
        self.is_bridge_head().then_some(self.m6 >> 2 & 15)
    }

    /// What a bridge or a tunnel carries.
    pub fn span_mode(self) -> Option<Mode> {
        Mode::from_number((self.m5 >> 2 & 3).into()).filter(|_| self.kind() == TileKind::TunnelOrBridge)
    }

    /// The pieces of track on this tile, a bit for each, in the game's order.
    pub fn tracks(self) -> u8 {
        match self.kind() {
            _ if self.is_plain_rail() => self.m5 & 0x3F,
            _ if self.is_level_crossing() => self.facing().straight_track() ^ (X | Y),
            TileKind::Rail => self.facing().straight_track(),
            _ if self.span_mode() == Some(Mode::Rail)
                || matches!(self.station_part(), Some(StationPart::Rail | StationPart::RailWaypoint)) =>
            {
                self.facing().straight_track()
            }
            _ => 0,
        }
    }

    pub fn rail_type(self) -> Option<u8> {
        (self.tracks() != 0).then_some(self.m8 as u8 & 0x3F)
    }

    pub fn signal_count(self) -> u32 {
        if self.kind() == TileKind::Rail && self.m5 >> 6 == 1 { (self.m3 >> 4).count_ones() } else { 0 }
    }

    /// How many of its pieces of track have a signal. Only parallel ones can both have.
    pub fn signalled_tracks(self) -> u8 {
        if self.signal_count() == 0 {
            0
        } else {
            u8::from(self.m3 & 0xC0 != 0) + u8::from(self.m3 & 0x30 != 0)
        }
    }

    /// Whether the sea reaches the part of a rail tile that the track leaves free.
    pub fn has_wet_track_bed(self) -> bool {
        self.is_plain_rail() && self.m4 & 15 == 13
    }

    pub fn has_road_works(self) -> bool {
        self.is_plain_road() && self.m6 >> 3 & 7 >= 6
    }

    /// The type of the signal that a train meets when it enters from a side, and whether that is two-way.
    pub fn signal_facing(self, from: Side) -> Option<(u8, bool)> {
        // A tile has two pairs of signals. This is the one that each track has towards each side.
        const SLOTS: [[(u8, u8); 3]; 4] = [
            [(RIGHT, 1), (X, 4), (UPPER, 4)],
            [(RIGHT, 2), (Y, 4), (LOWER, 1)],
            [(LOWER, 2), (X, 8), (LEFT, 8)],
            [(UPPER, 8), (Y, 8), (LEFT, 4)],
        ];
        let present = if self.signal_count() > 0 { self.m3 >> 4 } else { 0 };
        let is_there = |&(track, slot): &(u8, u8)| self.tracks() & track != 0 && present & slot != 0;
        let (_, slot) = SLOTS[from as usize].into_iter().find(is_there)?;
        let (pair, kind) = if slot >= 4 { (0x0C, self.m2) } else { (0x03, self.m2 >> 4) };
        Some((kind as u8 & 7, present & pair == pair))
    }

    pub fn road_type(self, layer: RoadLayer) -> Option<u8> {
        let may_have_road = self.kind() == TileKind::Road
            || self.is_road_stop()
            || self.is_drive_through()
            || self.span_mode() == Some(Mode::Road);
        let road_type = match layer {
            RoadLayer::Road => self.m4 & 0x3F,
            RoadLayer::Tram => (self.m8 >> 6) as u8 & 0x3F,
        };
        (may_have_road && road_type != NO_ROAD_TYPE).then_some(road_type)
    }

    /// The sides that a road reaches, as [`Side::road_bit`]s. A bridge or a tunnel has only its open side.
    pub fn road_bits(self, layer: RoadLayer) -> u8 {
        match layer {
            _ if self.road_type(layer).is_none() => 0,
            RoadLayer::Road if self.is_plain_road() => self.m5 & 15,
            RoadLayer::Tram if self.is_plain_road() => self.m3 & 15,
            _ if self.is_level_crossing() || self.is_drive_through() => self.facing().straight_road(),
            _ if self.kind() == TileKind::TunnelOrBridge => self.facing().opposite().road_bit(),
            _ => self.facing().road_bit(),
        }
    }

    pub fn road_owner(self, layer: RoadLayer) -> Owner {
        match layer {
            _ if self.depot().is_some() => self.owner(),
            RoadLayer::Road if self.is_plain_road() => self.owner(),
            RoadLayer::Road => Owner::from_byte(self.m7 & 0x1F),
            // Four bits cannot say "nobody", so they say "town", which owns no trams.
            RoadLayer::Tram if self.m3 >> 4 == 15 => Owner::Nobody,
            RoadLayer::Tram => Owner::from_byte(self.m3 >> 4),
        }
    }

    /// Whether a one-way road lets vehicles drive in the given direction.
    pub fn allows_driving(self, towards: Side) -> bool {
        let ban = if matches!(towards, Side::NorthEast | Side::SouthEast) { 0x10 } else { 0x20 };
        !self.is_plain_road() || self.m5 & ban == 0
    }

    fn has_usable_road(self, layer: RoadLayer) -> bool {
        if !self.is_plain_road() {
            return self.road_type(layer).is_some();
        }
        let is_closed = layer == RoadLayer::Road && self.m5 & 0x30 == 0x30;
        self.road_bits(layer).count_ones() > 1 && !self.has_road_works() && !is_closed
    }
}

impl Map {
    pub fn neighbour(&self, at: TileIndex, side: Side) -> Option<TileIndex> {
        let (dx, dy) = side.step();
        self.offset(at, dx, dy)
    }

    /// The side of `from` on which `to` lies, if they are neighbours.
    pub fn side_towards(&self, from: TileIndex, to: TileIndex) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.neighbour(from, side) == Some(to))
    }

    /// The tiles in a straight line from a tile, which is left out, to the edge of the map.
    pub fn ray(&self, from: TileIndex, towards: Side) -> impl Iterator<Item = TileIndex> {
        std::iter::successors(Some(from), move |&at| self.neighbour(at, towards)).skip(1)
    }

    /// The far end of the bridge or the tunnel that starts on a tile.
    pub fn other_end(&self, from: TileIndex) -> Option<TileIndex> {
        let start = self.tile(from);
        start.span_mode()?;
        let floor = self.min_height(from);
        // Spans never overlap along their line, so the first end that lies in it decides.
        let end = self.ray(from, start.facing()).find(|&at| {
            let end = self.tile(at);
            let is_same_kind = match start.is_bridge_head() {
                true => end.is_bridge_head(),
                false => end.is_tunnel_mouth() && self.min_height(at) == floor,
            };
            is_same_kind && end.facing().straight_track() == start.facing().straight_track()
        });
        end.filter(|&end| self.tile(end).facing() != start.facing())
    }

    /// Whether a tile has track on its one raised corner and the sea on the rest.
    pub fn is_half_flooded(&self, at: TileIndex) -> bool {
        self.tile(at).has_wet_track_bed() && self.shape(at).has_one_raised_corner()
    }

    /// Whether a vehicle could cross a tile.
    pub fn carries(&self, at: TileIndex, mode: Mode) -> bool {
        let tile = self.tile(at);
        match mode {
            Mode::Rail => tile.tracks() != 0 && !tile.is_blocked_platform(),
            Mode::Road => RoadLayer::ALL.into_iter().any(|layer| tile.has_usable_road(layer)),
            Mode::Water => self.waterways(at) != 0,
            Mode::Air => false,
        }
    }

    /// The lines along which ships can cross a tile, in the bits of [`Tile::tracks`].
    pub fn waterways(&self, at: TileIndex) -> u8 {
        const ALL: u8 = 0x3F;
        let (tile, slope) = (self.tile(at), self.slope(at));
        // A ship passes a shore only where one corner is dry, along the opposite corner.
        let along_shore = match slope.0 {
            Slope::WEST => RIGHT,
            Slope::SOUTH => UPPER,
            Slope::EAST => LEFT,
            Slope::NORTH => LOWER,
            _ => 0,
        };
        match tile.water_kind() {
            Some(WaterKind::Open) if slope == Slope::FLAT => ALL,
            Some(WaterKind::Coast) => along_shore,
            Some(WaterKind::Lock) => tile.facing().straight_track(),
            Some(WaterKind::Depot) => Side::from_bits(tile.m5 >> 1).straight_track(),
            _ if tile.has_wet_track_bed() => along_shore,
            _ if tile.station_part() == Some(StationPart::Buoy) => ALL,
            _ if tile.span_mode() == Some(Mode::Water) => tile.facing().straight_track(),
            _ => 0,
        }
    }

    /// Whether a tile is under snow, in a climate that has snow above `snow_line`.
    pub fn is_snowy(&self, at: TileIndex, snow_line: u8) -> bool {
        const SNOWY_TRACK_BED: u8 = 12;
        let tile = self.tile(at);
        match tile.kind() {
            TileKind::Clear => tile.ground() == Some(crate::Ground::Snow) && tile.density() >= 2,
            TileKind::Trees => matches!(tile.m2 >> 6 & 7, 2 | 4) && tile.m2 >> 4 & 3 >= 2,
            TileKind::Rail => tile.m4 & 15 == SNOWY_TRACK_BED,
            TileKind::Road | TileKind::TunnelOrBridge => tile.m7 & 0x20 != 0,
            TileKind::Water | TileKind::Void => self.min_height(at) > snow_line,
            _ => self.max_height(at) > snow_line,
        }
    }
}
