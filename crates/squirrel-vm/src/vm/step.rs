//! The meaning of each operation, in full. The fused instructions leave all but their common cases to this.

use std::rc::Rc;

use coupler_squirrel_syntax::ast::{BinaryOp, UnaryOp};

use super::stack::Trap;
use super::{Args, Host, Vm};
use crate::code::{Capture, Change, Handler, Op, Operand, Reg};
use crate::heap::Buffer;
use crate::value::Meta;
use crate::{Array, Class, Closure, Error, Result, Table, Value};

impl Vm {
    #[inline(always)]
    pub(super) fn index_of(&self, register: Reg) -> usize {
        self.frame().base as usize + usize::from(register)
    }

    #[inline(always)]
    pub(super) fn register(&self, register: Reg) -> Value {
        self.stack[self.index_of(register)].clone()
    }

    #[inline(always)]
    pub(super) fn write(&mut self, register: Reg, value: impl Into<Value>) {
        self.store(self.index_of(register), value.into());
    }

    fn constant(&self, index: u32) -> Value {
        self.frame().closure.proto().constants[index as usize].clone()
    }

    fn operand(&self, operand: Operand) -> Value {
        match operand {
            Operand::Register(register) => self.register(register),
            Operand::Constant(index) => self.constant(index),
        }
    }

    #[inline(always)]
    fn optional(&self, register: Option<Reg>) -> Value {
        if let Some(register) = register { self.register(register) } else { Value::Null }
    }

    fn clear_registers(&mut self, first: u16, end: u16) {
        (first..end).rev().for_each(|register| self.write(register as Reg, Value::Null));
    }

    pub(super) fn jump(&mut self, to: u32) {
        self.frame_mut().pc = to;
    }

