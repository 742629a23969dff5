//! Skipping loops that only wait.
//!
//! Many scripts never sleep, but ask for the date or for events until their operations run out. Nothing that they
//! ask about changes within a turn. So when the thread comes back to the very same frames and registers, having
//! changed nothing else, it would go round that way to the end of its budget. Those rounds are charged without
//! running, and the last, incomplete one runs as usual.

use coupler_squirrel_syntax::ast::UnaryOp;

use super::run::Bound;
use super::stack::Frame;
use super::window::own_slot;
use super::{Host, Vm};
use crate::code::Op;
use crate::value::{Body, Intrinsic};
use crate::{Result, Value};

/// The operations to wait for the first state to come back. Each further state gets twice as many.
const FIRST_WAIT: u32 = 128;
const LAST_WAIT: u32 = 2048;
/// A waiting loop may first note that a new day has come.
const CHANGES_ALLOWED: u32 = 3;
/// The most turns between two looks at a script that is busy.
const MAX_PAUSE: u32 = 512;
/// A thread with more registers or frames than this is not watched.
const MAX_STATE: usize = 1024;

/// When to look for an idle loop.
#[derive(Default)]
pub(super) struct Watch {
    is_due: bool,
    /// The turns since the last look, and how many are to pass.
    turns: u32,
    pause: u32,
    /// How many registers the thread was seen to use.
    reach: usize,
    /// Kept for its memory.
    state: State,
}

impl Watch {
    /// The thread has spent a whole budget.
    pub fn ran_out(&mut self) {
        self.turns += 1;
        self.is_due = self.turns > self.pause;
    }
}

/// All that a thread can change without changing an object. It holds no counts, so objects die as usual, and no
/// address can come to mean another object while none is made.
#[derive(Default)]
struct State {
    ops_left: i64,
    frames: Vec<[usize; 4]>,
    registers: Vec<(u64, u64)>,
    traps: usize,
}

fn frame_words(frame: &Frame) -> [usize; 4] {
    let closure = std::ptr::from_ref(frame.closure.0.header()).addr();
    [frame.pc as usize, closure, frame.base as usize, frame.result as usize]
}

fn value_words(value: &Value) -> (u64, u64) {
    (value.tag(), value.identity())
}

impl Vm {
    /// Returns false if the thread has to stop.
    #[inline]
    pub(super) fn skip_idle_loop(&mut self, host: &mut dyn Host) -> Result<bool> {
        if !std::mem::take(&mut self.watch.is_due) {
            return Ok(true);
        }
        (self.watch.turns, self.watch.pause) = (0, (self.watch.pause * 2 + 1).min(MAX_PAUSE));
        let mut state = std::mem::take(&mut self.watch.state);
        let goes_on = self.watch_thread(host, &mut state);
        self.watch.state = state;
        goes_on
    }

    #[inline(never)]
    fn watch_thread(&mut self, host: &mut dyn Host, state: &mut State) -> Result<bool> {
        let (mut wait, mut changes) = (FIRST_WAIT, 0);
        'states: while wait <= LAST_WAIT && changes <= CHANGES_ALLOWED && self.note_state(state) {
            let activity = (self.heap.activity(), self.nested_calls);
            for _ in 0..wait {
                let is_harmless = self.is_harmless(host);
                if !self.pay_and_step(host, Bound::Thread)? {
                    return Ok(false);
                }
                let Some(frame) = self.frames.last() else { return Ok(true) };
                if !is_harmless || activity != (self.heap.activity(), self.nested_calls) {
                    changes += 1;
                    continue 'states;
                }
                if reach(frame) > state.registers.len() {
                    continue 'states;
                }
                if state.frames.last().is_some_and(|noted| noted[0] == frame.pc as usize) && self.is_in(state)
                {
                    let round = state.ops_left - self.budget.left;
                    let spare = self.budget.left.saturating_sub(self.budget.floor(true) + 1).max(0);
                    self.budget.left -= spare - spare % round;
                    self.watch.pause = 0;
                    return Ok(true);
                }
            }
            wait *= 2;
        }
        Ok(true)
    }

    /// Returns false if the thread cannot be watched.
    fn note_state(&mut self, state: &mut State) -> bool {
        let Some(reach) = self.frames.last().map(reach) else { return false };
        if reach.max(self.frames.len()) > MAX_STATE || !self.varargs.is_empty() {
            return false;
        }
        self.watch.reach = self.watch.reach.max(reach);
        (state.ops_left, state.traps) = (self.budget.left, self.traps.len());
        state.frames.clear();
        state.frames.extend(self.frames.iter().map(frame_words));
        state.registers.clear();
        state.registers.extend(self.stack[..self.watch.reach].iter().map(value_words));
        true
    }

    fn is_in(&self, state: &State) -> bool {
        self.traps.len() == state.traps
            && self.varargs.is_empty()
            && self.frames.iter().map(frame_words).eq(state.frames.iter().copied())
            && self.stack.iter().zip(&state.registers).all(|(value, &noted)| value_words(value) == noted)
    }

    /// Whether the next operation changes only registers and frames, unless it makes an object, runs a metamethod
    /// or throws, which shows afterwards.
    fn is_harmless(&self, host: &dyn Host) -> bool {
        let frame = self.frame();
        let at = |register| &self.stack[frame.base as usize + usize::from(register)];
        match frame.closure.proto().ops[frame.pc as usize] {
            Op::Call { callee, .. } => match at(callee) {
                Value::Closure(_) => true,
                Value::Native(native) => match native.0.body {
                    Body::Host(id) => host.is_steady(id),
                    Body::Builtin(_) => !matches!(native.0.intrinsic, Intrinsic::None | Intrinsic::Append),
                },
                _ => false,
            },
            // Writing what is there already. A slot that reads as an object may hold only a weak reference.
            Op::Set { object, key, value, .. } => {
                let old = match at(object) {
                    Value::Instance(instance) => instance.field(at(key)),
                    other => own_slot(other, at(key)),
                };
                old.is_some_and(|old| old.header().is_none() && !old.is_null() && old.same(at(value)))
            }
            Op::Next { container, .. } => !matches!(at(container), Value::Generator(_)),
            Op::Return { .. } => frame.generator.is_none(),
            Op::Unary { op, .. } => op != UnaryOp::Resume,
            Op::Int { .. }
            | Op::Float { .. }
            | Op::Bool { .. }
            | Op::Nulls { .. }
            | Op::Constant { .. }
            | Op::Constants { .. }
            | Op::Root { .. }
            | Op::Free { .. }
            | Op::Move { .. }
            | Op::Moves { .. }
            | Op::EndScope { .. }
            | Op::Get { .. }
            | Op::Method { .. }
            | Op::Parent { .. }
            | Op::Binary { .. }
            | Op::Equal { .. }
            | Op::ChangeLocal { .. }
            | Op::Jump { .. }
            | Op::Branch { .. }
            | Op::Decide { .. }
            | Op::Try { .. }
            | Op::EndTry { .. } => true,
            _ => false,
        }
    }
}

/// The end of the registers that a frame's operations can write: a native function clears two past them.
fn reach(frame: &Frame) -> usize {
    frame.top() + 2
}
