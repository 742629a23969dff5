//! What the page shows beyond the results that JSON has.

/// What a cell of the map is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Terrain {
    Water,
    /// From 0, the lowest, to 4.
    Land(u8),
    Fields,
    Desert,
    Snow,
    /// Rails, roads and stations.
    Ways,
    Buildings,
}

/// A tile's x and y.
pub type Point = (u32, u32);

#[derive(Debug, Default)]
pub struct Map {
    /// The side of a cell, in tiles.
    pub step: u32,
    /// By y, and then by x.
    pub cells: Vec<Vec<Terrain>>,
    pub towns: Vec<TownMark>,
    pub industries: Vec<IndustryMark>,
    /// The two ends of each flow.
    pub routes: Vec<[Point; 2]>,
}

#[derive(Debug)]
pub struct TownMark {
    pub name: String,
    pub at: Point,
    pub population: u32,
}

#[derive(Debug)]
pub struct IndustryMark {
    pub name: String,
    pub at: Point,
    pub is_raw: bool,
}

/// A figure at each of [`Scene::dates`].
#[derive(Debug)]
pub struct Series {
    pub name: String,
    pub values: Vec<u64>,
}

/// A type of industry, or the towns, with the names of its cargoes.
#[derive(Debug)]
pub struct Trade {
    pub name: String,
    pub count: u64,
    /// Whether it produces without being supplied.
    pub is_raw: bool,
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Scene {
    pub map: Map,
    /// The days on which figures were taken, each with the ticks since the first.
    pub dates: Vec<(u64, String)>,
    pub population: Vec<u64>,
    /// The towns whose populations changed most.
    pub towns: Vec<Series>,
    /// By cargo: what was produced in the month before.
    pub production: Vec<Series>,
    pub trades: Vec<Trade>,
}
