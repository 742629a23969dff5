//! The common cases of operations on objects: those that run no script code and cannot throw.
//!
//! Each does all that its operation does, or changes nothing and leaves the operation to `step`.

use std::rc::Rc;

use coupler_squirrel_syntax::ast::{BinaryOp, UnaryOp};

use super::iterate::next_item;
use super::operators::{concatenate, on_numbers, plain_order};
use crate::code::{Change, Op, Operand, Proto, REGISTERS, Reg};
use crate::heap::{Buffer, Heap};
use crate::library::Methods;
use crate::value::{Meta, Status};
use crate::{Array, Str, Table, Value};

/// A frame's registers. Every [`Reg`] is in range.
pub(super) struct Window<'a>(pub &'a mut [Value; REGISTERS]);

/// What operations use beside their registers.
pub(super) struct Surroundings<'a> {
    pub heap: &'a Rc<Heap>,
    pub methods: &'a Methods,
    pub root: &'a Table,
    pub proto: &'a Proto,
}

/// Where a function goes on after an operation.
#[derive(Clone, Copy)]
pub(super) enum Course {
    On,
    /// Only a `foreach` at its end.
    Jump,
}

impl Window<'_> {
    #[inline(always)]
    pub fn at(&self, register: Reg) -> &Value {
        &self.0[usize::from(register)]
    }

    #[inline(always)]
    pub fn put(&mut self, register: Reg, value: impl Into<Value>) {
        self.0[usize::from(register)].set(value.into());
    }

    #[inline(always)]
    pub fn copy(&mut self, dst: Reg, src: Reg) {
        self.put(dst, self.at(src).clone());
    }

    #[inline(always)]
    fn operand<'a>(&'a self, operand: Operand, proto: &'a Proto) -> &'a Value {
        match operand {
            Operand::Register(register) => self.at(register),
            Operand::Constant(index) => &proto.constants[index as usize],
        }
    }

    /// A slot by its name, where no metamethod or delegate has a say.
    #[inline(always)]
    pub fn named(&self, object: Reg, name: &Str, methods: &Methods, root: &Table) -> Option<Value> {
        let value = self.at(object);
        if let Value::Table(table) = value {
            let found = table.get_named(name);
            if found.is_some() || table.has_delegate() {
                return found;
            }
        } else if let Value::Instance(instance) = value {
            let found = instance.get_named(name);
            if found.is_some() || instance.class().has_metamethod(Meta::Get) {
                return found;
            }
        } else if let Value::Class(class) = value {
            return class.get_named(name);
        }
        match methods.of(value)?.get_named(name) {
            None if object == 0 => root.get_named(name),
            found => found,
        }
    }

    #[inline(always)]
    pub fn put_method(&mut self, dst: Reg, object: Reg, function: Value) {
        self.copy(dst.wrapping_add(1), if matches!(self.at(object), Value::Class(_)) { 0 } else { object });
        self.put(dst, function);
    }

    #[inline(always)]
    fn slot(&self, object: Reg, key: Operand, around: &Surroundings) -> Option<Value> {
        match self.operand(key, around.proto) {
            Value::Str(name) => self.named(object, name, around.methods, around.root),
            key => own_slot(self.at(object), key),
        }
    }

    /// The value of `+=` or `++`, and the variable's new value.
    #[inline(always)]
    fn changed(&self, heap: &Rc<Heap>, old: &Value, change: Change) -> Option<(Value, Value)> {
        let (new, postfix) = match change {
            Change::By(op, amount) => (operate(heap, op, old, self.at(amount))?, false),
            Change::Step { by, postfix } => {
                (on_numbers(BinaryOp::Add, old, &Value::Int(by.into()))?, postfix)
            }
        };
        Some((if postfix { old } else { &new }.clone(), new))
    }

    #[inline(always)]
    fn add_slot(&self, object: Reg, key: Reg, value: Reg) -> Option<()> {
        let table = plain_table(self.at(object)).filter(|_| !self.at(key).is_null())?;
        table.insert_copy(self.at(key), self.at(value));
        Some(())
    }

    /// A turn of `foreach`.
    #[inline(always)]
    pub fn turn(&mut self, container: Reg, key: Reg) -> Option<Course> {
        let (value, position) = (key.wrapping_add(1), key.wrapping_add(2));
        let container @ (Value::Array(_) | Value::Table(_) | Value::Str(_)) = self.at(container) else {
            return None;
        };
        let Some((next, item_key, item)) = next_item(container, self.at(position)) else {
            return Some(Course::Jump);
        };
        self.put(key, item_key);
        self.put(value, item);
        self.put(position, next);
        Some(Course::On)
    }

    /// Runs an operation if it is a common case. The caller then checks the memory limit.
    #[inline(always)]
    pub fn attempt(&mut self, op: &Op, around: &Surroundings) -> Option<Course> {
        let heap = around.heap;
        match *op {
            Op::Get { dst, object, key } => self.put(dst, self.slot(object, key, around)?),
            Op::Method { dst, object, key } => self.put_method(dst, object, self.slot(object, key, around)?),
            Op::Set { dst, object, key, value } => {
                set_own_slot(self.at(object), self.at(key), self.at(value))?;
                self.copy(dst, value);
            }
            Op::NewSlot { dst, object, key, value } => {
                self.add_slot(object, key, value)?;
                self.copy(dst, value);
            }
            Op::Member { object, key, value, .. } => self.add_slot(object, key, value)?,
            Op::Delete { dst, object, key } => {
                self.put(dst, plain_table(self.at(object))?.remove(self.at(key))?)
            }
            Op::Binary { op, dst, left, right } => {
                self.put(dst, operate(heap, op, self.at(left), self.at(right))?);
            }
            Op::Equal { expected, dst, left, right } => {
                self.put(dst, self.at(left).equals(self.operand(right, around.proto)) == expected);
            }
            Op::Unary { op: UnaryOp::TypeOf, dst, src } => match self.at(src) {
                Value::Table(table) if table.has_delegate() => return None,
                Value::Instance(instance) if instance.class().has_metamethod(Meta::TypeOf) => return None,
                value => self.put(dst, Str::new(heap, value.type_name().as_bytes())),
            },
            Op::ChangeLocal { dst, local, change } => {
                let (result, new) = self.changed(heap, self.at(local), change)?;
                self.put(dst, result);
                self.put(local, new);
            }
            Op::ChangeSlot { dst, object, key, change } => {
                let old = match self.at(object) {
                    Value::Instance(instance) => instance.field(self.at(key)),
                    other => own_slot(other, self.at(key)),
                };
                let (result, new) = self.changed(heap, &old?, change)?;
                set_own_slot(self.at(object), self.at(key), &new);
                self.put(dst, result);
            }
            Op::NewArray { dst, size } => {
                self.put(dst, Array::new(heap, Buffer::with_capacity(size as usize)))
            }
            Op::NewTable { dst, size } => self.put(dst, Table::new(heap, size as usize)),
            Op::Append { array, item } => {
                let Value::Array(array) = self.at(array) else { return None };
                array.push(self.operand(item, around.proto).clone());
            }
            Op::Resumed { generator, .. } => {
                if matches!(self.at(generator), Value::Generator(it) if it.status() == Status::Dead) {
                    return Some(Course::Jump);
                }
            }
            Op::Next { container, key, .. } => return self.turn(container, key),
            _ => return None,
        }
        Some(Course::On)
    }
}

