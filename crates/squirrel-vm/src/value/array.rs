//! Arrays.

use std::cell::{Ref, RefCell};
use std::mem::offset_of;
use std::rc::Rc;

use super::{Value, trace_all};
use crate::heap::{Buffer, DATA, Gc, Header, Heap, Object, inside_cell};

#[derive(Clone, PartialEq)]
#[repr(transparent)]
pub struct Array(Gc<ArrayData>);

struct ArrayData(RefCell<Buffer<Value>>);

impl Object for ArrayData {
    fn trace(&self, visit: &mut dyn FnMut(&Header)) {
        trace_all(self.0.borrow().iter(), visit);
    }

    fn clear(&self) {
        self.0.take();
    }
}

impl Array {
    /// Where the object has its buffer of items.
    pub(crate) fn items_offset() -> usize {
        DATA + offset_of!(ArrayData, 0) + inside_cell(Buffer::<Value>::default())
    }

    #[inline(always)]
    pub(crate) fn new(heap: &Rc<Heap>, items: Buffer<Value>) -> Self {
        let bytes = items.capacity() * size_of::<Value>();
        Self(heap.alloc(ArrayData(items.into()), bytes))
    }

    /// The items as they are stored, weak references too.
    #[inline(always)]
    pub(crate) fn items(&self) -> Ref<'_, Buffer<Value>> {
        self.0.0.borrow()
    }

    /// What leaves the array is returned, so that it is dropped after the borrow has ended.
    #[inline]
    pub(crate) fn edit<T>(&self, change: impl FnOnce(&mut Buffer<Value>) -> T) -> T {
        let mut items = self.0.0.borrow_mut();
        let result = change(&mut items);
        if items.capacity() > 16 && items.len() < items.capacity() / 4 {
            let room = items.len() * 2;
            items.set_capacity(room);
        }
        self.0.set_extra_bytes(items.capacity() * size_of::<Value>());
        result
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.items().len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Value> {
        self.items().get(index).map(Value::read)
    }

    /// The item at an index that a script gave.
    #[inline(always)]
    pub(crate) fn at(&self, index: i64) -> Option<Value> {
        self.get(usize::try_from(index).ok()?)
    }

    /// Changes an item, and tells whether it exists.
    #[inline(always)]
    pub(crate) fn set(&self, index: i64, value: &Value) -> bool {
        let Ok(index) = usize::try_from(index) else { return false };
        let old = self.0.0.borrow_mut().get_mut(index).map(|item| std::mem::replace(item, value.clone()));
        old.map(Value::discard).is_some()
    }

    #[inline]
    pub(crate) fn swap(&self, a: usize, b: usize) {
        if let Ok([a, b]) = self.0.0.borrow_mut().get_disjoint_mut([a, b]) {
            let (first, second) = (a.move_out(), b.move_out());
            a.set(second);
            b.set(first);
        }
    }

    #[inline(always)]
    pub fn push(&self, value: Value) {
        let mut items = self.0.0.borrow_mut();
        items.push(value);
        self.0.set_extra_bytes(items.capacity() * size_of::<Value>());
    }

    pub fn to_vec(&self) -> Vec<Value> {
        self.items().iter().map(Value::read).collect()
    }
}
