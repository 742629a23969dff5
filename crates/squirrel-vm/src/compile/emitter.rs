//! The operations, registers and constants of one function, and the rules by which the game counts two
//! neighbouring steps as one operation.

use coupler_diagnostics::Span;
use coupler_squirrel_syntax::ast::BinaryOp;
use rustc_hash::FxHashMap;

use crate::Value;
use crate::code::{Op, Operand, Reg};

#[derive(Default)]
pub(super) struct Emitter<'a> {
    pub ops: Vec<Op>,
    pub spans: Vec<Span>,
    pub constants: Vec<Value>,
    pub frame_size: usize,
    /// Registers are used as a stack. Temporaries have no name.
    registers: Vec<Option<&'a str>>,
    constant_indexes: FxHashMap<(u64, u64), u32>,
    /// Whether the next step may join the last operation.
    open: bool,
}

impl<'a> Emitter<'a> {
    /// The index that the next operation gets.
    pub fn here(&self) -> u32 {
        self.ops.len() as u32
    }

    /// Returns the index of the operation.
    pub fn emit(&mut self, op: Op, span: Span) -> u32 {
        let last = self.ops.last().copied().filter(|_| self.open);
        let redirected = last.and_then(|last| redirect(last, op));
        let joined = redirected.or_else(|| last.and_then(|last| self.join(last, op)));
        if joined.is_some() {
            self.ops.pop();
        }
        if redirected.is_none() {
            self.spans.truncate(self.ops.len());
            self.spans.push(span);
        }
        self.ops.push(joined.unwrap_or(op));
        self.open = redirected.is_none();
        self.here() - 1
    }

    /// Keeps the next step apart from the last.
    pub fn seal(&mut self) {
        self.open = false;
    }

    fn join(&self, last: Op, mut next: Op) -> Option<Op> {
        match (last, &mut next) {
            // A constant is free as a key, as an array's item and on the right of `==`.
            (
                Op::Constant { dst, index },
                Op::Get { key: operand, .. }
                | Op::Method { key: operand, .. }
                | Op::Append { item: operand, .. }
                | Op::Equal { right: operand, .. },
            ) if *operand == Operand::Register(dst) && !self.is_local(dst) => {
                *operand = Operand::Constant(index);
                Some(next)
            }
            // Two constants are one operation if the second is among the function's first 256.
            (Op::Constant { dst, index }, &mut Op::Constant { dst: then_dst, index: then_index }) => {
                Some(Op::Constants { dst, index, then_dst, then_index: then_index.try_into().ok()? })
            }
            (Op::Move { dst, src }, &mut Op::Move { dst: then_dst, src: then_src }) => {
                Some(Op::Moves { dst, src, then_dst, then_src })
            }
            (Op::Nulls { dst, count }, &mut Op::Nulls { dst: then, .. })
                if u16::from(dst) + count == then.into() =>
            {
                Some(Op::Nulls { dst, count: count + 1 })
            }
            _ => None,
        }
    }

    /// Makes the call just emitted, if there is one, a tail call.
    pub fn mark_tail_call(&mut self) {
        if let (true, Some(Op::Call { is_tail, .. })) = (self.open, self.ops.last_mut()) {
            *is_tail = true;
        }
    }

    /// Points the jump at `index` to `target`.
    pub fn aim(&mut self, index: u32, target: u32) {
        if let Some(to) = self.ops[index as usize].jump_target() {
            *to = target;
        }
    }

    /// Points the jump at `index` to the next operation.
    pub fn land(&mut self, index: u32) {
        self.aim(index, self.here());
    }

    /// Takes out the operations from `start` on, to be put back further down with [`Self::paste`].
    pub fn cut(&mut self, start: u32) -> Cutting {
        Cutting {
            start,
            ops: self.ops.split_off(start as usize),
            spans: self.spans.split_off(start as usize),
        }
    }

    pub fn paste(&mut self, mut cutting: Cutting) {
        let distance = self.here() - cutting.start;
        cutting.ops.iter_mut().filter_map(Op::jump_target).for_each(|to| *to += distance);
        self.ops.extend(cutting.ops);
        self.spans.extend(cutting.spans);
    }

    pub fn constant(&mut self, value: Value) -> u32 {
        *self.constant_indexes.entry((value.tag(), value.identity())).or_insert_with(|| {
            self.constants.push(value);
            self.constants.len() as u32 - 1
        })
    }

    pub fn allocate(&mut self, name: Option<&'a str>) -> Option<Reg> {
        let register = self.registers.len().try_into().ok()?;
        self.registers.push(name);
        self.frame_size = self.frame_size.max(self.registers.len());
        Some(register)
    }

    /// Frees the temporaries among these, which are the topmost registers.
    pub fn release(&mut self, registers: &[Reg]) {
        let temporaries = registers.iter().filter(|&&register| !self.is_local(register)).count();
        self.registers.truncate(self.registers.len() - temporaries);
    }

    pub fn is_local(&self, register: Reg) -> bool {
        matches!(self.registers.get(usize::from(register)), Some(Some(_)))
    }

    pub fn find_local(&self, name: &str) -> Option<Reg> {
        self.registers.iter().rposition(|&local| local == Some(name)).map(|register| register as Reg)
    }

    /// How many registers are in use.
    pub fn height(&self) -> usize {
        self.registers.len()
    }

    pub fn shrink_to(&mut self, height: usize) {
        self.registers.truncate(height);
    }

    /// Clears the registers from `first` up to two past those in use.
    pub fn end_scope(&mut self, first: usize, span: Span) {
        self.emit(Op::EndScope { first: first as u16, end: self.height() as u16 + 2 }, span);
    }

    pub fn finish(mut self) -> Self {
        // Where those two would be outside the frame, the game clears nothing at all.
        for op in &mut self.ops {
            if let Op::EndScope { end, .. } = op
                && usize::from(*end) > self.frame_size
            {
                *end = 0;
            }
        }
        self
    }
}

pub(super) struct Cutting {
    start: u32,
    ops: Vec<Op>,
    spans: Vec<Span>,
}

/// Copying the result of arithmetic or of a computed index is free: the result is written there instead.
fn redirect(mut last: Op, next: Op) -> Option<Op> {
    use BinaryOp::{Ge, Gt, In, InstanceOf, Le, Lt};
    let Op::Move { dst: target, src } = next else { return None };
    match &mut last {
        Op::Binary { op: Lt | Le | Gt | Ge | In | InstanceOf, .. } => return None,
        Op::Binary { dst, .. } | Op::Get { dst, key: Operand::Register(_), .. } if *dst == src => {
            *dst = target
        }
        _ => return None,
    }
    Some(last)
}
