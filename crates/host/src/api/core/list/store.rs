//! The contents of a `GSList` and its cursor.
//!
//! Items are kept in item order. The order by value is a second index that exists only from the
//! moment something needs it until the next bulk change, so that filling, valuating and filtering a
//! list never pay for it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Excluded, Unbounded};

/// What one entry of either tree takes, with its share of half-empty nodes.
pub const BYTES_PER_ENTRY: usize = 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub by_value: bool,
    pub ascending: bool,
}

impl Default for Order {
    fn default() -> Self {
        Self { by_value: true, ascending: false }
    }
}

/// One end of a list in its current order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Top,
    Bottom,
}

/// A list's cursor looks one item ahead, and scripts can tell: an item that is added just behind
/// the current one is missed, and removing or revaluing the item ahead skips it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Cursor {
    /// This item comes next.
    Ahead(i64),
    /// Nothing came after this item. The list reports its end only after one more step, which gives
    /// the item again.
    Last(i64),
    /// The same from API 15, where that step gives 0.
    Past,
    /// No iteration is under way.
    #[default]
    Ended,
}

#[derive(Default)]
pub struct Store {
    items: BTreeMap<i64, i64>,
    by_value: Option<BTreeSet<(i64, i64)>>,
    order: Order,
    cursor: Cursor,
    /// From API 15 a cursor lets go of the last item, so that removing it does not end the iteration.
    pub drops_last: bool,
}

impl FromIterator<(i64, i64)> for Store {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(entries: I) -> Self {
        Self { items: entries.into_iter().collect(), ..Self::default() }
    }
}

impl Store {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn bytes(&self) -> usize {
        (self.items.len() + self.by_value.as_ref().map_or(0, BTreeSet::len)) * BYTES_PER_ENTRY
    }

    pub fn get(&self, item: i64) -> Option<i64> {
        self.items.get(&item).copied()
    }

    /// The items in ascending order, whatever the list's own order is.
    pub fn items(&self) -> impl Iterator<Item = i64> {
        self.items.keys().copied()
    }

    /// The items with their values, likewise.
    pub fn entries(&self) -> impl Iterator<Item = (i64, i64)> {
        self.items.iter().map(|(&item, &value)| (item, value))
    }

    pub fn order(&self) -> Order {
        self.order
    }

    /// Adds an item. One that is already there keeps its value.
    pub fn add(&mut self, item: i64, value: i64) {
        if let std::collections::btree_map::Entry::Vacant(entry) = self.items.entry(item) {
            entry.insert(value);
            if let Some(index) = &mut self.by_value {
                index.insert((value, item));
            }
        }
    }

    /// Adds ascending items with value 0.
    pub fn add_sorted(&mut self, items: impl Iterator<Item = i64>) {
        if self.is_empty() {
            self.items = items.map(|item| (item, 0)).collect();
            self.by_value = None;
        } else {
            items.for_each(|item| self.add(item, 0));
        }
    }

    /// Changes an item's value, and tells whether the item exists.
    pub fn set(&mut self, item: i64, value: i64) -> bool {
        if self.is_held(item) && self.get(item).is_some_and(|old| old != value) {
            self.advance();
        }
        let Some(slot) = self.items.get_mut(&item) else { return false };
        let old = std::mem::replace(slot, value);
        if let Some(index) = self.by_value.as_mut().filter(|_| old != value) {
            index.remove(&(old, item));
            index.insert((value, item));
        }
        true
    }

    pub fn add_or_set(&mut self, item: i64, value: i64) {
        if !self.set(item, value) {
            self.add(item, value);
        }
    }

    pub fn remove(&mut self, item: i64) {
        if self.is_held(item) && self.items.contains_key(&item) {
            self.advance();
        }
        if let (Some(value), Some(index)) = (self.items.remove(&item), &mut self.by_value) {
            index.remove(&(value, item));
        }
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.by_value = None;
        self.cursor = Cursor::Ended;
    }

    /// Choosing another order ends the iteration; choosing the same one does not.
    pub fn sort(&mut self, order: Order) {
        if order != self.order {
            self.order = order;
            self.cursor = Cursor::Ended;
        }
    }

    /// Announces that most values are about to change.
    pub fn expect_new_values(&mut self) {
        if !self.is_iterating() {
            self.by_value = None;
        }
    }

