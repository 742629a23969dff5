//! Generators: calls that are put aside at each `yield`.

use std::cell::{Cell, Ref, RefCell};

use super::{Closure, Value, trace_all};
use crate::code::Handler;
use crate::heap::{Gc, Header, Object};

#[derive(Clone, PartialEq)]
#[repr(transparent)]
pub struct Generator(Gc<GeneratorData>);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Status {
    Suspended,
    Running,
    Dead,
}

/// A frame while it is off the stack.
#[derive(Default)]
pub(crate) struct Parked {
    pub pc: u32,
    pub registers: Vec<Value>,
    pub varargs: Vec<Value>,
    pub handlers: Vec<Handler>,
}

struct GeneratorData {
    closure: Closure,
    status: Cell<Status>,
    /// As in the game, this stays while the generator runs, and keeps what it holds alive until the next
    /// `yield`.
    parked: RefCell<Parked>,
}

impl Object for GeneratorData {
    fn trace(&self, visit: &mut dyn FnMut(&Header)) {
        let parked = self.parked.borrow();
        visit(self.closure.0.header());
        trace_all(parked.registers.iter().chain(&parked.varargs), visit);
    }

    fn clear(&self) {
        self.status.set(Status::Dead);
        self.parked.take();
    }
}

impl Generator {
    pub(crate) fn new(closure: &Closure) -> Self {
        let data = GeneratorData {
            closure: closure.clone(),
            status: Status::Dead.into(),
            parked: RefCell::default(),
        };
        Self(closure.0.heap().alloc(data, 0))
    }

    pub(crate) fn closure(&self) -> &Closure {
        &self.0.closure
    }

    pub(crate) fn status(&self) -> Status {
        self.0.status.get()
    }

    #[inline]
    pub(crate) fn park(&self, fill: impl FnOnce(&mut Parked)) {
        let mut parked = self.0.parked.borrow_mut();
        fill(&mut parked);
        self.0.set_extra_bytes((parked.registers.len() + parked.varargs.len()) * size_of::<Value>());
        self.0.status.set(Status::Suspended);
    }

    pub(crate) fn wake(&self) -> Ref<'_, Parked> {
        self.0.status.set(Status::Running);
        self.0.parked.borrow()
    }

    pub(crate) fn finish(&self) {
        self.0.clear();
        self.0.set_extra_bytes(0);
    }
}
