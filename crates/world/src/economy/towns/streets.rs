//! Where a town grows.
//!
//! A step of growth is a stroll from the centre along the town's roads. It ends at the first place where a
//! house or a piece of street can be added. This is a model: towns keep their layouts and grow about as fast
//! as in the game, but they never reshape land and build no tunnels or level crossings.

use serde::{Deserialize, Serialize};

use super::houses::build_house;
use super::roads::{self, Links};
use crate::economy::places::outwards;
use crate::{Map, Side, Slope, TileIndex, TownId, World, setting};

/// How a town lays out its streets. The values are those of the script API.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    #[default]
    Original,
    BetterRoads,
    Grid2,
    Grid3,
}

impl Layout {
    pub fn from_number(number: usize) -> Option<Self> {
        [Self::Original, Self::BetterRoads, Self::Grid2, Self::Grid3].get(number).copied()
    }

    /// The least number of tiles between parallel streets.
    fn block(self) -> i32 {
        match self {
            Self::Original => 1,
            Self::BetterRoads | Self::Grid2 => 2,
            Self::Grid3 => 3,
        }
    }

    /// The streets that a grid has on a tile, or `None` if the layout is free.
    pub(super) fn grid_links(self, map: &Map, centre: TileIndex, at: TileIndex) -> Option<Links> {
        let ((cx, cy), (x, y)) = (map.xy(centre), map.xy(at));
        let is_on_line = |side| {
            let across =
                if Links::straight(Side::NorthEast).has(side) { y.abs_diff(cy) } else { x.abs_diff(cx) };
            across.is_multiple_of(self.block() as u32 + 1)
        };
        matches!(self, Self::Grid2 | Self::Grid3)
            .then(|| Side::ALL.into_iter().filter(|&s| is_on_line(s)).collect())
    }

    /// How many tiles a stroll may take in a town with this many houses.
    fn stroll(self, houses: u32) -> u32 {
        10 + houses * [4, 2, 1, 1][self as usize] / 9
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    /// Houses start as building sites.
    Gradual,
    /// Most houses are finished at once, and streets are built whatever the settings say.
    Founding,
}

/// Tries one step of growth, and says whether anything was built.
pub(super) fn grow(world: &mut World, id: TownId, pace: Pace) -> bool {
    let Some(town) = world.economy.towns().get(id) else { return false };
    let (centre, layout, length) = (town.centre, town.layout, town.layout.stroll(town.houses));
    let builds_streets = pace == Pace::Founding || world.settings.is_on(setting!("economy.allow_town_roads"));
    Stroll { world, town: id, centre, layout, pace, builds_streets }.take(length).unwrap_or(false)
}

struct Stroll<'w> {
    world: &'w mut World,
    town: TownId,
    centre: TileIndex,
    layout: Layout,
    pace: Pace,
    builds_streets: bool,
}

