//! The loop that runs fused instructions, where there is no machine code.
//!
//! An instruction either does all that its operations do, or changes nothing and leaves the loop, so that
//! `step` takes over for one operation. The last operations of a budget are always left to `step`.

use coupler_squirrel_syntax::ast::BinaryOp;

use super::operators::on_integers;
use super::stack::WINDOW;
use super::window::{Course, Surroundings, Window, own_slot, set_own_slot};
use super::{Args, Host, Vm};
use crate::code::{Change, Fused, MAX_FUSED, Op, Operands, Reg};
use crate::{Result, Value};

/// Instructions do not look at the allowance for effort, so `step` has a turn after this many operations.
const MAX_STRETCH: i64 = 4096;

impl Window<'_> {
    #[inline(always)]
    fn int(&self, register: Reg) -> Option<i64> {
        if let Value::Int(value) = *self.at(register) { Some(value) } else { None }
    }

    #[inline(always)]
    fn arithmetic(&mut self, op: BinaryOp, at: &Operands) -> Option<i64> {
        let result = on_integers(op, self.int(at.left)?, self.int(at.right)?)?;
        self.put(at.dst, result);
        Some(result)
    }

    /// Writes the integer that was loaded for an operator, and the operator's result.
    #[inline(always)]
    fn put_after_int(&mut self, at: &Operands, loaded: i32, result: impl Into<Value>) {
        if at.right != at.dst {
            self.put(at.right, i64::from(loaded));
        }
        self.put(at.dst, result);
    }

    #[inline(always)]
    fn arithmetic_int(&mut self, op: BinaryOp, at: &Operands, right: i32) -> Option<()> {
        let result = on_integers(op, self.int(at.left)?, right.into())?;
        self.put_after_int(at, right, result);
        Some(())
    }

    #[inline(always)]
    fn less(&mut self, at: &Operands, expected: bool) -> Option<bool> {
        let result = (self.int(at.left)? < self.int(at.right)?) == expected;
        self.put(at.dst, result);
        Some(result)
    }

    #[inline(always)]
    fn equal(&mut self, at: &Operands, expected: bool) -> bool {
        let result = match (self.int(at.left), self.int(at.right)) {
            (Some(left), Some(right)) => left == right,
            _ => self.at(at.left).equals(self.at(at.right)),
        } == expected;
        self.put(at.dst, result);
        result
    }

    #[inline(always)]
    fn step(&mut self, dst: Reg, local: Reg, by: i8, postfix: bool) -> Option<()> {
        let old = self.int(local)?;
        let new = old.wrapping_add(by.into());
        self.put(dst, if postfix { old } else { new });
        self.put(local, new);
        Some(())
    }

    #[inline(always)]
    fn change_slot(&mut self, dst: Reg, object: Reg, key: Reg, change: Change) -> Option<()> {
        let Value::Int(old) = own_slot(self.at(object), self.at(key))? else { return None };
        let (new, postfix) = match change {
            Change::By(op, amount) => (on_integers(op, old, self.int(amount)?)?, false),
            Change::Step { by, postfix } => (old.wrapping_add(by.into()), postfix),
        };
        set_own_slot(self.at(object), self.at(key), &Value::Int(new))?;
        self.put(dst, if postfix { old } else { new });
        Some(())
    }
}

/// Why the loop over one frame's instructions ended.
enum Exit {
    Step,
    Call { dst: Reg, callee: Reg, this: Reg, count: u8 },
    Return(Option<Reg>),
}

impl Vm {
    /// Runs until only `floor` frames are left, or the next operation is for `step`.
    pub(super) fn run_fused(&mut self, host: &mut dyn Host, floor: usize, is_bounded: bool) -> Result<()> {
        let mut reserve = self.fused_reserve(is_bounded);
        loop {
            let exit = self.run_frame(reserve);
            let base = self.frame().base as usize;
            match exit {
                Exit::Step if self.budget.left > reserve && self.attempt_common_case() => {
                    self.heap.ensure_room(0)?;
                }
                Exit::Step => return Ok(()),
                Exit::Return(value) => {
                    self.budget.left -= 1;
                    let value = value
                        .map_or(Value::Null, |register| self.stack[base + usize::from(register)].clone());
                    self.leave(value);
                    if self.frames.len() == floor {
                        return Ok(());
                    }
                }
                Exit::Call { dst, callee, this, count } => {
                    let args = Args { base: base + usize::from(this), count: count.into() };
                    let result = base + usize::from(dst);
                    let has_room =
                        args.base + WINDOW <= self.stack.len() && self.frames.len() < self.max_frames;
                    match &self.stack[base + usize::from(callee)] {
                        Value::Closure(closure) if closure.0.plain_arity == args.count && has_room => {
                            let closure = closure.clone();
                            let unused = args.base + closure.proto().frame_size..=self.frame().top();
                            self.count_call();
                            self.push_frame(closure, args.base, result);
                            self.let_go(unused);
                        }
                        Value::Native(native) => {
                            let native = native.clone();
                            self.count_call();
                            self.call_native(host, &native, args, result)?;
                            reserve = self.fused_reserve(is_bounded);
                        }
                        _ => return Ok(()),
                    }
                }
            }
        }
    }

