//! The hash table behind tables and classes.
//!
//! `foreach` walks the slots by position, so where a key lands is part of the language. The rules:
//!
//! - The size is a power of two, at least 4. A key's home is its hash modulo the size.
//! - Colliding keys form a chain through spare slots, which are handed out from the top down.
//! - A key takes its home from a stranger that was put there as a spare.
//! - Removing a key leaves its slot in the chain.
//! - When no spare is left, and after each removal, the size is reconsidered: doubled at three quarters
//!   full, halved at one quarter. Keys then move over in their order.

use std::mem::offset_of;
use std::rc::Rc;

use super::{Str, Value, number};
use crate::heap::{Buffer, Heap, Item};

pub(crate) const MIN_SIZE: usize = 4;
pub(crate) const END: u32 = u32::MAX;

/// The layout of a slot.
pub(crate) const SIZE: usize = size_of::<Slot>();
pub(crate) const KEY: usize = offset_of!(Slot, key);
pub(crate) const VALUE: usize = offset_of!(Slot, value);
pub(crate) const NEXT: usize = offset_of!(Slot, next);

struct Slot {
    /// Null in a vacant slot.
    key: Value,
    value: Value,
    next: u32,
}

impl Item for Slot {
    #[inline(always)]
    fn discard(self) {
        self.key.discard();
        self.value.discard();
    }
}

pub(super) struct Slots {
    slots: Buffer<Slot>,
    len: u32,
    /// The highest slot that is vacant and starts no chain.
    spare: u32,
    /// It is charged for long chains. Keys that differ only in their high bits all have one home.
    heap: Rc<Heap>,
}

#[inline(always)]
fn hash(key: &Value) -> usize {
    match *key {
        Value::Str(ref text) => text.settled_order(),
        Value::Int(value) => value as usize,
        Value::Bool(value) => value.into(),
        Value::Float(value) => number::truncate(value) as usize,
        _ => key.serial() as usize,
    }
}

impl Slots {
    pub const SLOTS: usize = offset_of!(Self, slots);
    pub const LEN: usize = offset_of!(Self, len);

    #[inline(always)]
    pub fn with_size(heap: &Rc<Heap>, size: usize) -> Self {
        let size = size.next_power_of_two().max(MIN_SIZE);
        let slots = Buffer::from_fn(size, |_| Slot { key: Value::Null, value: Value::Null, next: END });
        Self { slots, len: 0, spare: size as u32 - 1, heap: Rc::clone(heap) }
    }