    #[inline(never)]
    pub(super) fn step(&mut self, host: &mut dyn Host) -> Result<()> {
        let frame = self.frame_mut();
        let op = frame.closure.proto().ops[frame.pc as usize];
        frame.pc += 1;
        match op {
            Op::Int { dst, value } => self.write(dst, i64::from(value)),
            Op::Float { dst, value } => self.write(dst, value),
            Op::Bool { dst, value } => self.write(dst, value),
            Op::Nulls { dst, count } => self.clear_registers(dst.into(), u16::from(dst) + count),
            Op::Constant { dst, index } => self.write(dst, self.constant(index)),
            Op::Constants { dst, index, then_dst, then_index } => {
                self.write(dst, self.constant(index));
                self.write(then_dst, self.constant(then_index.into()));
            }
            Op::Root { dst } => self.write(dst, self.root()),
            Op::Free { dst, index } => {
                self.write(dst, self.frame().closure.0.captured[index as usize].clone())
            }
            Op::Move { dst, src } => self.write(dst, self.register(src)),
            Op::Moves { dst, src, then_dst, then_src } => {
                self.write(dst, self.register(src));
                self.write(then_dst, self.register(then_src));
            }
            Op::VarArgCount { dst } => self.write(dst, self.extra_arguments().len() as i64),
            Op::VarArg { dst, index } => self.write(dst, self.extra_argument(&self.register(index))?),
            Op::EndScope { first, end } => self.clear_registers(first, end),

            Op::Get { dst, object, key } => {
                let value = self.read_slot(host, &self.register(object), &self.operand(key))?;
                self.write(dst, value);
            }
            Op::Method { dst, object, key } => {
                let (function, this) = self.find_method(host, self.register(object), &self.operand(key))?;
                self.write(dst + 1, this);
                self.write(dst, function);
            }
            Op::Set { dst, object, key, value } => {
                let (key, value) = (self.register(key), self.register(value));
                if !self.set_slot(host, &self.register(object), &key, &value)? {
                    return Err(self.missing(&key));
                }
                self.write(dst, value);
            }
            Op::NewSlot { dst, object, key, value } => {
                self.new_slot(host, &self.register(object), self.register(key), self.register(value), false)?;
                self.write(dst, self.register(value));
            }
            Op::Delete { dst, object, key } => {
                let value = self.delete_slot(host, &self.register(object), self.register(key))?;
                self.write(dst, value);
            }
            Op::Parent { dst, object } => self.write(dst, self.parent(&self.register(object))?),
            Op::Delegate { dst, table, parent } => {
                self.delegate(&self.register(table), self.register(parent))?;
                self.write(dst, self.register(table));
            }

            Op::Binary { op, dst, left, right } => {
                let value = self.binary(host, op, &self.register(left), &self.register(right))?;
                self.write(dst, value);
            }
            Op::Equal { expected, dst, left, right } => {
                self.write(dst, self.register(left).equals(&self.operand(right)) == expected);
            }
            Op::Unary { op, dst, src } => self.unary(host, op, dst, self.register(src))?,
            Op::ChangeLocal { dst, local, change } => {
                let (result, new) = self.changed(host, self.register(local), change)?;
                self.write(dst, result);
                self.write(local, new);
            }
            Op::ChangeSlot { dst, object, key, change } => {
                let (object, key) = (self.register(object), self.register(key));
                let old = self.read_slot(host, &object, &key)?;
                let (result, new) = self.changed(host, old, change)?;
                // A slot that can be read but not written, such as a static member, silently stays as it is.
                self.set_slot(host, &object, &key, &new)?;
                self.write(dst, result);
            }

            Op::NewArray { dst, size } => {
                self.write(dst, Array::new(&self.heap, Buffer::with_capacity(size as usize)))
            }
            Op::Append { array, item } => {
                if let Value::Array(array) = self.register(array) {
                    array.push(self.operand(item));
                }
            }
            Op::NewTable { dst, size } => self.write(dst, Table::new(&self.heap, size as usize)),
            Op::NewClass { dst, base, attributes } => {
                let class =
                    self.derive(host, base.map(|base| self.register(base)), self.optional(attributes))?;
                self.write(dst, class);
            }
            Op::Member { object, key, value, attributes, is_static } => {
                let member =
                    [self.register(key), self.register(value), self.optional(attributes), is_static.into()];
                self.add_member(host, &self.register(object), member)?;
            }
            Op::NewClosure { dst, child } => {
                let closure = self.close_over(host, child)?;
                self.write(dst, closure);
            }

            Op::Jump { to } => self.jump(to),
            Op::Branch { test, when, to } => {
                if self.register(test).is_truthy() == when {
                    self.jump(to);
                }
            }
            Op::Decide { dst, test, when, to } => {
                if self.register(test).is_truthy() == when {
                    self.write(dst, self.register(test));
                    self.jump(to);
                }
            }
            Op::Next { container, key, to } => self.next_turn(host, self.register(container), key, to)?,
            Op::Resumed { generator, to } => self.after_turn(&self.register(generator), to),
            Op::Call { dst, callee, this, count, is_tail } => {
                let args = Args { base: self.index_of(this), count: count.into() };
                match self.register(callee) {
                    Value::Closure(closure) if is_tail && !closure.proto().is_generator => {
                        self.tail_call(closure, args)?
                    }
                    callee => self.invoke(host, callee, args, self.index_of(dst))?,
                }
            }
            Op::Return { value } => self.leave(self.optional(value)),
            Op::Yield { value } => self.yield_value(self.optional(value)),
            Op::Try { thrown, to } => {
                self.traps.push(Trap { frame: self.frames.len() - 1, handler: Handler { pc: to, thrown } });
                self.count_stack();
            }
            Op::EndTry { count } => self.traps.truncate(self.traps.len() - usize::from(count)),
            Op::Throw { value } => return Err(Error::Throw(self.register(value))),
        }
        Ok(())
    }