impl Stroll<'_> {
    /// `None` is a stroll that came to a dead end.
    fn take(&mut self, length: u32) -> Option<bool> {
        let start = outwards(&self.world.map, self.centre, 2).find(|&at| !self.links(at).is_empty());
        let Some(mut at) = start else { return self.lay_first_street() };
        let mut came_from = None;
        for _ in 0..=length {
            self.world.exert(60);
            let side = Side::ALL[self.world.random.below(4) as usize];
            if self.develop(at, side) == Some(true) {
                return Some(true);
            }
            let ways = self.links(at).sides().filter(|&way| Some(way) != came_from && self.leads_on(at, way));
            let ways: Links = ways.collect();
            let way = ways.sides().nth(self.world.random.below(ways.sides().count() as u32) as usize)?;
            let next = roads::follow(&self.world.map, at, way)?;
            if !self.links(next).has(way.opposite()) {
                return Some(self.extend(at, way, next));
            }
            let tile = self.world.map.tile(next);
            if roads::is_town_road(tile) && tile.town() != Some(self.town) {
                return None;
            }
            (at, came_from) = (next, Some(way.opposite()));
        }
        None
    }

    fn links(&self, at: TileIndex) -> Links {
        roads::links(self.world.map.tile(at))
    }

    /// Whether there is a road beyond a side, or could be. A town that lays no streets avoids their stubs.
    fn leads_on(&self, at: TileIndex, way: Side) -> bool {
        roads::follow(&self.world.map, at, way).is_some_and(|next| {
            let links = self.links(next);
            if self.builds_streets {
                links.has(way.opposite()) || self.can_join(at, way, next)
            } else {
                links.has(way.opposite()) && links.sides().count() > 1
            }
        })
    }

    /// Whether the land lets a street run from a tile into the next.
    fn can_join(&self, at: TileIndex, way: Side, next: TileIndex) -> bool {
        let map = &self.world.map;
        let is_usable = if self.links(next).is_empty() {
            roads::is_free(map, next) && map.distance_from_edge(next) > 0
        } else {
            self.can_branch(next, way.opposite())
        };
        is_usable && roads::level(map, at, way) == roads::level(map, next, way.opposite())
    }

    /// Whether a road can gain a link. A company's is left alone, and one on a ramp can only go straight on.
    fn can_branch(&self, at: TileIndex, side: Side) -> bool {
        let (map, across) = (&self.world.map, side.turned(1));
        let climbs = roads::is_ramp(map, at, across) && !self.links(at).has(side.opposite());
        map.tile(at).is_plain_road()
            && map.tile(at).owner().company().is_none()
            && !self.links(at).is_empty()
            && !map.slope(at).is_steep()
            && !climbs
    }

    /// Whether the layout has a place for a street that runs through a tile in a direction.
    fn layout_allows(&self, at: TileIndex, way: Side) -> bool {
        let map = &self.world.map;
        if let Some(grid) = self.layout.grid_links(map, self.centre, at) {
            return grid.has(way);
        }
        let is_parallel = |distance| {
            way.turned(1).from(map, at, distance).is_some_and(|beside| {
                let behind = way.opposite().from(map, beside, 1);
                self.links(beside).has(way.opposite())
                    || behind.is_some_and(|behind| self.links(behind).has(way))
            })
        };
        !(1..=self.layout.block()).any(|distance| is_parallel(distance) || is_parallel(-distance))
    }

    /// Tries to start a side street or to build a house beside a road, which a bridge or a tunnel is not.
    fn develop(&mut self, at: TileIndex, side: Side) -> Option<bool> {
        let (map, links) = (&self.world.map, self.links(at));
        if map.tile(at).span_mode().is_some() {
            return None;
        }
        if links.has(side) {
            // The plot on the outside of a bend touches the road only at a corner.
            let is_bend = links.sides().count() == 2 && links.has(side.turned(1));
            let outside = side.turned(3).from(map, side.opposite().from(map, at, 1)?, 1)?;
            return Some(is_bend && build_house(self.world, self.town, outside, self.pace));
        }
        let (plot, behind) = (side.from(map, at, 1)?, side.from(map, at, 2)?);
        let is_grid = self.layout.grid_links(map, self.centre, at).is_some();
        let is_enclosed = |at| {
            let neighbours = Side::ALL.into_iter().filter_map(|side| side.from(map, at, 1));
            neighbours.filter(|&next| map.tile(next).house_type().is_some()).count() >= 3
        };
        let has_back_plots = matches!(self.layout, Layout::BetterRoads | Layout::Grid3);
        if self.builds_streets && has_back_plots && is_enclosed(behind) && roads::is_free(map, behind) {
            return Some(build_house(self.world, self.town, behind, self.pace));
        }
        let is_street = self.builds_streets
            && self.can_branch(at, side)
            && self.can_join(at, side, plot)
            && self.layout_allows(plot, side)
            && (is_grid || self.world.random.chance(4, 10));
        if is_street {
            roads::lay(self.world, at, self.town, Links::default().with(side));
        }
        Some(is_street || build_house(self.world, self.town, plot, self.pace))
    }

    /// Carries a street on from `at` into `next`.
    fn extend(&mut self, at: TileIndex, way: Side, next: TileIndex) -> bool {
        let map = &self.world.map;
        let onward = if !self.links(next).is_empty() {
            Links::default()
        } else if !self.layout_allows(next, way) {
            return false;
        } else if let Some(end) = roads::bridge_end(map, next, way) {
            roads::build_bridge(self.world, next, end, way);
            return true;
        } else if roads::is_ramp(map, next, way) {
            Links::straight(way)
        } else if let Some(grid) = self.layout.grid_links(map, self.centre, next) {
            grid
        } else {
            let turn = if self.world.random.chance(1, 6) { 1 + 2 * self.world.random.below(2) } else { 0 };
            Links::default().with(way.turned(turn))
        };
        let is_open = |&side: &Side| {
            let beyond = side.from(map, next, 1);
            beyond.is_some_and(|beyond| {
                beyond != at && (roads::is_free(map, beyond) || !self.links(beyond).is_empty())
            })
        };
        let links = onward.sides().filter(is_open).collect::<Links>().with(way.opposite());
        roads::lay(self.world, next, self.town, links);
        true
    }

    fn lay_first_street(&mut self) -> Option<bool> {
        let map = &self.world.map;
        let is_site = |&at: &TileIndex| roads::is_free(map, at) && map.slope(at) == Slope::FLAT;
        let at = outwards(map, self.centre, 2).find(is_site).filter(|_| self.builds_streets)?;
        let grid = self.layout.grid_links(map, self.centre, at).filter(|grid| !grid.is_empty());
        let links = grid.unwrap_or_else(|| Links::straight(Side::ALL[self.world.random.below(2) as usize]));
        roads::lay(self.world, at, self.town, links);
        Some(true)
    }
}
