//! Classes. A class starts as a copy of its base, and cannot change once it has an instance.

use std::cell::{Cell, Ref, RefCell};
use std::mem::offset_of;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::slots::Slots;
use super::{Instance, Str, Value, trace_all};
use crate::heap::{Buffer, DATA, Gc, Header, Heap, Object};

/// A function that gives an operator its meaning for a table or an instance.
#[derive(Clone, Copy)]
pub(crate) enum Meta {
    Add,
    Sub,
    Mul,
    Div,
    Modulo,
    Negate,
    Get,
    Set,
    NewSlot,
    DelSlot,
    TypeOf,
    Next,
    Compare,
    Call,
    Cloned,
    ToString,
    NewMember,
    Inherited,
}

impl Meta {
    #[rustfmt::skip]
    pub const NAMES: [&str; 18] = [
        "_add", "_sub", "_mul", "_div", "_modulo", "_unm", "_get", "_set", "_newslot", "_delslot", "_typeof",
        "_nexti", "_cmp", "_call", "_cloned", "_tostring", "_newmember", "_inherited",
    ];
}

#[derive(Clone, PartialEq)]
#[repr(transparent)]
pub struct Class(Gc<ClassData>);

struct ClassData {
    base: Option<Class>,
    layout: RefCell<Layout>,
    attributes: RefCell<Value>,
    locked: Cell<bool>,
    /// Stands for the members as they are now. No other class has it, and a change brings a new one.
    stamp: Cell<u64>,
}

/// Never zero. Stamps are only compared for equality, so their order is of no account.
fn new_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[derive(Clone)]
pub(super) struct Layout {
    /// An index into `fields`, or the complement of one into `shared`.
    names: Slots,
    /// What each instance gets a copy of.
    pub fields: Vec<Member>,
    /// Methods and static members.
    pub shared: Vec<Member>,
    /// These are no members: scripts cannot read them.
    metamethods: [Value; Meta::NAMES.len()],
}

#[derive(Clone)]
pub(super) struct Member {
    pub value: Value,
    attributes: Value,
}

#[derive(Clone, Copy)]
pub(crate) enum Position {
    Field(usize),
    Shared(usize),
}

impl Position {
    #[inline(always)]
    fn decode(code: &Value) -> Option<Self> {
        let &Value::Int(code) = code else { return None };
        Some(if code >= 0 { Self::Field(code as usize) } else { Self::Shared(!code as usize) })
    }
}

impl Layout {
    fn empty(heap: &Rc<Heap>) -> Self {
        Self {
            names: Slots::with_size(heap, 0),
            fields: Vec::new(),
            shared: Vec::new(),
            metamethods: Default::default(),
        }
    }

    fn bytes(&self) -> usize {
        self.names.bytes() + (self.fields.capacity() + self.shared.capacity()) * size_of::<Member>()
    }

    #[inline(always)]
    pub fn find(&self, key: &Value) -> Option<Position> {
        Position::decode(self.names.get(key)?)
    }

    #[inline(always)]
    pub fn find_named(&self, name: &Str) -> Option<Position> {
        Position::decode(self.names.get_named(name)?)
    }

    #[inline(always)]
    fn value(&self, position: Position) -> Value {
        match position {
            Position::Field(index) => self.fields[index].value.read(),
            Position::Shared(index) => self.shared[index].value.clone(),
        }
    }

    fn member(&mut self, position: Position) -> &mut Member {
        match position {
            Position::Field(index) => &mut self.fields[index],
            Position::Shared(index) => &mut self.shared[index],
        }
    }

    /// Where a new value for `key` goes. A field stays a field whatever it is given.
    fn place_for(&mut self, key: Value, is_function: bool, is_static: bool) -> &mut Value {
        let is_shared = is_function || is_static;
        let meta = match &key {
            Value::Str(name) if is_function => {
                Meta::NAMES.iter().position(|meta| meta.as_bytes() == name.as_bytes())
            }
            _ => None,
        };
        let position = match (self.find(&key), meta) {
            (Some(field @ Position::Field(_)), _) => field,
            (_, Some(meta)) => return &mut self.metamethods[meta],
            (Some(shared), _) if is_shared => shared,
            _ => {
                let list = if is_shared { &mut self.shared } else { &mut self.fields };
                let index = list.len();
                list.push(Member { value: Value::Null, attributes: Value::Null });
                self.names.insert(&key, &Value::Int(if is_shared { !(index as i64) } else { index as i64 }));
                if is_shared { Position::Shared(index) } else { Position::Field(index) }
            }
        };
        &mut self.member(position).value
    }
}