    fn unary(&mut self, host: &mut dyn Host, op: UnaryOp, dst: Reg, operand: Value) -> Result<()> {
        let type_name = operand.type_name();
        let value = match (op, &operand) {
            (UnaryOp::Not, _) => Value::Bool(!operand.is_truthy()),
            (UnaryOp::Negate, _) => self.negate(host, &operand)?,
            (UnaryOp::TypeOf, _) => self
                .metamethod(host, &operand, Meta::TypeOf, &[])?
                .unwrap_or_else(|| self.string(type_name).into()),
            (UnaryOp::Clone, _) => self.duplicate(host, &operand)?,
            (UnaryOp::Complement, Value::Int(value)) => Value::Int(!value),
            (UnaryOp::Complement, _) => {
                return Err(self.error(format!("attempt to perform a bitwise op on a {type_name}")));
            }
            (UnaryOp::Resume, Value::Generator(generator)) => {
                return self.resume_generator(generator.clone(), self.index_of(dst));
            }
            (UnaryOp::Resume, _) => {
                return Err(
                    self.error(format!("trying to resume a '{type_name}',only genenerator can be resumed"))
                );
            }
        };
        self.write(dst, value);
        Ok(())
    }

    /// The value of the expression, and the variable's new value.
    fn changed(&mut self, host: &mut dyn Host, old: Value, change: Change) -> Result<(Value, Value)> {
        let (op, amount, postfix) = match change {
            Change::By(op, amount) => (op, self.register(amount), false),
            Change::Step { by, postfix } => (BinaryOp::Add, Value::Int(by.into()), postfix),
        };
        let new = self.binary(host, op, &old, &amount)?;
        Ok((if postfix { old } else { new.clone() }, new))
    }

    fn extra_arguments(&self) -> &[Value] {
        &self.varargs[self.frame().varargs as usize..]
    }

    fn extra_argument(&self, index: &Value) -> Result<Value> {
        let message = match (self.extra_arguments(), index.to_int()) {
            ([], _) => "the function doesn't have var args".into(),
            (_, None) => format!("indexing 'vargv' with {}", index.type_name()),
            (values, Some(index)) if (0..values.len() as i64).contains(&index) => {
                return Ok(values[index as usize].clone());
            }
            _ => "vargv index out of range".into(),
        };
        Err(self.error(message))
    }

    fn derive(&mut self, host: &mut dyn Host, base: Option<Value>, attributes: Value) -> Result<Class> {
        let class = match &base {
            None => self.new_class(None),
            Some(Value::Class(base)) => self.new_class(Some(base)),
            Some(other) => return Err(self.error(format!("trying to inherit from a {}", other.type_name()))),
        };
        if let Some(hook) = class.metamethod(Meta::Inherited) {
            self.attempt(host, &hook, &class.clone().into(), std::slice::from_ref(&attributes))?;
        }
        class.with_attributes(&Value::Null, |old| std::mem::replace(old, attributes));
        Ok(class)
    }

    /// `member` is the key, the value, the attributes and whether it is static: what `_newmember` gets.
    fn add_member(&mut self, host: &mut dyn Host, object: &Value, member: [Value; 4]) -> Result<()> {
        if let Value::Class(class) = object
            && let Some(hook) = class.metamethod(Meta::NewMember)
            && self.attempt(host, &hook, object, &member)?.is_some()
        {
            return Ok(());
        }
        let [key, value, attributes, is_static] = member;
        self.new_slot(host, object, key.clone(), value, is_static.is_truthy())?;
        if let (Value::Class(class), false) = (object, attributes.is_null()) {
            class.with_attributes(&key, |old| std::mem::replace(old, attributes));
        }
        Ok(())
    }

    fn close_over(&mut self, host: &mut dyn Host, child: u32) -> Result<Closure> {
        let proto = Rc::clone(&self.frame().closure.proto().children[child as usize]);
        let mut captured = Buffer::with_capacity(proto.free.len() + proto.defaults.len());
        for capture in &proto.free {
            captured.push(match capture {
                Capture::Register(register) => self.register(*register),
                Capture::Free(index) => self.frame().closure.0.captured[*index as usize].clone(),
                Capture::Slot(name) => self.read_slot(host, &self.register(0), &name.clone().into())?,
            });
        }
        captured.extend(proto.defaults.iter().map(|&register| self.register(register)));
        Ok(Closure::new(&self.heap, proto, captured, None))
    }
}