    /// Adds another list's items, whose values win.
    pub fn add_all(&mut self, other: &Store) {
        if self.is_empty() {
            self.items = other.items.clone();
            self.by_value = None;
            return;
        }
        for (&item, &value) in &other.items {
            // An item enters with value 0 and is then revalued, which a cursor that holds it notices.
            self.add(item, if self.is_held(item) { 0 } else { value });
            self.set(item, value);
        }
    }

    /// Keeps the entries for which `keep(item, value)` holds.
    pub fn retain(&mut self, keep: impl Fn(i64, i64) -> bool) {
        let kept = |&(item, value): &(i64, i64)| keep(item, value);
        if self.is_iterating() {
            // Where the cursor comes to rest depends on the order in which items go.
            let doomed: Vec<_> = self.entries().filter(|entry| !kept(entry)).collect();
            doomed.into_iter().for_each(|(item, _)| self.remove(item));
        } else if !self.entries().all(|entry| kept(&entry)) {
            self.items = self.entries().filter(kept).collect();
            self.by_value = None;
        }
    }

    /// Removes up to `count` items from one end. In a descending list this ends the iteration.
    pub fn trim(&mut self, end: End, count: i64) {
        if !self.order.ascending {
            self.cursor = Cursor::Ended;
        }
        let count = usize::try_from(count).unwrap_or(0).min(self.len());
        let lowest = (end == End::Top) == self.order.ascending;
        if self.is_iterating() || count <= self.len() / 8 || count == self.len() {
            for _ in 0..count {
                if let Some(item) = self.extreme(lowest) {
                    self.remove(item);
                }
            }
            return;
        }
        // A large cut needs only the key at the cut, not the whole order.
        let by_value = self.order.by_value;
        let key = |item, value| (if by_value { value } else { 0 }, item);
        let mut keys: Vec<_> = self.entries().map(|(item, value)| key(item, value)).collect();
        let below = if lowest { count } else { keys.len() - count };
        let cut = *keys.select_nth_unstable(below).1;
        self.retain(|item, value| (key(item, value) >= cut) == lowest);
    }

    /// Starts an iteration. An empty list gives 0 and leaves the cursor where it was.
    pub fn begin(&mut self) -> i64 {
        let Some(first) = self.extreme(self.order.ascending) else { return 0 };
        self.cursor = Cursor::Ahead(first);
        self.advance();
        first
    }

    pub fn step(&mut self) -> i64 {
        match self.cursor {
            Cursor::Ahead(item) | Cursor::Last(item) if !self.is_empty() => {
                self.advance();
                item
            }
            Cursor::Past if !self.is_empty() => {
                self.advance();
                0
            }
            _ => 0,
        }
    }

    pub fn is_end(&self) -> bool {
        self.is_empty() || !self.is_iterating()
    }

    fn is_iterating(&self) -> bool {
        self.cursor != Cursor::Ended
    }

    fn is_held(&self, item: i64) -> bool {
        self.cursor == Cursor::Ahead(item) || self.cursor == Cursor::Last(item)
    }

    fn advance(&mut self) {
        self.cursor = match self.cursor {
            Cursor::Ahead(item) => match self.after(item) {
                Some(next) => Cursor::Ahead(next),
                None if self.drops_last => Cursor::Past,
                None => Cursor::Last(item),
            },
            _ => Cursor::Ended,
        };
    }

    fn value_index(&mut self) -> &BTreeSet<(i64, i64)> {
        self.by_value.get_or_insert_with(|| {
            let mut keys: Vec<_> = self.items.iter().map(|(&item, &value)| (value, item)).collect();
            keys.sort_unstable();
            keys.into_iter().collect()
        })
    }

    /// The item with the lowest or the highest key.
    fn extreme(&mut self, lowest: bool) -> Option<i64> {
        if self.order.by_value {
            let index = self.value_index();
            if lowest { index.first() } else { index.last() }.map(|&(_, item)| item)
        } else {
            if lowest { self.items.first_key_value() } else { self.items.last_key_value() }
                .map(|(&item, _)| item)
        }
    }

    /// The item that follows `item` in the current order.
    fn after(&mut self, item: i64) -> Option<i64> {
        let Order { by_value, ascending } = self.order;
        if by_value {
            let key = (self.get(item)?, item);
            let index = self.value_index();
            if ascending {
                index.range((Excluded(key), Unbounded)).next()
            } else {
                index.range(..key).next_back()
            }
            .map(|&(_, item)| item)
        } else {
            let items = &self.items;
            if ascending {
                items.range((Excluded(item), Unbounded)).next()
            } else {
                items.range(..item).next_back()
            }
            .map(|(&item, _)| item)
        }
    }
}
