//! Shares and distances as the API gives them.

use coupler_world::{Map, TileIndex};

/// A fraction in 256ths or 65536ths as a percentage, such that the largest is 100.
pub(super) fn percent(value: impl Into<i64>, fraction_bits: u32) -> i64 {
    (value.into() * 101) >> fraction_bits
}

/// A distance between two tiles, or -1 if either is off the map.
pub(super) fn distance(map: &Map, a: u32, b: u32, measure: fn(&Map, TileIndex, TileIndex) -> u32) -> i64 {
    let (a, b) = (TileIndex(a), TileIndex(b));
    if map.is_valid(a) && map.is_valid(b) { measure(map, a, b).into() } else { -1 }
}