#[inline(always)]
fn plain_table(value: &Value) -> Option<&Table> {
    if let Value::Table(table) = value { Some(table).filter(|table| !table.has_delegate()) } else { None }
}

#[inline(always)]
fn operate(heap: &Rc<Heap>, op: BinaryOp, a: &Value, b: &Value) -> Option<Value> {
    let is_plain = |value: &Value| !matches!(value, Value::Table(_) | Value::Instance(_));
    match (op, a, b) {
        (BinaryOp::Add, Value::Str(_), other) | (BinaryOp::Add, other, Value::Str(_)) if is_plain(other) => {
            concatenate(heap, a, b).ok()
        }
        (BinaryOp::In, key, container) => Some(plain_table(container)?.contains(key).into()),
        (BinaryOp::InstanceOf, Value::Instance(instance), Value::Class(class)) => {
            Some(instance.class().extends(class).into())
        }
        (BinaryOp::Lt, ..) => Some((plain_order(a, b)? < 0).into()),
        (BinaryOp::Le, ..) => Some((plain_order(a, b)? <= 0).into()),
        (BinaryOp::Gt, ..) => Some((plain_order(a, b)? > 0).into()),
        (BinaryOp::Ge, ..) => Some((plain_order(a, b)? >= 0).into()),
        _ => on_numbers(op, a, b),
    }
}

#[inline(always)]
pub(super) fn own_slot(object: &Value, key: &Value) -> Option<Value> {
    match (object, key) {
        (Value::Array(array), &Value::Int(index)) => array.at(index),
        (Value::Table(table), _) => table.get(key),
        (Value::Instance(instance), _) => instance.get(key),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn set_own_slot(object: &Value, key: &Value, value: &Value) -> Option<()> {
    match (object, key) {
        (Value::Array(array), &Value::Int(index)) => array.set(index, value),
        (Value::Table(table), _) => table.set(key, value),
        (Value::Instance(instance), _) => instance.set(key, value),
        _ => false,
    }
    .then_some(())
}