impl Object for ClassData {
    fn trace(&self, visit: &mut dyn FnMut(&Header)) {
        let layout = self.layout.borrow();
        let members = layout.fields.iter().chain(&layout.shared);
        trace_all(members.flat_map(|member| [&member.value, &member.attributes]), visit);
        trace_all(layout.names.keys_and_values().chain(&layout.metamethods), visit);
        trace_all([&*self.attributes.borrow()], visit);
        self.base.iter().for_each(|base| visit(base.header()));
    }

    fn clear(&self) {
        self.stamp.set(new_stamp());
        self.layout.replace_with(|layout| Layout::empty(layout.names.heap()));
        self.attributes.take();
    }
}

impl Class {
    /// Where the object has its stamp.
    pub(crate) const STAMP: usize = DATA + offset_of!(ClassData, stamp);

    pub(crate) fn new(heap: &Rc<Heap>, base: Option<&Class>) -> Self {
        let layout = base.map_or_else(|| Layout::empty(heap), |base| base.layout().clone());
        let bytes = layout.bytes();
        let (attributes, locked) = Default::default();
        let stamp = new_stamp().into();
        Self(heap.alloc(
            ClassData { base: base.cloned(), layout: layout.into(), attributes, locked, stamp },
            bytes,
        ))
    }

    #[inline(always)]
    pub(super) fn layout(&self) -> Ref<'_, Layout> {
        self.0.layout.borrow()
    }

    pub(super) fn header(&self) -> &Header {
        self.0.header()
    }

    pub(super) fn heap(&self) -> &Rc<Heap> {
        self.0.heap()
    }

    pub fn base(&self) -> Option<Class> {
        self.0.base.clone()
    }

    fn lineage(&self) -> impl Iterator<Item = &Class> {
        std::iter::successors(Some(self), |class| class.0.base.as_ref())
    }

    /// Whether this is `other` or derives from it.
    pub fn extends(&self, other: &Class) -> bool {
        self.lineage().enumerate().any(|(position, class)| {
            self.heap().exert_on_link(position);
            class == other
        })
    }

    /// Adds or replaces a member. Fails once the class has an instance, and for a null key.
    pub fn add(&self, key: Value, value: Value, is_static: bool) -> bool {
        if self.0.locked.get() || key.is_null() {
            return false;
        }
        let is_function = matches!(value, Value::Closure(_) | Value::Native(_));
        self.0.stamp.set(new_stamp());
        let _old =
            std::mem::replace(self.0.layout.borrow_mut().place_for(key, is_function, is_static), value);
        self.0.set_extra_bytes(self.layout().bytes());
        true
    }

    pub(crate) fn stamp(&self) -> u64 {
        self.0.stamp.get()
    }

    /// Where a member is, and the class's own value of it, which stays in place until the stamp changes.
    pub(crate) fn locate(&self, key: &Value) -> Option<(Position, Ref<'_, Value>)> {
        let position = self.layout().find(key)?;
        let value = Ref::map(self.layout(), |layout| match position {
            Position::Field(index) => &layout.fields[index].value,
            Position::Shared(index) => &layout.shared[index].value,
        });
        Some((position, value))
    }

    pub fn get(&self, key: &Value) -> Option<Value> {
        let layout = self.layout();
        layout.find(key).map(|position| layout.value(position))
    }

    #[inline(always)]
    pub(crate) fn get_named(&self, name: &Str) -> Option<Value> {
        let layout = self.layout();
        layout.find_named(name).map(|position| layout.value(position))
    }

    #[inline(always)]
    pub(crate) fn has_metamethod(&self, meta: Meta) -> bool {
        !self.layout().metamethods[meta as usize].is_null()
    }

    #[inline(always)]
    pub(crate) fn metamethod(&self, meta: Meta) -> Option<Value> {
        Some(&self.layout().metamethods[meta as usize]).filter(|method| !method.is_null()).cloned()
    }

    /// The first member at or after a position, with the position after it.
    pub(crate) fn next(&self, position: usize) -> Option<(usize, Value, Value)> {
        let layout = self.layout();
        let (next, key, code) = layout.names.iter_from(position).next()?;
        Some((next, key.clone(), layout.value(Position::decode(code)?)))
    }

    /// Lends out the attributes of a member, or the class's own for a null key.
    pub(crate) fn with_attributes(
        &self,
        key: &Value,
        action: impl FnOnce(&mut Value) -> Value,
    ) -> Option<Value> {
        if key.is_null() {
            return Some(action(&mut self.0.attributes.borrow_mut()));
        }
        let mut layout = self.0.layout.borrow_mut();
        let position = layout.find(key)?;
        Some(action(&mut layout.member(position).attributes))
    }

    /// Makes an instance without running a constructor.
    #[inline]
    pub fn instantiate(&self) -> Instance {
        self.lineage().take_while(|class| !class.0.locked.get()).for_each(|class| class.0.locked.set(true));
        let fields = &self.layout().fields;
        Instance::new(self, Buffer::from_fn(fields.len(), |index| fields[index].value.clone()))
    }
}
