//! Arrays.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::{Value, trace_all};
use crate::heap::{Gc, Header, Heap, Object};

#[derive(Clone, PartialEq)]
#[repr(transparent)]
pub struct Array(Gc<ArrayData>);

struct ArrayData(RefCell<Vec<Value>>);

impl Object for ArrayData {
    fn trace(&self, visit: &mut dyn FnMut(&Header)) {
        trace_all(self.0.borrow().iter(), visit);
    }

    fn clear(&self) {
        self.0.take();
    }
}

impl Array {
    pub(crate) fn new(heap: &Rc<Heap>, items: Vec<Value>) -> Self {
        let bytes = items.capacity() * size_of::<Value>();
        Self(heap.alloc(ArrayData(items.into()), bytes))
    }

    /// The items as they are stored, weak references too.
    #[inline(always)]
    pub(crate) fn items(&self) -> Ref<'_, Vec<Value>> {
        self.0.0.borrow()
    }

    /// What leaves the array is returned, so that it is dropped after the borrow has ended.
    pub(crate) fn edit<T>(&self, change: impl FnOnce(&mut Vec<Value>) -> T) -> T {
        let mut items = self.0.0.borrow_mut();
        let result = change(&mut items);
        if items.capacity() > 16 && items.len() < items.capacity() / 4 {
            let room = items.len() * 2;
            items.shrink_to(room);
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

    pub(crate) fn swap(&self, a: usize, b: usize) {
        self.0.0.borrow_mut().swap(a, b);
    }

    pub fn push(&self, value: Value) {
        self.edit(|items| items.push(value));
    }

    pub fn to_vec(&self) -> Vec<Value> {
        self.items().iter().map(Value::read).collect()
    }
}
