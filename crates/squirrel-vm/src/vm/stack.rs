//! Frames. They live on the heap, so that suspending a script is returning from the loop.
//!
//! Registers are let go of from the top down, at the same points as in the game.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::{Unwound, Vm};
use crate::code::{Handler, REGISTERS};
use crate::heap::Item;
use crate::value::{Parked, Status};
use crate::{Closure, Error, Fatal, Generator, Result, Value};

pub const MAX_CALL_DEPTH: usize = 1_000_000;
/// The game throws the first time that a script passes this depth, and has no limit after that.
pub(super) const FIRST_OVERFLOW: usize = 1 << 16;
const MAX_TRACE: usize = 100;
/// The stack reaches this far past the base of every frame, so that no register needs a check.
pub(super) const WINDOW: usize = REGISTERS + 2;
/// In place of a stack index: the result is not wanted.
pub(super) const DISCARD: usize = u32::MAX as usize;

pub(super) struct Frame {
    pub closure: Closure,
    /// The next operation.
    pub pc: u32,
    pub base: u32,
    /// The stack index that gets the result.
    pub result: u32,
    /// Where this call's extra arguments start in [`Vm::varargs`].
    pub varargs: u32,
    pub generator: Option<Generator>,
}

impl Item for Frame {}

impl Frame {
    #[inline(always)]
    pub fn top(&self) -> usize {
        self.base as usize + self.closure.proto().frame_size
    }
}

/// An open `try`, with the index of its frame.
pub(super) struct Trap {
    pub frame: usize,
    pub handler: Handler,
}

impl Vm {
    #[inline(always)]
    pub(super) fn frame(&self) -> &Frame {
        self.frames.last().expect("operations run in a frame")
    }

    #[inline(always)]
    pub(super) fn frame_mut(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("operations run in a frame")
    }

    /// The first stack index that nothing running uses.
    #[inline]
    pub(super) fn top(&self) -> usize {
        self.frames.last().map_or(0, Frame::top).max(self.native_top)
    }

