//! Tables. Nothing here looks at a delegate or runs a metamethod.

use std::cell::{Cell, RefCell};
use std::mem::offset_of;
use std::rc::Rc;

use super::slots::{self, Slots};
use super::{Str, Value, trace_all};
use crate::heap::{DATA, Gc, Header, Heap, Object, inside_cell};

#[derive(Clone, PartialEq)]
#[repr(transparent)]
pub struct Table(Gc<TableData>);

struct TableData {
    slots: RefCell<Slots>,
    delegate: RefCell<Option<Table>>,
    /// Only a table that has served as a delegate can close a cycle of delegates.
    was_delegate: Cell<bool>,
}

impl Object for TableData {
    fn trace(&self, visit: &mut dyn FnMut(&Header)) {
        trace_all(self.slots.borrow().keys_and_values(), visit);
        self.delegate.borrow().iter().for_each(|delegate| visit(delegate.0.header()));
    }

    fn clear(&self) {
        // What it held is dropped after the borrow has ended.
        let slots = self.slots.borrow_mut().take(0);
        drop(slots);
        self.delegate.take();
    }
}

impl Table {
    /// Where the object has its buffer of slots, its number of keys and its delegate.
    pub(crate) fn offsets(heap: &Rc<Heap>) -> [usize; 3] {
        let slots = DATA + offset_of!(TableData, slots) + inside_cell(Slots::with_size(heap, 0));
        [
            slots + Slots::SLOTS,
            slots + Slots::LEN,
            DATA + offset_of!(TableData, delegate) + inside_cell(None::<Table>),
        ]
    }

    /// The index of a key's slot, and its value as it is stored.
    pub(crate) fn locate(&self, key: &Value) -> Option<(usize, Value)> {
        let slots = self.0.slots.borrow();
        slots.position(key).zip(slots.get(key).cloned())
    }

    #[inline(always)]
    pub(crate) fn new(heap: &Rc<Heap>, size: usize) -> Self {
        Self::of(heap, Slots::with_size(heap, size), None)
    }

    #[inline(always)]
    fn of(heap: &Rc<Heap>, slots: Slots, delegate: Option<Table>) -> Self {
        let bytes = slots.bytes();
        let data = TableData { slots: slots.into(), delegate: delegate.into(), was_delegate: false.into() };
        Self(heap.alloc(data, bytes))
    }

    pub(crate) fn duplicate(&self) -> Self {
        Self::of(self.0.heap(), self.0.slots.borrow().clone(), self.delegate())
    }

    /// What leaves the table is returned, so that it is dropped after the borrow has ended.
    #[inline(always)]
    fn edit<T>(&self, change: impl FnOnce(&mut Slots) -> T) -> T {
        let mut slots = self.0.slots.borrow_mut();
        let result = change(&mut slots);
        self.0.set_extra_bytes(slots.bytes());
        result
    }

    pub(crate) fn header(&self) -> &Header {
        self.0.header()
    }

    pub fn len(&self) -> usize {
        self.0.slots.borrow().len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(&self, key: &Value) -> Option<Value> {
        self.0.slots.borrow().get(key).map(Value::read)
    }

    #[inline(always)]
    pub(crate) fn get_named(&self, name: &Str) -> Option<Value> {
        self.0.slots.borrow().get_named(name).map(Value::read)
    }

    #[inline(always)]
    pub(crate) fn contains(&self, key: &Value) -> bool {
        self.0.slots.borrow().get(key).is_some()
    }

    /// Changes a slot, and tells whether it exists.
    #[inline(always)]
    pub(crate) fn set(&self, key: &Value, value: &Value) -> bool {
        let old = self.0.slots.borrow_mut().get_mut(key).map(|slot| std::mem::replace(slot, value.clone()));
        old.map(Value::discard).is_some()
    }

    /// Makes or changes a slot. Null is no key, and makes none.
    #[inline]
    pub fn insert(&self, key: Value, value: Value) {
        self.insert_copy(&key, &value);
    }

    #[inline(always)]
    pub(crate) fn insert_copy(&self, key: &Value, value: &Value) {
        if !key.is_null() {
            let mut slots = self.0.slots.borrow_mut();
            let old = slots.insert(key, value);
            self.0.set_extra_bytes(slots.bytes());
            drop(slots);
            old.discard();
        }
    }

    #[inline]
    pub fn remove(&self, key: &Value) -> Option<Value> {
        let (key, value) = self.edit(|slots| slots.remove(key))?;
        let result = value.read();
        value.discard();
        key.discard();
        Some(result)
    }

    /// As in the game, this halves the table.
    pub fn clear(&self) {
        self.0.heap().exert_on(self.edit(|slots| slots.take(slots.size() / 2)).bytes());
    }

    /// The slots in the order of `foreach`.
    pub fn entries(&self) -> Vec<(Value, Value)> {
        self.0.slots.borrow().iter_from(0).map(|(_, key, value)| (key.clone(), value.read())).collect()
    }

    /// The first slot at or after a position, with the position after it.
    #[inline(always)]
    pub(crate) fn next(&self, position: usize) -> Option<(usize, Value, Value)> {
        let slots = self.0.slots.borrow();
        let found = slots.iter_from(position).next();
        let passed = found.map_or(slots.size(), |(next, ..)| next).saturating_sub(position);
        self.0.heap().exert_on(passed * slots::SIZE);
        found.map(|(next, key, value)| (next, key.clone(), value.read()))
    }

    pub fn delegate(&self) -> Option<Table> {
        self.0.delegate.borrow().clone()
    }

    #[inline(always)]
    pub(crate) fn has_delegate(&self) -> bool {
        self.0.delegate.borrow().is_some()
    }

    /// This table, its delegate, that one's delegate and so on.
    pub(crate) fn lineage(&self) -> impl Iterator<Item = Table> + use<> {
        std::iter::successors(Some(self.clone()), Table::delegate).enumerate().map(|(position, table)| {
            table.0.heap().exert_on_link(position);
            table
        })
    }

    /// Fails if the table would become its own ancestor.
    pub fn set_delegate(&self, delegate: Option<Table>) -> bool {
        if let Some(delegate) = &delegate {
            delegate.0.was_delegate.set(true);
            if self.0.was_delegate.get() && delegate.lineage().any(|table| table == *self) {
                return false;
            }
        }
        self.0.delegate.replace(delegate);
        true
    }
}
