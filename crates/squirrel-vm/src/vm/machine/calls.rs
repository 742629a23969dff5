//! Code for calls and returns, and for the simplest built-in functions.

use std::mem::offset_of;

use super::assembler::{Alu, If, Place, R, Shift, Unary};
use super::feedback::{Route, Tags};
use super::runtime::{self, Exit, REGS, RUN, Run, VM};
use super::writer::{PAYLOAD, VALUE, Writer, payload, tag};
use crate::code::{Proto, Reg};
use crate::heap::buffer::{LEN, START};
use crate::heap::{COUNT, DATA};
use crate::value::{ClosureData, Intrinsic, NativeData, Tag};
use crate::vm::stack::{DISCARD, Frame, WINDOW};
use crate::{Str, Vm};

const FRAME: usize = size_of::<Frame>();
const _: () = assert!(FRAME.is_power_of_two());
const FRAMES: usize = offset_of!(Vm, frames);
const STACK: usize = offset_of!(Vm, stack);

/// A field of the innermost frame, where `rcx` points past it.
fn innermost(field: usize) -> Place {
    R::Rcx.plus(field as i32 - FRAME as i32)
}

/// The index of the first argument that a function looks at.
pub(super) fn first_argument(function: Intrinsic) -> u8 {
    matches!(function, Intrinsic::Abs | Intrinsic::Min | Intrinsic::Max).into()
}