    #[inline]
    pub(super) fn reserve(&mut self, base: usize) -> Result<()> {
        if self.stack.len() < base + WINDOW { self.grow(base + WINDOW) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<()> {
        let size = needed + needed / 4;
        self.heap.ensure_room((size - self.stack.len()) * size_of::<Value>())?;
        if size >= DISCARD {
            return Err(Fatal::CallDepth.into());
        }
        self.stack.extend(std::iter::repeat_n(Value::Null, size - self.stack.len()));
        self.count_stack();
        Ok(())
    }

    pub(super) fn count_stack(&self) {
        let (frames, traps) = (size_of_val(&*self.frames), size_of_val(&*self.traps));
        self.stack_memory.set(size_of_val(&*self.stack) + size_of_val(&*self.varargs) + frames + traps);
    }

    #[inline(always)]
    pub(super) fn let_go(&mut self, range: RangeInclusive<usize>) {
        if let Some(registers) = self.stack.get_mut(*range.start()..*range.end() + 1) {
            registers.iter_mut().rev().for_each(Value::let_go);
        }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, index: usize, value: Value) {
        match self.stack.get_mut(index) {
            Some(register) => register.set(value),
            None => value.discard(),
        }
    }

    /// The caller has reserved the stack and checked the depth.
    #[inline(always)]
    pub(super) fn push_frame(&mut self, closure: Closure, base: usize, result: usize) {
        let (base, result, varargs) = (base as u32, result as u32, self.varargs.len() as u32);
        self.frames.push(Frame { closure, pc: 0, base, result, varargs, generator: None });
    }

    #[inline(always)]
    pub(super) fn make_room_for_frame(&mut self, base: usize) -> Result<()> {
        if self.frames.len() >= self.max_frames { Err(self.overflow()) } else { self.reserve(base) }
    }

    #[cold]
    fn overflow(&mut self) -> Error {
        match std::mem::replace(&mut self.max_frames, MAX_CALL_DEPTH) {
            FIRST_OVERFLOW => self.error("stack overflow"),
            _ => Fatal::CallDepth.into(),
        }
    }

    /// Ends the innermost call. Its `this` stays behind in the caller's register.
    #[inline(always)]
    pub(super) fn leave(&mut self, value: Value) {
        let Some(frame) = self.frames.pop() else { return };
        if self.varargs.len() > frame.varargs as usize {
            self.varargs.truncate(frame.varargs as usize);
        }
        if let Some(generator) = &frame.generator {
            generator.finish();
        }
        self.store(frame.result as usize, value);
        self.let_go(frame.base as usize + 1..=frame.top());
    }

    /// Takes the innermost frame's state off the stack, in place of an earlier one.
    pub(super) fn park(&mut self, parked: &mut Parked) {
        let (index, frame) = (self.frames.len() - 1, self.frame());
        let (registers, varargs) = (frame.base as usize..frame.top(), frame.varargs as usize);
        parked.pc = frame.pc;
        parked.registers.resize(registers.len(), Value::Null);
        parked
            .registers
            .iter_mut()
            .zip(&mut self.stack[registers])
            .for_each(|(kept, it)| kept.set(it.move_out()));
        if !parked.varargs.is_empty() || varargs < self.varargs.len() {
            parked.varargs = self.varargs.split_off(varargs);
        }
        parked.handlers.clear();
        if self.traps.last().is_some_and(|trap| trap.frame >= index) {
            let own_traps = self.traps.partition_point(|trap| trap.frame < index);
            parked.handlers.extend(self.traps.drain(own_traps..).map(|trap| trap.handler));
        }
    }

    #[inline(always)]
    pub(super) fn yield_value(&mut self, value: Value) {
        if let Some(generator) = self.frame_mut().generator.take() {
            generator.park(|parked| self.park(parked));
        }
        self.leave(value);
    }

    pub(super) fn resume_generator(&mut self, generator: Generator, result: usize) -> Result<()> {
        match generator.status() {
            Status::Dead => return Err(self.error("resuming dead generator")),
            Status::Running => return Err(self.error("resuming active generator")),
            Status::Suspended => {}
        }
        let (base, frame) = (self.frame().top(), self.frames.len());
        self.make_room_for_frame(base)?;
        self.push_frame(generator.closure().clone(), base, result);
        let parked = generator.wake();
        self.stack[base..]
            .iter_mut()
            .zip(&parked.registers)
            .for_each(|(register, it)| register.set(it.clone()));
        if !parked.varargs.is_empty() || !parked.handlers.is_empty() {
            self.varargs.extend_from_slice(&parked.varargs);
            self.traps.extend(parked.handlers.iter().map(|&handler| Trap { frame, handler }));
        }
        self.frame_mut().pc = parked.pc;
        self.frame_mut().generator = Some(generator.clone());
        Ok(())
    }

    pub(super) fn note_unwound(&mut self, call: Unwound) {
        if self.unwound.len() < MAX_TRACE {
            self.unwound.push(call);
        }
    }

    /// Goes to the nearest `catch` in the frames from `floor` on. If there is none, it ends those frames and
    /// returns the error.
    pub(super) fn unwind(&mut self, error: Error, floor: usize) -> Result<()> {
        let old_top = self.top();
        let can_catch = matches!(error, Error::Throw(_));
        if let Error::Throw(thrown) = &error {
            self.last_thrown = thrown.clone();
        }
        let trap = self.traps.pop_if(|trap| can_catch && trap.frame >= floor);
        let kept = trap.as_ref().map_or(floor, |trap| trap.frame + 1);
        let bottom = self.frames.get(kept).map_or(old_top, |frame| frame.base as usize);
        while self.frames.len() > kept
            && let Some(frame) = self.frames.pop()
        {
            self.note_unwound(Unwound::Script(Rc::clone(&frame.closure.0.proto), frame.pc));
            self.varargs.truncate(frame.varargs as usize);
            frame.generator.iter().for_each(Generator::finish);
        }
        self.trace_unwinding();
        match (trap, error) {
            (Some(Trap { handler, .. }), Error::Throw(thrown)) => {
                self.unwound.clear();
                self.frame_mut().pc = handler.pc;
                self.store(self.frame().base as usize + usize::from(handler.thrown), thrown);
                self.let_go(self.frame().top()..=old_top);
                Ok(())
            }
            (_, error) => {
                self.traps.truncate(self.traps.partition_point(|trap| trap.frame < floor));
                self.let_go(bottom..=old_top);
                Err(error)
            }
        }
    }
}
