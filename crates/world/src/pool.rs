//! Things by ID, numbered as the game numbers them.

use std::marker::PhantomData;

use coupler_savegame::{Record, Result, Savegame};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Id;

/// A new thing takes the lowest free ID, and iteration is in the order of IDs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool<I, T> {
    slots: Vec<Option<T>>,
    len: usize,
    /// No slot before this one is free.
    first_free: usize,
    id: PhantomData<I>,
}

impl<I, T> Default for Pool<I, T> {
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0, first_free: 0, id: PhantomData }
    }
}

impl<I: Id, T> Pool<I, T> {
    /// Reads each record of a chunk into the slot of its index, unless `read` passes it over.
    pub fn load(
        save: &Savegame,
        tag: &str,
        mut read: impl FnMut(&Record) -> Result<Option<T>>,
    ) -> Result<Self> {
        let mut pool = Self::default();
        for record in save.records(tag)? {
            let record = record?;
            let id = I::from_index(record.index() as usize)
                .ok_or_else(|| record.damaged(format!("the game holds at most {} of these", I::LIMIT)))?;
            if let Some(item) = read(&record)? {
                pool.insert(id, item);
            }
        }
        Ok(pool)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// One more than the highest ID ever used.
    pub fn bound(&self) -> usize {
        self.slots.len()
    }

    pub fn get(&self, id: I) -> Option<&T> {
        self.slots.get(id.index())?.as_ref()
    }

    pub fn get_mut(&mut self, id: I) -> Option<&mut T> {
        self.slots.get_mut(id.index())?.as_mut()
    }

    pub fn contains(&self, id: I) -> bool {
        self.get(id).is_some()
    }

    /// The ID that [`Pool::add`] would give, or `None` when the pool is full.
    pub fn next_id(&self) -> Option<I> {
        I::from_index(self.first_free)
    }

    pub fn add(&mut self, item: T) -> Option<I> {
        let id = self.next_id()?;
        self.insert(id, item);
        Some(id)
    }

    pub fn insert(&mut self, id: I, item: T) {
        if id.index() >= self.slots.len() {
            self.slots.resize_with(id.index() + 1, || None);
        }
        self.len += usize::from(self.slots[id.index()].replace(item).is_none());
        while self.slots.get(self.first_free).is_some_and(Option::is_some) {
            self.first_free += 1;
        }
    }

    pub fn remove(&mut self, id: I) -> Option<T> {
        let item = self.slots.get_mut(id.index())?.take()?;
        self.len -= 1;
        self.first_free = self.first_free.min(id.index());
        Some(item)
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.slots
            .iter()
            .enumerate()
            .filter_map(|(index, slot)| Some((I::from_index(index)?, slot.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (I, &mut T)> {
        self.slots
            .iter_mut()
            .enumerate()
            .filter_map(|(index, slot)| Some((I::from_index(index)?, slot.as_mut()?)))
    }

    pub fn ids(&self) -> impl Iterator<Item = I> {
        self.iter().map(|(id, _)| id)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().flatten()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().flatten()
    }
}

/// A list by ID, with nothing in the free places.
impl<I, T: Serialize> Serialize for Pool<I, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.slots.serialize(serializer)
    }
}

impl<'de, I: Id, T: Deserialize<'de>> Deserialize<'de> for Pool<I, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_seq(Slots(PhantomData))
    }
}

/// Reads a pool, and stops at its limit: a free place takes a byte in a file and far more in memory.
struct Slots<I, T>(PhantomData<(I, T)>);

impl<'de, I: Id, T: Deserialize<'de>> de::Visitor<'de> for Slots<I, T> {
    type Value = Pool<I, T>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a list of at most {} things", I::LIMIT)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> std::result::Result<Self::Value, A::Error> {
        let mut slots: Vec<Option<T>> = Vec::new();
        while let Some(slot) = list.next_element()? {
            if slots.len() == I::LIMIT {
                return Err(de::Error::invalid_length(I::LIMIT + 1, &self));
            }
            slots.push(slot);
        }
        let first_free = slots.iter().position(Option::is_none).unwrap_or(slots.len());
        Ok(Pool { len: slots.iter().flatten().count(), first_free, slots, id: PhantomData })
    }
}

#[cfg(test)]
mod tests {
    use super::Pool;
    use crate::CompanyId;

    #[test]
    fn reuses_the_lowest_free_id_until_full() {
        let mut pool = Pool::<CompanyId, u8>::default();
        assert_eq!((0..20).filter_map(|item| pool.add(item)).count(), 15);
        assert_eq!(pool.remove(CompanyId(9)), Some(9));
        assert_eq!(pool.remove(CompanyId(3)), Some(3));
        assert_eq!(pool.len(), 13);
        assert_eq!([pool.add(0), pool.add(0), pool.add(0)], [Some(CompanyId(3)), Some(CompanyId(9)), None]);
    }
}
