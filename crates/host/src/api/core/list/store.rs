//! The contents of a `GSList` and its cursor.
//!
//! Items are kept in item order. The order by value is a second index that exists only from the
//! moment something needs it until the next bulk change, so that filling, valuating and filtering a
//! list never pay for it.

use super::sorted::Sorted;

/// What one item takes at least.
pub const BYTES_PER_ENTRY: usize = size_of::<(i64, i64)>();

/// Each value with its item.
type ValueIndex = Sorted<(i64, i64), ()>;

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
    items: Sorted<i64, i64>,
    by_value: Option<ValueIndex>,
    order: Order,
    cursor: Cursor,
    /// From API 15 a cursor lets go of the last item, so that removing it does not end the iteration.
    pub drops_last: bool,
}

impl FromIterator<(i64, i64)> for Store {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(entries: I) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|&(item, _)| item);
        // The last value of an item wins.
        entries.dedup_by(|later, kept| {
            if later.0 == kept.0 {
                *kept = *later;
            }
            later.0 == kept.0
        });
        Self { items: Sorted::from_ascending(&entries), ..Self::default() }
    }
}

impl Store {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn bytes(&self) -> usize {
        self.items.bytes() + self.by_value.as_ref().map_or(0, Sorted::bytes)
    }

    #[inline]
    pub fn get(&self, item: i64) -> Option<i64> {
        // An iteration by value asks for the items that it has just passed in the index.
        let passed = self.by_value.as_ref().and_then(|index| index.nearby(|(_, other)| other == item));
        passed.map(|(_, (value, _))| value).or_else(|| self.items.get(item))
    }

    /// The items in ascending order, whatever the list's own order is.
    pub fn items(&self) -> impl Iterator<Item = i64> {
        self.items.iter().map(|(item, _)| item)
    }

    /// The items with their values, likewise.
    pub fn entries(&self) -> impl Iterator<Item = (i64, i64)> {
        self.items.iter()
    }

    pub fn order(&self) -> Order {
        self.order
    }

    /// How many items have to be sorted before the list can be gone through.
    pub fn unsorted(&self) -> usize {
        if self.order.by_value && self.by_value.is_none() { self.len() } else { 0 }
    }

    /// Adds an item. One that is already there keeps its value.
    pub fn add(&mut self, item: i64, value: i64) {
        if self.items.add(item, value)
            && let Some(index) = &mut self.by_value
        {
            index.add((value, item), ());
        }
    }

    /// Adds ascending items with value 0.
    pub fn add_sorted(&mut self, items: impl Iterator<Item = i64>) {
        if self.is_empty() {
            self.by_value = None;
        }
        items.for_each(|item| self.add(item, 0));
    }

    /// Changes an item's value, and tells whether the item exists.
    #[inline]
    pub fn set(&mut self, item: i64, value: i64) -> bool {
        if self.is_held(item) && self.get(item).is_some_and(|old| old != value) {
            self.advance();
        }
        let Some(slot) = self.items.get_mut(item) else { return false };
        let old = std::mem::replace(slot, value);
        if let Some(index) = self.by_value.as_mut().filter(|_| old != value) {
            index.remove((old, item));
            index.add((value, item), ());
        }
        true
    }

    pub fn add_or_set(&mut self, item: i64, value: i64) {
        if !self.set(item, value) {
            self.add(item, value);
        }
    }

    pub fn remove(&mut self, item: i64) {
        if self.is_held(item) && self.get(item).is_some() {
            self.advance();
        }
        if let (Some(value), Some(index)) = (self.items.remove(item), &mut self.by_value) {
            index.remove((value, item));
        }
    }

    pub fn clear(&mut self) {
        self.replace(&[]);
        self.cursor = Cursor::Ended;
    }

    fn replace(&mut self, ascending: &[(i64, i64)]) {
        (self.items, self.by_value) = (Sorted::from_ascending(ascending), None);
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
            return self.replace(&other.items.to_vec());
        }
        for (item, value) in other.entries() {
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
            return;
        }
        let (mut entries, mut count) = (self.items.to_vec(), 0);
        for at in 0..entries.len() {
            // Without a branch, which would be a coin toss.
            entries[count] = entries[at];
            count += usize::from(kept(&entries[at]));
        }
        if count < entries.len() {
            self.replace(&entries[..count]);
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

    fn value_index(&mut self) -> &ValueIndex {
        self.by_value.get_or_insert_with(|| Sorted::from_ascending(&by_value(&self.items.to_vec())))
    }

    /// The item with the lowest or the highest key.
    fn extreme(&mut self, lowest: bool) -> Option<i64> {
        if self.order.by_value {
            let index = self.value_index();
            if lowest { index.first() } else { index.last() }.map(|(_, item)| item)
        } else if lowest {
            self.items.first()
        } else {
            self.items.last()
        }
    }

    /// The item that follows `item` in the current order.
    fn after(&mut self, item: i64) -> Option<i64> {
        let Order { by_value, ascending } = self.order;
        if !by_value {
            return self.items.beside(item, ascending);
        }
        let key = (self.get(item)?, item);
        self.value_index().beside(key, ascending).map(|(_, item)| item)
    }
}

/// The entries of a value index, from those of a list in item order.
fn by_value(entries: &[(i64, i64)]) -> Vec<((i64, i64), ())> {
    let values = || entries.iter().map(|&(_, value)| value);
    let (lowest, highest) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let mut keys: Vec<_> = entries.iter().map(|&(item, value)| ((value, item), ())).collect();
    if highest.abs_diff(lowest) > entries.len() as u64 {
        keys.sort_unstable_by_key(|&((value, item), ())| {
            (i128::from(value) << 64) + i128::from(item.abs_diff(i64::MIN))
        });
        return keys;
    }
    // Distances, heights and truths lie close together, and can be sorted by counting.
    let mut starts = vec![0; highest.abs_diff(lowest) as usize + 2];
    values().for_each(|value| starts[value.abs_diff(lowest) as usize + 1] += 1);
    (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
    for &(item, value) in entries {
        let next = &mut starts[value.abs_diff(lowest) as usize];
        keys[*next].0 = (value, item);
        *next += 1;
    }
    keys
}
