//! References that do not keep their object alive.

use std::cell::RefCell;
use std::mem::{ManuallyDrop, offset_of};

use super::{DATA, Gc, Object, inside_cell};
use crate::Value;

/// An object has at most one of these. It reads as null once the object is dead.
#[derive(Clone, PartialEq)]
#[repr(transparent)]
pub struct WeakRef(Gc<WeakData>);

/// The target is a copy without a count. [`WeakRef::sever`] erases it before the object is freed.
struct WeakData {
    target: RefCell<ManuallyDrop<Value>>,
}

impl Object for WeakData {
    fn can_cycle(&self) -> bool {
        false
    }
}

impl WeakRef {
    /// The weak reference to an object. Other values have none.
    pub fn to(target: &Value) -> Option<Self> {
        let header = target.header()?;
        let weak = header.weak.take().unwrap_or_else(|| {
            // SAFETY: the copy is never dropped, and is only read until `sever` erases it.
            let copy = ManuallyDrop::new(unsafe { std::ptr::read(target) });
            Self(header.heap.alloc(WeakData { target: RefCell::new(copy) }, 0))
        });
        header.weak.set(Some(weak.clone()));
        Some(weak)
    }

    /// Where the object has its target.
    pub(crate) fn target_offset() -> usize {
        DATA + offset_of!(WeakData, target) + inside_cell(ManuallyDrop::new(Value::Null))
    }

    #[cold]
    pub fn target(&self) -> Value {
        Value::clone(&self.0.target.borrow())
    }

    pub(super) fn sever(&self) {
        *self.0.target.borrow_mut() = ManuallyDrop::new(Value::Null);
    }
}