    pub fn heap(&self) -> &Rc<Heap> {
        &self.heap
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    pub fn size(&self) -> usize {
        self.slots.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }

    #[inline(always)]
    fn home(&self, hash: usize) -> usize {
        hash & self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn search(&self, hash: usize, is_key: impl Fn(&Value) -> bool) -> Option<usize> {
        let (mut at, mut links) = (self.home(hash), 0);
        loop {
            let slot = self.slots.get(at)?;
            if is_key(&slot.key) {
                return Some(at);
            }
            self.heap.exert_on_link(links);
            (at, links) = (slot.next as usize, links + 1);
        }
    }

    #[inline(always)]
    fn position_of_name(&self, name: &Str) -> Option<usize> {
        self.search(name.order(), |key| matches!(key, Value::Str(other) if other == name))
    }

    #[inline(always)]
    pub fn position(&self, wanted: &Value) -> Option<usize> {
        match *wanted {
            Value::Str(ref name) => self.position_of_name(name),
            Value::Int(number) => {
                self.search(number as usize, |key| matches!(*key, Value::Int(n) if n == number))
            }
            _ => self.position_of_other(wanted),
        }
    }

    #[inline(never)]
    fn position_of_other(&self, wanted: &Value) -> Option<usize> {
        if wanted.is_null() { None } else { self.search(hash(wanted), |key| key.same(wanted)) }
    }

    #[inline(always)]
    pub fn get(&self, key: &Value) -> Option<&Value> {
        self.position(key).map(|at| &self.slots[at].value)
    }

    #[inline(always)]
    pub fn get_named(&self, name: &Str) -> Option<&Value> {
        self.position_of_name(name).map(|at| &self.slots[at].value)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, key: &Value) -> Option<&mut Value> {
        self.position(key).map(|at| &mut self.slots[at].value)
    }

    /// Returns the value that was there, or null. The key is not null.
    #[inline(always)]
    pub fn insert(&mut self, key: &Value, value: &Value) -> Value {
        if let Some(slot) = self.get_mut(key) {
            let old = slot.move_out();
            slot.set(value.clone());
            return old;
        }
        self.add(key.clone(), value.clone());
        Value::Null
    }

    #[inline(always)]
    fn add(&mut self, key: Value, value: Value) {
        let at = self.vacate(self.home(hash(&key)));
        self.slots[at].key.set(key);
        self.slots[at].value.set(value);
        match self.slots[..=self.spare as usize]
            .iter()
            .rposition(|slot| slot.key.is_null() && slot.next == END)
        {
            Some(spare) => (self.spare, self.len) = (spare as u32, self.len + 1),
            // The new key does not count towards the new size.
            None => self.rebuild(self.fitting_size()),
        }
    }

    /// A vacant slot that a search from `home` reaches.
    #[inline(always)]
    fn vacate(&mut self, home: usize) -> usize {
        let spare = self.spare as usize;
        if self.slots[home].key.is_null() {
            return home;
        }
        if home > spare
            && let Some(before) = self.link_to_stranger(home)
        {
            self.slots.swap(home, spare);
            self.slots[before].next = spare as u32;
            return home;
        }
        self.slots[spare].next = std::mem::replace(&mut self.slots[home].next, spare as u32);
        spare
    }

    /// If the key in a slot is not at its home, the slot before it in its chain.
    fn link_to_stranger(&self, slot: usize) -> Option<usize> {
        let home = Some(self.home(hash(&self.slots[slot].key))).filter(|&home| home != slot);
        let next =
            |&at: &usize| Some(self.slots[at].next).filter(|&next| next != END).map(|next| next as usize);
        std::iter::successors(home, next).enumerate().find_map(|(links, at)| {
            self.heap.exert_on_link(links);
            (self.slots[at].next as usize == slot).then_some(at)
        })
    }

    #[inline(always)]
    pub fn remove(&mut self, key: &Value) -> Option<(Value, Value)> {
        let at = self.position(key)?;
        let slot = &mut self.slots[at];
        let removed = (slot.key.move_out(), slot.value.move_out());
        self.len -= 1;
        if self.fitting_size() != self.slots.len() {
            self.rebuild(self.fitting_size());
        }
        Some(removed)
    }

    /// Empties the table, gives it a new size, and returns what it held.
    pub fn take(&mut self, size: usize) -> Self {
        std::mem::replace(self, Self::with_size(&self.heap, size))
    }

    fn fitting_size(&self) -> usize {
        let size = self.slots.len();
        match self.len() {
            len if len >= size / 4 * 3 => size * 2,
            len if len <= size / 4 => (size / 2).max(MIN_SIZE),
            _ => size,
        }
    }

    #[inline(never)]
    fn rebuild(&mut self, size: usize) {
        let mut old = self.take(size);
        for slot in old.slots.iter_mut().filter(|slot| !slot.key.is_null()) {
            self.add(slot.key.move_out(), slot.value.move_out());
        }
        old.slots.forget_from(0);
    }

    /// The entries from a position on, each with the position to go on from.
    #[inline]
    pub fn iter_from(&self, start: usize) -> impl Iterator<Item = (usize, &Value, &Value)> {
        let rest = self.slots.get(start..).unwrap_or_default().iter().zip(start.wrapping_add(1)..);
        rest.filter(|(slot, _)| !slot.key.is_null()).map(|(slot, next)| (next, &slot.key, &slot.value))
    }

    pub fn keys_and_values(&self) -> impl Iterator<Item = &Value> {
        self.slots.iter().flat_map(|slot| [&slot.key, &slot.value])
    }
}

/// A copy is filled anew, so its order may differ from the original's.
impl Clone for Slots {
    fn clone(&self) -> Self {
        let mut copy = Self::with_size(&self.heap, self.slots.len());
        self.iter_from(0).for_each(|(_, key, value)| copy.add(key.clone(), value.clone()));
        copy
    }
}