impl Writer<'_> {
    /// Points `rcx` past the innermost frame.
    fn locate_frames(&mut self) {
        self.asm.load(R::Rcx, VM.at(FRAMES + LEN));
        self.asm.shift(Shift::Left, R::Rcx, FRAME.ilog2());
        self.asm.alu(Alu::Add, R::Rcx, VM.at(FRAMES + START));
    }

    /// Every closure of a function has all of its free variables.
    pub fn load_free(&mut self, dst: Reg, index: u32) {
        self.locate_frames();
        self.asm.load(R::Rsi, innermost(offset_of!(Frame, closure)));
        self.asm.load(R::Rsi, R::Rsi.at(DATA + offset_of!(ClosureData, captured) + START));
        self.asm.alu_number(Alu::Add, R::Rsi, (index as usize * VALUE) as i32);
        let tags = self.read_as_stored();
        self.put(dst, tags);
    }

    /// The operands are those of `Op::Call`. Tells whether the next operation can follow.
    pub fn call(&mut self, operands: [u8; 4], is_tail: bool) -> bool {
        let [dst, callee, this, _] = operands;
        let (route, proto) = (self.record.seen.route, self.proto);
        // The code takes a frame's extra arguments to be none.
        let is_plain = !proto.is_variadic;
        match route {
            Route::Frame if is_plain && is_tail => {
                self.tail_call(operands);
                return false;
            }
            Route::Frame if is_plain => self.push_frame(operands),
            Route::Intrinsic(function) if self.intrinsic(function, operands).is_some() => {}
            _ => {
                if is_tail {
                    self.asm.compare(tag(callee), Tag::Closure as i32);
                    let replaces_frame = self.aside(|w| w.exit(Exit::Step));
                    self.asm.jump_if(If::Equal, replaces_frame);
                }
                self.call_by_helper(operands);
                let next = RUN.at(offset_of!(Run, next));
                self.asm.compare(next, 0);
                self.unless(If::Equal, |w| w.run_callee(next, this));
                self.forget_from(dst, this);
            }
        }
        true
    }

    fn call_by_helper(&mut self, operands: [u8; 4]) {
        self.asm.load_number(R::Rcx, u32::from_le_bytes(operands).into());
        self.call_helper(runtime::call as *const ());
    }

    fn forget_from(&mut self, dst: Reg, this: Reg) {
        (usize::from(this)..self.facts.len()).chain([dst.into()]).for_each(|it| self.wrote(it, Tags::ANY));
    }

    /// Runs the frame that was just pushed, whose registers are the current ones.
    fn run_callee(&mut self, code: impl Into<Place>, this: Reg) {
        self.asm.push(R::Rax);
        self.asm.call_address(code);
        self.asm.pop(R::Rax);
        self.asm.alu_number(Alu::Sub, REGS, (usize::from(this) * VALUE) as i32);
        self.release();
    }

    /// Leaves the closure in `rax`, its function in `r8` and the address of its code in `rdx`.
    fn find_code(&mut self, callee: Reg, count: u8, address: usize) {
        self.expect(callee, Tag::Closure);
        self.asm.load(R::Rax, payload(callee));
        self.asm.compare(R::Rax.at(DATA + offset_of!(ClosureData, plain_arity)), count.into());
        self.fail_if(If::NotEqual);
        self.asm.load(R::R8, R::Rax.at(DATA + offset_of!(ClosureData, proto_address)));
        self.asm.load(R::Rdx, R::R8.at(address));
        self.asm.compare(R::Rdx, 0);
    }

    /// Lets go of the registers past the frame that the function in `r8` gets at `base`.
    fn let_go_past_frame(&mut self, base: Reg, count: u8) {
        let base = usize::from(base);
        for register in (base + usize::from(count)..=self.proto.frame_size).rev() {
            if self.fact(register).has_objects() {
                self.asm.compare(tag(register), Tag::Str as i32);
                self.rarely(If::NotBelow, |w| {
                    w.asm.compare(R::R8.at(offset_of!(Proto, frame_size)), (register - base) as i32);
                    w.unless(If::Above, |w| w.clear_object(register));
                });
            }
        }
    }

    fn push_frame(&mut self, [dst, callee, this, count]: [u8; 4]) {
        let for_step = self.aside(|w| w.exit(Exit::Step));
        self.find_code(callee, count, offset_of!(Proto, machine.start));
        self.asm.jump_if(If::Equal, for_step);
        self.asm.load(R::Rsi, VM.at(FRAMES + LEN));
        self.asm.alu(Alu::Compare, R::Rsi, RUN.at(offset_of!(Run, max_frames)));
        self.asm.jump_if(If::NotBelow, for_step);
        self.locate_frames();
        self.asm.load32(R::Rdi, innermost(offset_of!(Frame, base)));
        self.asm.load_address(R::R9, R::Rdi.at(usize::from(this) + WINDOW));
        self.asm.alu(Alu::Compare, R::R9, VM.at(STACK + LEN));
        self.asm.jump_if(If::Above, for_step);

        self.asm.store_number32(innermost(offset_of!(Frame, pc)), self.pc + 1);
        self.asm.alu_number(Alu::Add, R::Rax.at(COUNT), 1);
        self.asm.store(R::Rcx.at(offset_of!(Frame, closure)), R::Rax);
        self.asm.store_number32(R::Rcx.at(offset_of!(Frame, pc)), 0);
        for (field, register) in [(offset_of!(Frame, base), this), (offset_of!(Frame, result), dst)] {
            self.asm.load_address(R::R9, R::Rdi.at(register.into()));
            self.asm.store32(R::Rcx.at(field), R::R9);
        }
        self.asm.load32(R::R9, innermost(offset_of!(Frame, varargs)));
        self.asm.store32(R::Rcx.at(offset_of!(Frame, varargs)), R::R9);
        self.asm.store_number(R::Rcx.at(offset_of!(Frame, generator)), 0);
        self.asm.alu_number(Alu::Add, R::Rsi, 1);
        self.asm.store(VM.at(FRAMES + LEN), R::Rsi);

        self.let_go_past_frame(this, count);
        self.asm.alu_number(Alu::Add, REGS, (usize::from(this) * VALUE) as i32);
        self.run_callee(R::Rdx, this);
        // Every frame further in has let go of its registers, except `this`.
        (usize::from(this)..self.facts.len()).for_each(|register| self.wrote(register, Tags::PLAIN));
        [this, dst].into_iter().for_each(|register| self.wrote(register, Tags::ANY));
    }

    fn tail_call(&mut self, [_, callee, this, count]: [u8; 4]) {
        let for_step = self.aside(|w| w.exit(Exit::Step));
        self.find_code(callee, count, offset_of!(Proto, machine.takeover));
        self.asm.jump_if(If::Equal, for_step);
        self.locate_frames();
        self.asm.load(R::Rsi, innermost(offset_of!(Frame, closure)));
        // The code gives up this closure later than `step` does, which shows if other objects can die with it.
        self.asm.compare8(R::Rsi.at(DATA + offset_of!(ClosureData, holds_objects)), 0);
        self.asm.jump_if(If::NotEqual, for_step);
        self.asm.alu_number(Alu::Add, R::Rax.at(COUNT), 1);
        self.asm.store(innermost(offset_of!(Frame, closure)), R::Rax);
        self.asm.load(R::Rcx, R::Rdx);
        (0..count).for_each(|index| self.copy(index, this + index));
        self.let_go_past_frame(0, count);
        self.asm.load(R::Rdi, R::Rsi);
        self.asm.jump_to_address(R::Rcx);
    }

    /// Returns with the frame's closure in `rdi`.
    pub fn leave(&mut self, value: Option<Reg>) {
        if self.proto.is_variadic || self.proto.is_generator {
            return self.exit(Exit::Delegated);
        }
        // A tail call may have taken over a generator's frame.
        self.locate_frames();
        self.asm.compare(innermost(offset_of!(Frame, generator)), 0);
        self.rarely(If::NotEqual, |w| w.exit(Exit::Step));
        self.asm.alu_number(Alu::Sub, VM.at(FRAMES + LEN), 1);
        self.asm.load(R::R8, innermost(offset_of!(Frame, closure)));
        self.asm.load32(R::Rsi, innermost(offset_of!(Frame, result)));
        self.asm.compare32(R::Rsi, DISCARD as u32);
        self.unless(If::Equal, |w| {
            w.asm.shift(Shift::Left, R::Rsi, VALUE.ilog2());
            w.asm.alu(Alu::Add, R::Rsi, VM.at(STACK + START));
            let tags = value.map_or(Tag::Null.into(), |value| w.get(value));
            w.put_in_slot(tags);
        });
        (1..=self.proto.frame_size).rev().for_each(|register| self.let_go(register));
        self.asm.load(R::Rdi, R::R8);
        self.asm.ret();
    }

    /// None, with nothing written, if there is no code for these arguments.
    fn intrinsic(&mut self, function: Intrinsic, operands: [u8; 4]) -> Option<()> {
        let [dst, callee, this, count] = operands;
        let (seen, first) = (self.record.seen, this.checked_add(first_argument(function))?);
        let kind = self.likely(first, seen.left)?;
        let needed = match (function, kind) {
            (Intrinsic::ArrayLen, Tag::Array)
            | (Intrinsic::StringLen, Tag::Str)
            | (Intrinsic::TableLen, Tag::Table)
            | (Intrinsic::ToInteger | Intrinsic::ToFloat, Tag::Int | Tag::Float) => 1,
            (Intrinsic::Append, Tag::Array) | (Intrinsic::Abs, Tag::Int) => 2,
            (Intrinsic::Min | Intrinsic::Max, Tag::Int) if seen.right == Tag::Int.into() => 3,
            _ => return None,
        };
        if count != needed {
            return None;
        }
        self.expect(callee, Tag::Native);
        self.asm.load(R::Rax, payload(callee));
        self.asm.compare8(R::Rax.at(DATA + offset_of!(NativeData, intrinsic)), function as u8);
        self.fail_if(If::NotEqual);
        self.expect(first, kind);
        self.asm.load(R::Rax, payload(first));
        match function {
            Intrinsic::ArrayLen => self.asm.load(R::Rax, R::Rax.at(self.layout.items + LEN)),
            Intrinsic::StringLen => self.asm.load(R::Rax, R::Rax.at(Str::BYTES + LEN)),
            Intrinsic::TableLen => self.asm.load32(R::Rax, R::Rax.at(self.layout.keys)),
            Intrinsic::ToInteger if kind == Tag::Float => self.asm.load_float_as_int(R::Rax, payload(first)),
            Intrinsic::ToInteger | Intrinsic::None => {}
            Intrinsic::ToFloat => {
                self.load_float(0, first, kind);
                self.asm.load_float_bits();
            }
            Intrinsic::Abs => {
                self.asm.load32_signed(R::Rcx, R::Rax);
                self.asm.load(R::Rax, R::Rcx);
                self.asm.unary(Unary::Negate, R::Rax);
                self.asm.load_if(If::Less, R::Rax, R::Rcx);
                self.asm.load32_signed(R::Rax, R::Rax);
            }
            Intrinsic::Min | Intrinsic::Max => {
                self.expect(first + 1, Tag::Int);
                self.asm.alu(Alu::Compare, R::Rax, payload(first + 1));
                let is_worse = if function == Intrinsic::Min { If::Greater } else { If::Less };
                self.asm.load_if(is_worse, R::Rax, payload(first + 1));
            }
            Intrinsic::Append => {
                self.append(operands);
                return Some(());
            }
        }
        self.put_number(dst, if function == Intrinsic::ToFloat { Tag::Float } else { Tag::Int });
        Some(())
    }

    /// The item moves out of its register. A full array is left to the function itself.
    fn append(&mut self, operands @ [dst, _, this, _]: [u8; 4]) {
        let done = self.asm.label();
        let full = self.aside(|w| {
            w.call_by_helper(operands);
            w.asm.jump(done);
        });
        self.locate_new_item(this, full);
        let tags = self.peek(this + 1);
        self.store_tag(R::Rsi.at(0), tags);
        self.asm.store(R::Rsi.at(PAYLOAD), R::Rax);
        self.asm.store_number(tag(this + 1), Tag::Null as i32);
        self.wrote(this + 1, Tag::Null);
        self.prepare(dst, Tag::Null);
        self.asm.bind(done);
    }
}
