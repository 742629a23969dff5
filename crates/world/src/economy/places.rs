//! Searches by distance.

use crate::{Map, TileIndex};

/// Things on the map, sorted by column so that a search looks only at a strip of it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Places<T>(Vec<(u32, u32, T)>);

impl<T> Default for Places<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy + Ord> Places<T> {
    pub fn new(map: &Map, things: impl Iterator<Item = (T, TileIndex)>) -> Self {
        let mut places: Vec<_> = things.map(|(thing, at)| (map.xy(at).0, map.xy(at).1, thing)).collect();
        places.sort_unstable();
        Self(places)
    }

    pub fn insert(&mut self, (x, y): (u32, u32), thing: T) {
        self.0.insert(self.0.partition_point(|&place| place < (x, y, thing)), (x, y, thing));
    }

    pub fn remove(&mut self, (x, y): (u32, u32), thing: T) {
        if let Ok(place) = self.0.binary_search(&(x, y, thing)) {
            self.0.remove(place);
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn things(&self) -> impl Iterator<Item = T> {
        self.0.iter().map(|place| place.2)
    }

    /// The least Manhattan distance to a thing, and the first thing at that distance.
    pub fn nearest(&self, from: (u32, u32)) -> Option<(u32, T)> {
        self.nearest_except(from, None)
    }

    pub fn nearest_except(&self, (x, y): (u32, u32), except: Option<T>) -> Option<(u32, T)> {
        let (before, after) = self.0.split_at(self.0.partition_point(|place| place.0 < x));
        let mut best: Option<(u32, T)> = None;
        let mut consider = |&(px, py, thing): &(u32, u32, T)| {
            let found = (px.abs_diff(x) + py.abs_diff(y), thing);
            let least = best.map_or(found, |best| best.min(found));
            best = Some(least);
            (px.abs_diff(x) <= least.0).then_some(())
        };
        let counts = |place: &&(u32, u32, T)| Some(place.2) != except;
        after.iter().filter(counts).try_for_each(&mut consider);
        before.iter().rev().filter(counts).try_for_each(&mut consider);
        best
    }

    /// The things at most `reach` tiles away along both axes.
    pub fn within(&self, (x, y): (u32, u32), reach: u32) -> impl Iterator<Item = T> {
        self.0[self.0.partition_point(|place| place.0 + reach < x)..]
            .iter()
            .take_while(move |place| place.0 <= x + reach)
            .filter(move |place| place.1.abs_diff(y) <= reach)
            .map(|place| place.2)
    }
}

/// A tile and the squares around it out to `radius`, nearest first.
pub(super) fn outwards(map: &Map, centre: TileIndex, radius: i32) -> impl Iterator<Item = TileIndex> {
    let ring = |r: i32| {
        let side = move |n: i32| {
            (0..2 * r).map(move |i| [(r - i, -r), (-r, i - r), (i - r, r), (r, r - i)][n as usize])
        };
        (0..4).flat_map(side)
    };
    std::iter::once((0, 0))
        .chain((1..=radius).flat_map(ring))
        .filter_map(move |(x, y)| map.offset(centre, x, y))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn searches_agree_with_looking_at_everything() {
        let mut random = Random::new(1);
        let mut point = || (random.below(40), random.below(40));
        let things: Vec<_> = (0..60).map(|thing| (point(), thing)).collect();
        let mut places = Places::default();
        things.iter().for_each(|&(at, thing)| places.insert(at, thing));
        for (x, y) in (0..300).map(|_| point()) {
            let offsets = || things.iter().map(|&(at, thing)| (at.0.abs_diff(x), at.1.abs_diff(y), thing));
            let distances = || offsets().map(|(dx, dy, thing)| (dx + dy, thing));
            let nearest = distances().min();
            assert_eq!(places.nearest((x, y)), nearest);
            let second = distances().filter(|&found| Some(found) != nearest).min();
            assert_eq!(places.nearest_except((x, y), nearest.map(|found| found.1)), second);
            let mut near: Vec<_> = places.within((x, y), 5).collect();
            near.sort_unstable();
            let expected: Vec<_> =
                offsets().filter(|&(dx, dy, _)| dx.max(dy) <= 5).map(|found| found.2).collect();
            assert_eq!(near, expected);
        }
    }
}
