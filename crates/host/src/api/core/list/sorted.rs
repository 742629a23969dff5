//! A sorted map that is a row of short vectors. Bulk work runs through it as through one vector, and a single change
//! moves only a few entries.

use std::cell::Cell;

const MIN_RUN: usize = 64;

/// The index of a run, and one in it.
type Position = (usize, usize);

#[derive(Default)]
pub struct Sorted<K, V> {
    /// None is empty.
    runs: Vec<Vec<(K, V)>>,
    /// Between each two runs, a key that is above all of the first and not above any of the second.
    bounds: Vec<K>,
    len: usize,
    /// Of all runs together.
    capacity: usize,
    /// Where the last search ended. The next one is often for a neighbour.
    finger: Cell<Position>,
}

/// Runs grow with the map, so that making one more stays as cheap as the changes that lead to it.
fn longest_run(len: usize) -> usize {
    (len.isqrt() / 4).max(MIN_RUN)
}

impl<K: Copy + Ord, V: Copy> Sorted<K, V> {
    /// The keys must be strictly ascending.
    pub fn from_ascending(entries: &[(K, V)]) -> Self {
        let runs: Vec<_> = entries.chunks(longest_run(entries.len())).map(<[_]>::to_vec).collect();
        let bounds = runs.iter().skip(1).map(|run| run[0].0).collect();
        Self { runs, bounds, len: entries.len(), capacity: entries.len(), finger: Cell::default() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.capacity * size_of::<(K, V)>() + self.runs.capacity() * size_of::<(Vec<()>, K)>()
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, V)> {
        self.runs.iter().flatten().copied()
    }

    pub fn to_vec(&self) -> Vec<(K, V)> {
        self.runs.concat()
    }

    pub fn first(&self) -> Option<K> {
        Some(self.runs.first()?.first()?.0)
    }

    pub fn last(&self) -> Option<K> {
        Some(self.runs.last()?.last()?.0)
    }

    /// A key at or beside the finger.
    #[inline]
    pub fn nearby(&self, is_wanted: impl Fn(K) -> bool) -> Option<(Position, K)> {
        let (run, at) = self.finger.get();
        let entries = self.runs.get(run)?;
        [at, at + 1, at.wrapping_sub(1)].into_iter().find_map(|at| {
            entries.get(at).filter(|entry| is_wanted(entry.0)).map(|entry| ((run, at), entry.0))
        })
    }

    /// Where a key is, or else where it belongs.
    #[inline]
    fn search(&self, key: K) -> Result<Position, Position> {
        let found = self.nearby(|it| it == key).map(|(position, _)| position).ok_or(()).or_else(|()| {
            let run = self.bounds.partition_point(|&bound| bound <= key);
            let entries = self.runs.get(run).map_or(&[][..], Vec::as_slice);
            let at = entries.partition_point(|entry| entry.0 < key);
            if entries.get(at).is_some_and(|entry| entry.0 == key) { Ok((run, at)) } else { Err((run, at)) }
        });
        self.finger.set(found.unwrap_or_else(|position| position));
        found
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<V> {
        self.search(key).ok().map(|(run, at)| self.runs[run][at].1)
    }

    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        self.search(key).ok().map(|(run, at)| &mut self.runs[run][at].1)
    }

    /// The next key above or below one that is there.
    #[inline]
    pub fn beside(&self, key: K, is_above: bool) -> Option<K> {
        let (run, at) = match (self.search(key).ok()?, is_above) {
            ((run, at), true) if at + 1 == self.runs[run].len() => (run + 1, 0),
            ((run, at), true) => (run, at + 1),
            ((run, 0), false) => (run.checked_sub(1)?, self.runs[run - 1].len() - 1),
            ((run, at), false) => (run, at - 1),
        };
        self.finger.set((run, at));
        Some(self.runs.get(run)?[at].0)
    }

    #[inline]
    fn edit_run<T>(&mut self, run: usize, change: impl FnOnce(&mut Vec<(K, V)>) -> T) -> T {
        let entries = &mut self.runs[run];
        self.capacity -= entries.capacity();
        let result = change(entries);
        self.capacity += entries.capacity();
        result
    }

    /// Returns false, and changes nothing, if the key is there.
    #[inline]
    pub fn add(&mut self, key: K, value: V) -> bool {
        let Err((run, at)) = self.search(key) else { return false };
        if self.runs.is_empty() {
            self.runs.push(Vec::new());
        }
        self.edit_run(run, |entries| entries.insert(at, (key, value)));
        self.len += 1;
        let length = self.runs[run].len();
        if length >= MIN_RUN && length >= longest_run(self.len) {
            // Keys that arrive in ascending order leave full runs behind.
            let is_appended = (run + 1, at + 1) == (self.runs.len(), length);
            let mut upper = Vec::with_capacity(length);
            upper.extend(self.runs[run].drain(if is_appended { at } else { length / 2 }..));
            self.capacity += upper.capacity();
            self.bounds.insert(run, upper[0].0);
            self.runs.insert(run + 1, upper);
        }
        true
    }

    pub fn remove(&mut self, key: K) -> Option<V> {
        let (run, at) = self.search(key).ok()?;
        let (_, value) = self.edit_run(run, |entries| {
            let removed = entries.remove(at);
            if entries.len() < entries.capacity() / 8 {
                entries.shrink_to(entries.len() * 2);
            }
            removed
        });
        self.len -= 1;
        if self.runs[run].is_empty() {
            self.capacity -= self.runs.remove(run).capacity();
            if !self.bounds.is_empty() {
                self.bounds.remove(run.saturating_sub(1));
            }
        }
        Some(value)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::Sorted;

    #[test]
    fn agrees_with_a_tree() {
        let start: Vec<_> = (0..300).map(|key| (key * 3, key)).collect();
        let (mut sorted, mut tree) = (Sorted::from_ascending(&start), BTreeMap::from_iter(start));
        let mut seed = 1u64;
        for step in 0..60_000 {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            // Phases of adding and of removing, at random and in order.
            let key = if step / 10_000 % 2 == 0 { (seed >> 33) as i64 % 1000 } else { step % 1000 };
            if step / 5000 % 2 == 0 {
                assert_eq!(sorted.add(key, step), !tree.contains_key(&key));
                tree.entry(key).or_insert(step);
                assert_eq!(sorted.beside(key, true), tree.range(key + 1..).next().map(|(&key, _)| key));
                assert_eq!(sorted.beside(key, false), tree.range(..key).next_back().map(|(&key, _)| key));
            } else {
                assert_eq!(sorted.remove(key), tree.remove(&key));
            }
            assert_eq!(sorted.get(key + 1), tree.get(&(key + 1)).copied());
            assert_eq!(
                (sorted.first(), sorted.last()),
                (tree.keys().next().copied(), tree.keys().next_back().copied())
            );
            if step % 500 == 0 {
                assert_eq!(sorted.to_vec(), Vec::from_iter(tree.clone()));
                assert_eq!(
                    (sorted.len(), sorted.capacity),
                    (tree.len(), sorted.runs.iter().map(Vec::capacity).sum())
                );
            }
        }
    }
}