    fn fused_reserve(&self, is_bounded: bool) -> i64 {
        (self.budget.floor(is_bounded) + MAX_FUSED).max(self.budget.left.saturating_sub(MAX_STRETCH))
    }

    /// Tells whether the next operation was a common case, and so has run.
    #[inline(never)]
    fn attempt_common_case(&mut self) -> bool {
        let Some(frame) = self.frames.last_mut() else { return false };
        let Some(registers) = self.stack[frame.base as usize..].first_chunk_mut() else { return false };
        let proto = frame.closure.proto();
        let op = &proto.ops[frame.pc as usize];
        let around = Surroundings { heap: &self.heap, methods: &self.methods, root: &self.root, proto };
        // `Op::Next` has an instruction for its common cases, and never has one here.
        frame.pc = match (Window(registers).attempt(op, &around), op) {
            (None, _) => return false,
            (Some(Course::Jump), &Op::Resumed { to, .. }) => to,
            _ => frame.pc + 1,
        };
        self.budget.left -= 1;
        true
    }

    #[inline(always)]
    fn count_call(&mut self) {
        self.budget.left -= 1;
        self.frame_mut().pc += 1;
    }

    /// Runs the innermost frame while more than `reserve` operations are left.
    #[inline(always)]
    fn run_frame(&mut self, reserve: i64) -> Exit {
        let Some(frame) = self.frames.last_mut() else { return Exit::Step };
        let Some(registers) = self.stack[frame.base as usize..].first_chunk_mut() else { return Exit::Step };
        let mut r = Window(registers);
        let closure = &*frame.closure.0;
        let code = closure.proto.fused();
        let mut pc = frame.pc as usize;
        let mut fuel = self.budget.left - reserve;

        let exit = loop {
            /// The value, or else this instruction is for `step`.
            macro_rules! common {
                ($option:expr) => {
                    match $option {
                        Some(value) => value,
                        None => break Exit::Step,
                    }
                };
            }
            /// Charges for so many operations, and goes on after them or at another index.
            macro_rules! done {
                ($ops:literal) => {{
                    fuel -= $ops;
                    pc += $ops;
                }};
                ($ops:literal, $to:expr) => {{
                    fuel -= $ops;
                    pc = $to as usize;
                }};
                ($ops:literal, $to:expr, if $jumps:expr) => {
                    if $jumps { done!($ops, $to) } else { done!($ops) }
                };
                ($ops:literal after $work:expr) => {{
                    $work;
                    done!($ops)
                }};
            }
            if fuel <= 0 {
                break Exit::Step;
            }
            match *common!(code.get(pc)) {
                Fused::Plain => break Exit::Step,
                Fused::Nothing => done!(1),
                Fused::Int { dst, value } => done!(1 after r.put(dst, i64::from(value))),
                Fused::Bool { dst, value } => done!(1 after r.put(dst, value)),
                Fused::Load { dst, index } => {
                    done!(1 after r.put(dst, closure.proto.constants[index as usize].clone()))
                }
                Fused::Root { dst } => done!(1 after r.put(dst, self.root.clone())),
                Fused::Free { dst, index } => {
                    done!(1 after r.put(dst, closure.captured[index as usize].clone()))
                }
                Fused::Move { dst, src } => done!(1 after r.copy(dst, src)),
                Fused::Moves { dst, src, then_dst, then_src } => {
                    r.copy(dst, src);
                    done!(1 after r.copy(then_dst, then_src));
                }
                Fused::Clear(range) => {
                    done!(1 after (range.first..range.end).rev().for_each(|at| r.put(at as Reg, Value::Null)));
                }

                Fused::Field { dst, object, ref name } => {
                    done!(1 after r.put(dst, common!(r.named(object, name, &self.methods, &self.root))));
                }
                Fused::Method { dst, object, ref name } => {
                    let function = common!(r.named(object, name, &self.methods, &self.root));
                    done!(1 after r.put_method(dst, object, function));
                }
                Fused::Index(ref at) => {
                    done!(1 after r.put(at.dst, common!(own_slot(r.at(at.left), r.at(at.right)))))
                }
                Fused::Contains(ref at) => match r.at(at.right) {
                    Value::Table(table) if !table.has_delegate() => {
                        done!(1 after r.put(at.dst, table.contains(r.at(at.left))));
                    }
                    _ => break Exit::Step,
                },
                Fused::Set { dst, object, key, value } => {
                    common!(set_own_slot(r.at(object), r.at(key), r.at(value)));
                    done!(1 after r.copy(dst, value));
                }

                Fused::Add(ref at) => done!(1 after common!(r.arithmetic(BinaryOp::Add, at))),
                Fused::Sub(ref at) => done!(1 after common!(r.arithmetic(BinaryOp::Sub, at))),
                Fused::Mul(ref at) => done!(1 after common!(r.arithmetic(BinaryOp::Mul, at))),
                Fused::Arithmetic(ref at, op) => done!(1 after common!(r.arithmetic(op, at))),
                Fused::AddInt(ref at, value) => {
                    done!(2 after common!(r.arithmetic_int(BinaryOp::Add, at, value)))
                }
                Fused::SubInt(ref at, value) => {
                    done!(2 after common!(r.arithmetic_int(BinaryOp::Sub, at, value)))
                }
                Fused::MulInt(ref at, value) => {
                    done!(2 after common!(r.arithmetic_int(BinaryOp::Mul, at, value)))
                }
                Fused::DivInt(ref at, value) => {
                    done!(2 after common!(r.arithmetic_int(BinaryOp::Div, at, value)))
                }
                Fused::ModInt(ref at, value) => {
                    done!(2 after common!(r.arithmetic_int(BinaryOp::Mod, at, value)))
                }
                Fused::ArithmeticInt(ref at, op, value) => {
                    done!(2 after common!(r.arithmetic_int(op, at, value)))
                }
                Fused::Not { dst, src } => done!(1 after r.put(dst, !r.at(src).is_truthy())),
                Fused::Negate { dst, src } => done!(1 after r.put(dst, common!(r.int(src)).wrapping_neg())),
                Fused::ChangeLocal(ref at, op) => {
                    let new = common!(r.arithmetic(op, at));
                    done!(1 after r.put(at.left, new));
                }
                Fused::ChangeSlot { dst, object, key, change } => {
                    done!(1 after common!(r.change_slot(dst, object, key, change)));
                }
                Fused::Step { dst, local, by, postfix } => {
                    done!(1 after common!(r.step(dst, local, by, postfix)))
                }
                Fused::StepJump { dst, local, by, postfix, to } => {
                    common!(r.step(dst, local, by, postfix));
                    done!(2, to);
                }

                Fused::Less { ref at, expected } => done!(1 after common!(r.less(at, expected))),
                Fused::Equal { ref at, expected } => done!(1 after r.equal(at, expected)),
                Fused::LessJump { ref at, expected, to } => done!(2, to, if !common!(r.less(at, expected))),
                Fused::EqualJump { ref at, expected, to } => done!(2, to, if !r.equal(at, expected)),
                Fused::LessIntJump { ref at, expected, or_equal, value, to } => {
                    let holds =
                        (common!(r.int(at.left)) < i64::from(value) + i64::from(or_equal)) == expected;
                    r.put_after_int(at, value, holds);
                    done!(3, to, if !holds);
                }
                Fused::EqualIntJump { ref at, expected, value, to } => {
                    let holds = (common!(r.int(at.left)) == value.into()) == expected;
                    r.put_after_int(at, value, holds);
                    done!(3, to, if !holds);
                }

                Fused::Jump { to } => done!(1, to),
                Fused::Branch { test, when, to } => done!(1, to, if r.at(test).is_truthy() == when),
                Fused::Decide { dst, test, when, to } => {
                    if r.at(test).is_truthy() == when {
                        r.copy(dst, test);
                        done!(1, to);
                    } else {
                        done!(1);
                    }
                }
                Fused::Next { container, key, to } => match common!(r.turn(container, key)) {
                    Course::On => done!(1, pc + 2),
                    Course::Jump => done!(1, to),
                },
                Fused::Call { dst, callee, this, count } => break Exit::Call { dst, callee, this, count },
                Fused::Return { value } => break Exit::Return(value),
            }
        };
        frame.pc = pc as u32;
        self.budget.left = fuel + reserve;
        exit
    }
}
