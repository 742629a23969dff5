//! The road network, as far as a growing town needs to read and extend it.

use crate::{Map, Owner, RoadLayer, Side, Slope, Tile, TileIndex, TileKind, TownId, WaterKind, World};

/// A town as the owner of a tile.
const TOWN: u8 = 0x0F;
const ROAD_BRIDGE: u8 = 0x84;
const LONGEST_SPAN: usize = 4;

impl Side {
    /// The side that is a number of quarter turns further clockwise.
    pub(super) fn turned(self, quarters: u32) -> Self {
        Self::ALL[(self as usize + quarters as usize) % 4]
    }

    /// The tile that is `distance` away on this side.
    pub(super) fn from(self, map: &Map, at: TileIndex, distance: i32) -> Option<TileIndex> {
        let (dx, dy) = self.step();
        map.offset(at, dx * distance, dy * distance)
    }

    /// The heights of the two corners on this side of a tile.
    fn corners(self, map: &Map, at: TileIndex) -> [u8; 2] {
        let [west, south, east, north] = map.corners(at);
        [[north, east], [east, south], [south, west], [west, north]][self as usize]
    }
}

/// The sides by which a road leaves a tile, in the game's bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Links(u8);

impl Links {
    pub fn straight(side: Side) -> Self {
        Self::default().with(side).with(side.opposite())
    }

    pub fn with(self, side: Side) -> Self {
        Self(self.0 | side.road_bit())
    }

    pub fn has(self, side: Side) -> bool {
        self.with(side) == self
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn sides(self) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |&side| self.has(side))
    }
}

impl FromIterator<Side> for Links {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        sides.into_iter().fold(Self::default(), Self::with)
    }
}

/// A road or a level crossing that a town owns.
pub(super) fn is_town_road(tile: Tile) -> bool {
    tile.kind() == TileKind::Road
        && tile.road_type(RoadLayer::Road).is_some()
        && tile.road_owner(RoadLayer::Road) == Owner::Town
}

/// Where through traffic can leave a tile.
pub(super) fn links(tile: Tile) -> Links {
    match tile.road_bits(RoadLayer::Road) {
        bits if tile.is_plain_road() || tile.is_level_crossing() || tile.is_drive_through() => Links(bits),
        1.. if tile.span_mode().is_some() => Links::straight(tile.facing()),
        _ => Links::default(),
    }
}

/// The tile that a road leads to. A bridge or a tunnel leads to its other end.
pub(super) fn follow(map: &Map, at: TileIndex, side: Side) -> Option<TileIndex> {
    let tile = map.tile(at);
    if tile.span_mode().is_some() && tile.facing() == side {
        map.other_end(at)
    } else {
        map.neighbour(at, side)
    }
}

/// Half a tile of road, which the game clears without asking when something is built there.
pub(in crate::economy) fn is_road_end(tile: Tile) -> bool {
    tile.is_plain_road() && links(tile).0.count_ones() == 1 && tile.road_bits(RoadLayer::Tram) == 0
}

/// Land that a town may build on.
pub(super) fn is_free(map: &Map, at: TileIndex) -> bool {
    let tile = map.tile(at);
    let is_open = matches!(tile.kind(), TileKind::Clear | TileKind::Trees)
        || tile.water_kind() == Some(WaterKind::Coast);
    is_open && !map.slope(at).is_steep()
}

/// Whether a tile rises evenly towards a side or away from it.
pub(super) fn is_ramp(map: &Map, at: TileIndex, side: Side) -> bool {
    let ([a, b], [c, d]) = (side.corners(map, at), side.opposite().corners(map, at));
    a == b && c == d && a != c
}

/// The height at which a road leaves a tile. It follows a ramp, and is raised on foundations on other slopes.
pub(super) fn level(map: &Map, at: TileIndex, side: Side) -> u8 {
    let is_straight = links(map.tile(at)).sides().all(|other| Links::straight(side).has(other));
    if is_straight && is_ramp(map, at, side) { side.corners(map, at)[0] } else { map.max_height(at) }
}

/// Lays road towards the given sides, on free land or on a plain road.
pub(super) fn lay(world: &mut World, at: TileIndex, town: TownId, links: Links) {
    let (road_type, map) = (world.town_road_type(), &mut world.map);
    let mut tile = map.tile(at);
    if !tile.is_plain_road() {
        tile = Tile { m2: town.0, ..town_road(tile.blank(TileKind::Road), road_type) };
    }
    map.set_tile(at, Tile { m5: tile.m5 | links.0, ..tile });
}

/// The far end of a bridge that could start on free land and cross water or rails to free land.
pub(super) fn bridge_end(map: &Map, start: TileIndex, way: Side) -> Option<TileIndex> {
    // A bridge climbs from flat land, and runs level from land that falls away under it.
    let deck = |at, way: Side| match map.slope(at) {
        Slope::FLAT => Some(map.max_height(at).saturating_add(1)),
        _ => (is_ramp(map, at, way) && way.corners(map, at)[0] < map.max_height(at))
            .then(|| map.max_height(at)),
    };
    let height = deck(start, way)?;
    let is_spanned = |&at: &TileIndex| {
        let tile = map.tile(at);
        let is_obstacle = tile.water_kind() == Some(WaterKind::Open) || tile.is_plain_rail();
        is_obstacle && !tile.has_bridge_above() && map.max_height(at) < height
    };
    let span = map.ray(start, way).take(LONGEST_SPAN).take_while(is_spanned).count() as i32;
    let (end, beyond) = (way.from(map, start, span + 1)?, way.from(map, start, span + 2)?);
    let is_clear =
        [start, end, beyond].iter().all(|&at| is_free(map, at) && !map.tile(at).has_bridge_above());
    (span > 0 && is_clear && deck(end, way.opposite()) == Some(height)).then_some(end)
}

/// Builds a town's bridge between ends that [`bridge_end`] has found.
pub(super) fn build_bridge(world: &mut World, start: TileIndex, end: TileIndex, way: Side) {
    let (road_type, map) = (world.town_road_type(), &mut world.map);
    let spanned: Vec<_> = map.ray(start, way).take_while(|&at| at != end).collect();
    for at in spanned {
        let tile = map.tile(at);
        map.set_tile(at, Tile { kind_and_zone: tile.kind_and_zone | 4 << (way as u8 & 1), ..tile });
    }
    for (at, facing) in [(start, way), (end, way.opposite())] {
        let head = map.tile(at).blank(TileKind::TunnelOrBridge);
        map.set_tile(at, Tile { m5: ROAD_BRIDGE | facing as u8, m7: TOWN, ..town_road(head, road_type) });
    }
}

/// Gives a blank tile a town's road and no tram.
fn town_road(blank: Tile, road_type: u8) -> Tile {
    Tile { m1: TOWN, m3: 0xF0, m4: road_type, m8: 0x0FC0, ..blank }
}
