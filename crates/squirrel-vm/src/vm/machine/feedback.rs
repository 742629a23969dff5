//! What each operation has met so far, which decides the code that it gets. This is only ever a guess: the code
//! checks all that it relies on.

use std::ops::{BitAnd, BitOr};

use coupler_squirrel_syntax::ast::BinaryOp;

use crate::code::{Change, Op, Operand, Reg};
use crate::value::{Meta, Position, Tag};
use crate::vm::iterate::next_item;
use crate::{Value, Vm};

/// A set of types.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Tags(u16);

impl Tags {
    pub const ANY: Self = Self((1 << Tag::ALL.len()) - 1);
    /// Those that have no count.
    pub const PLAIN: Self = Self((1 << Tag::Str as u16) - 1);

    pub fn of(value: &Value) -> Self {
        Self(1 << value.tag())
    }

    pub fn single(self) -> Option<Tag> {
        self.0.is_power_of_two().then(|| Tag::ALL[self.0.trailing_zeros() as usize])
    }

    pub fn has(self, other: impl Into<Self>) -> bool {
        self.0 & other.into().0 != 0
    }

    pub fn has_objects(self) -> bool {
        self.0 & !Self::PLAIN.0 != 0
    }
}

impl From<Tag> for Tags {
    fn from(tag: Tag) -> Self {
        Self(1 << tag as u16)
    }
}

impl BitOr for Tags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Tags {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// How an operation found its slot, or made its call.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Route {
    #[default]
    NeverRan,
    /// An item, a table's slot or an instance's field. Also the route of operations that have no choice.
    Own,
    /// The class's value of a member.
    Shared,
    /// A slot of the root table, through `this`.
    Global,
    Builtin,
    /// A call that needs nothing but a frame.
    Frame,
    Intrinsic(crate::value::Intrinsic),
    /// Any other, or several.
    Other,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Seen {
    /// The operands: an object and its key, or the first two arguments after any `this` that is not used.
    pub left: Tags,
    pub right: Tags,
    /// What the slot held.
    pub found: Tags,
    pub route: Route,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    pub seen: Seen,
    /// Where the key last was in its table.
    pub position: u16,
    /// Whether `seen` has grown since the code was made.
    pub is_new: bool,
}

impl Record {
    /// `has_failed`: the operation's code has just given up. Tells whether the record has grown.
    pub fn add(&mut self, news: Record, has_failed: bool) -> bool {
        let (old, new) = (self.seen, news.seen);
        let route =
            if old.route == Route::NeverRan || old.route == new.route { new.route } else { Route::Other };
        self.seen = Seen {
            left: old.left | new.left,
            right: old.right | new.right,
            found: old.found | new.found,
            route,
        };
        // No type explains the failure, so the operation had better get the code that never gives up.
        if has_failed && !self.is_new && self.seen == old {
            self.seen.route = Route::Other;
        }
        self.position = news.position;
        self.is_new |= self.seen != old;
        self.seen != old
    }
}

impl Vm {
    /// What the next operation is about to meet.
    pub(super) fn look_ahead(&self) -> Record {
        let frame = self.frame();
        let proto = frame.closure.proto();
        let at = |register: Reg| &self.stack[frame.base as usize + usize::from(register)];
        let operand = |operand| match operand {
            Operand::Register(register) => at(register),
            Operand::Constant(index) => &proto.constants[index as usize],
        };
        let meets = |left: &Value, right: &Value, route| {
            let seen = Seen { left: Tags::of(left), right: Tags::of(right), found: Tags::default(), route };
            Record { seen, ..Record::default() }
        };
        let amount = |change| if let Change::By(_, amount) = change { at(amount) } else { &Value::Int(1) };
        let slot = |object: Reg, key: &Value, writes: bool| {
            let mut record = meets(at(object), key, Route::Other);
            if let Some((route, position, value)) = self.find_route(at(object), key, object == 0)
                && (!writes || matches!(route, Route::Own | Route::Global))
            {
                (record.seen.route, record.seen.found) = (route, Tags::of(&value));
                record.position = u16::try_from(position).unwrap_or(0);
            }
            record
        };
        match proto.ops[frame.pc as usize] {
            Op::Get { object, key, .. } | Op::Method { object, key, .. } => slot(object, operand(key), false),
            Op::Set { object, key, .. } => slot(object, at(key), true),
            Op::ChangeSlot { object, key, change, .. } => {
                let mut record = slot(object, at(key), true);
                record.seen.found = record.seen.found | Tags::of(amount(change));
                record
            }
            Op::Binary { op: BinaryOp::In, left, right, .. } => meets(at(right), at(left), Route::Own),
            Op::Binary { left, right, .. } => meets(at(left), at(right), Route::Own),
            Op::Equal { left, right, .. } => meets(at(left), operand(right), Route::Own),
            Op::ChangeLocal { local, change, .. } => meets(at(local), amount(change), Route::Own),
            Op::Unary { src: it, .. }
            | Op::Branch { test: it, .. }
            | Op::Decide { test: it, .. }
            | Op::Resumed { generator: it, .. } => meets(at(it), &Value::Null, Route::Own),
            Op::Next { container, key, .. } => {
                let mut record = meets(at(container), &Value::Null, Route::Own);
                if let Value::Array(array) = at(container)
                    && let Some((_, Value::Int(index), _)) = next_item(at(container), at(key.wrapping_add(2)))
                {
                    record.seen.found = Tags::of(&array.items()[index as usize]);
                }
                record
            }
            Op::Call { callee, this, count, .. } => {
                let argument =
                    |index: u8| if index < count { at(this.wrapping_add(index)) } else { &Value::Null };
                match at(callee) {
                    Value::Closure(closure) if closure.0.plain_arity == count.into() => {
                        meets(&Value::Null, &Value::Null, Route::Frame)
                    }
                    Value::Native(native) => {
                        let first = super::calls::first_argument(native.0.intrinsic);
                        meets(argument(first), argument(first + 1), Route::Intrinsic(native.0.intrinsic))
                    }
                    _ => meets(&Value::Null, &Value::Null, Route::Other),
                }
            }
            _ => meets(&Value::Null, &Value::Null, Route::Own),
        }
    }

    /// The route to a slot, its position in a table, and its value as it is stored.
    fn find_route(&self, object: &Value, key: &Value, is_this: bool) -> Option<(Route, usize, Value)> {
        match (object, key) {
            (Value::Array(array), &Value::Int(index)) => {
                return Some((Route::Own, 0, array.items().get(usize::try_from(index).ok()?)?.clone()));
            }
            (Value::Str(text), &Value::Int(index)) => return Some((Route::Own, 0, text.at(index)?.into())),
            (Value::Table(table), _) => match table.locate(key) {
                Some((position, value)) => return Some((Route::Own, position, value)),
                None if table.has_delegate() => return None,
                None => {}
            },
            (Value::Instance(instance), _) => match instance.class().locate(key) {
                Some((Position::Field(index), _)) => return Some((Route::Own, 0, instance.stored(index))),
                Some((_, value)) => return Some((Route::Shared, 0, value.clone())),
                None if [Meta::Get, Meta::Set].into_iter().any(|it| instance.class().has_metamethod(it)) => {
                    return None;
                }
                None => {}
            },
            (Value::Class(class), _) => return Some((Route::Shared, 0, class.locate(key)?.1.clone())),
            _ => {}
        }
        match self.methods.of(object)?.get(key) {
            Some(method) => Some((Route::Builtin, 0, method)),
            None => self.root.locate(key).filter(|_| is_this).map(|(at, value)| (Route::Global, at, value)),
        }
    }
}
