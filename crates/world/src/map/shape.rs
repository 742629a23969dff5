//! The shape of a tile's ground, and of what foundations make of it.

use crate::{Map, Side, Slope, Tile, TileIndex};

/// The heights of a tile's west, south, east and north corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(pub [u8; 4]);

/// The surface that a road, a track or a bridge head lies on, with the height of its highest point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deck {
    Level(u8),
    /// It rises by one level towards the side.
    Ramp(u8, Side),
}

impl Shape {
    /// The lowest shape with a slope, if any ground can have that slope.
    pub fn of_slope(slope: Slope) -> Option<Self> {
        let mut heights = [0, 1, 2, 3].map(|corner| slope.0 >> corner & 1);
        if slope.is_steep() {
            heights[(heights.iter().position(|&height| height == 0)? + 2) % 4] = 2;
        }
        let shape = Self(heights);
        let is_joined = (0..4).all(|corner| heights[corner].abs_diff(heights[(corner + 1) % 4]) <= 1);
        (is_joined && shape.slope() == slope).then_some(shape)
    }

    pub fn bottom(self) -> u8 {
        self.0.into_iter().fold(u8::MAX, u8::min)
    }

    pub fn top(self) -> u8 {
        self.0.into_iter().fold(0, u8::max)
    }

    pub fn slope(self) -> Slope {
        let bottom = self.bottom();
        let bit = |(corner, height): (usize, u8)| match height - bottom {
            0 => 0,
            1 => 1 << corner,
            _ => 1 << corner | Slope::STEEP,
        };
        Slope(self.0.into_iter().enumerate().map(bit).fold(0, |bits, bit| bits | bit))
    }

    pub fn is_flat(self) -> bool {
        self.top() == self.bottom()
    }

    pub fn is_steep(self) -> bool {
        self.top() - self.bottom() > 1
    }

    /// Whether one corner stands a level above the three others.
    pub fn has_one_raised_corner(self) -> bool {
        self.slope().0.is_power_of_two()
    }

    /// The heights of the two corners on a side.
    pub fn edge(self, side: Side) -> [u8; 2] {
        let [west, south, east, north] = self.0;
        [[north, east], [east, south], [south, west], [west, north]][side as usize]
    }

    /// Whether a side has one of the highest corners. Only there can a way leave a level foundation.
    pub fn is_high(self, side: Side) -> bool {
        self.edge(side).contains(&self.top())
    }

    /// The side towards which the ground itself rises evenly.
    pub fn ramp(self) -> Option<Side> {
        Side::ALL
            .into_iter()
            .find(|&side| self.edge(side) == [self.top(); 2] && !self.is_high(side.opposite()))
    }

    /// The slope that a straight way through a side would climb, on a foundation if need be.
    pub fn incline(self, through: Side) -> Option<Deck> {
        let ends = [through, through.opposite()];
        let upper = ends.into_iter().find(|&end| !self.is_high(end.opposite()))?;
        Some(Deck::Ramp(self.top(), upper))
    }

    /// What carries a way that leaves by the sides for which `leaves` holds.
    pub fn deck(self, leaves: impl Fn(Side) -> bool) -> Option<Deck> {
        let Some(low) = Side::ALL.into_iter().find(|&side| leaves(side) && !self.is_high(side)) else {
            return Some(Deck::Level(self.top()));
        };
        let is_straight = Side::ALL.into_iter().all(|side| leaves(side) == low.is_in_line(side));
        self.incline(low).filter(|_| is_straight)
    }

    /// What carries the head of a bridge that leads towards a side.
    pub fn bridge_deck(self, towards: Side) -> Deck {
        self.incline(towards).unwrap_or(Deck::Level(self.top()))
    }
}

impl Map {
    pub fn shape(&self, at: TileIndex) -> Shape {
        Shape(self.corners(at))
    }

    /// The height of the bridge that passes over a tile.
    pub fn bridge_height_above(&self, at: TileIndex) -> Option<u32> {
        let along = self.tile(at).bridge_above()?;
        let is_end = |tile: Tile| tile.is_bridge_head() && tile.facing() == along.opposite();
        let head = self.ray(at, along).find(|&head| is_end(self.tile(head)))?;
        Some(match self.shape(head).bridge_deck(along) {
            Deck::Level(height) => u32::from(height) + 1,
            Deck::Ramp(height, _) => height.into(),
        })
    }

    /// Whether a tunnel passes a tile at a height.
    pub fn has_tunnel_at(&self, at: TileIndex, height: u8) -> bool {
        let (x, y) = self.xy(at);
        // Either mouth would do, so the search goes towards the nearer edge of the map.
        let along_x = if x >= self.width() / 2 { Side::SouthWest } else { Side::NorthEast };
        let along_y = if y >= self.height() / 2 { Side::SouthEast } else { Side::NorthWest };
        [along_x, along_y].into_iter().any(|way| {
            let mut hill = self.ray(at, way).take_while(|&next| self.is_valid(next));
            hill.find(|&next| self.min_height(next) <= height).is_some_and(|foot| {
                let tile = self.tile(foot);
                self.min_height(foot) == height && tile.is_tunnel_mouth() && tile.facing() == way.opposite()
            })
        })
    }
}
