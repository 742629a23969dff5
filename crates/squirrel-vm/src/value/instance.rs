//! Instances of classes.

use std::any::Any;
use std::cell::RefCell;
use std::mem::offset_of;
use std::rc::Rc;

use super::class::{Layout, Position};
use super::{Class, Str, Value, trace_all};
use crate::heap::{Buffer, DATA, Gc, Header, Object, inside_cell};

/// The host's state in an instance. It is dropped with the instance's last reference.
pub trait Payload: Any {
    /// Visits each value that the payload owns, so that cycles through it can be collected.
    fn trace(&self, _visit: &mut dyn FnMut(&Value)) {}
}

#[derive(Clone, PartialEq)]
#[repr(transparent)]
pub struct Instance(Gc<InstanceData>);

struct InstanceData {
    payload: RefCell<Option<Rc<dyn Payload>>>,
    class: Class,
    /// As many as the class has, for the instance's whole life.
    fields: RefCell<Buffer<Value>>,
}

impl Object for InstanceData {
    fn trace(&self, visit: &mut dyn FnMut(&Header)) {
        visit(self.class.header());
        trace_all(self.fields.borrow().iter(), visit);
        // While the host shares the payload, its values are held from outside.
        if let Some(payload) = self.payload.borrow().as_ref().filter(|payload| Rc::strong_count(payload) == 1)
        {
            payload.trace(&mut |value| trace_all([value], visit));
        }
    }

    fn drop_payload(&self) {
        self.payload.take();
    }

    fn clear(&self) {
        self.drop_payload();
        self.fields.replace_with(|fields| Buffer::from_fn(fields.len(), |_| Value::Null));
    }
}

impl Instance {
    /// Where the object has its class, and its buffer of fields.
    pub(crate) fn offsets() -> [usize; 2] {
        let fields = offset_of!(InstanceData, fields) + inside_cell(Buffer::<Value>::default());
        [DATA + offset_of!(InstanceData, class), DATA + fields]
    }

    #[inline(always)]
    pub(super) fn new(class: &Class, fields: Buffer<Value>) -> Self {
        let bytes = size_of_val(&*fields);
        let data = InstanceData { payload: None.into(), class: class.clone(), fields: fields.into() };
        Self(class.heap().alloc(data, bytes))
    }

    /// A copy of the fields. The payload is not copied.
    pub(crate) fn duplicate(&self) -> Self {
        Self::new(self.class(), self.0.fields.borrow().clone())
    }

    #[inline(always)]
    pub fn class(&self) -> &Class {
        &self.0.class
    }

    #[inline(always)]
    fn value(&self, layout: &Layout, position: Position) -> Option<Value> {
        match position {
            Position::Field(index) => self.0.fields.borrow().get(index).map(Value::read),
            Position::Shared(index) => layout.shared.get(index).map(|member| member.value.clone()),
        }
    }

    #[inline(always)]
    pub fn get(&self, key: &Value) -> Option<Value> {
        let layout = self.class().layout();
        self.value(&layout, layout.find(key)?)
    }

    #[inline(always)]
    pub(crate) fn get_named(&self, name: &Str) -> Option<Value> {
        let layout = self.class().layout();
        self.value(&layout, layout.find_named(name)?)
    }

    /// A member that can be written too.
    #[inline(always)]
    pub(crate) fn field(&self, key: &Value) -> Option<Value> {
        let Position::Field(index) = self.class().layout().find(key)? else { return None };
        self.0.fields.borrow().get(index).map(Value::read)
    }

    /// A field as it is stored.
    pub(crate) fn stored(&self, index: usize) -> Value {
        self.0.fields.borrow()[index].clone()
    }

    /// Changes a field, and tells whether it exists.
    #[inline(always)]
    pub fn set(&self, key: &Value, value: &Value) -> bool {
        let Some(Position::Field(index)) = self.class().layout().find(key) else { return false };
        let old =
            self.0.fields.borrow_mut().get_mut(index).map(|field| std::mem::replace(field, value.clone()));
        old.map(Value::discard).is_some()
    }

    pub fn set_payload<T: Payload>(&self, payload: T) {
        self.0.payload.replace(Some(Rc::new(payload)));
    }

    #[inline]
    pub fn payload<T: Payload>(&self) -> Option<Rc<T>> {
        let payload: Rc<dyn Any> = self.0.payload.borrow().clone()?;
        payload.downcast().ok()
    }
}
