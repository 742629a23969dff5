//! Translating a function: its blocks, the jumps between them, and the choice of code for each operation.

use std::cell::Cell;
use std::mem::offset_of;

use coupler_squirrel_syntax::ast::{BinaryOp, UnaryOp};

use super::assembler::{Alu, If, Label, R, Shift};
use super::feedback::{Record, Route, Tags};
use super::runtime::{Attempt, Exit, ROOT, RUN, Run};
use super::writer::{Writer, payload, tag};
use super::{Belongings, Entry};
use crate::Vm;
use crate::code::{Op, Proto, Reg};
use crate::value::Tag;

/// After so many tries, nothing is taken to be known at the start of a loop.
const MAX_PASSES: usize = 3;

/// Addresses are offsets in `bytes`.
pub(super) struct Translation {
    pub bytes: Vec<u8>,
    pub entries: Vec<Option<Entry>>,
    pub takeover: usize,
    pub belongings: Belongings,
}

/// What holds at the start of each block, on every way to it that is known so far.
type Assumptions = Vec<Option<Vec<Tags>>>;

struct Pass<'a> {
    w: Writer<'a>,
    records: &'a [Cell<Record>],
    /// Only the start of a block has one.
    labels: Vec<Option<Label>>,
    assumptions: &'a mut Assumptions,
    /// Whether a jump back has broken what its target relied on.
    is_void: bool,
}

/// A pass assumes that the first way into a loop is the only one. If it learns better, another one follows.
pub(super) fn translate(vm: &Vm, proto: &Proto, records: &[Cell<Record>]) -> Translation {
    let starts = block_starts(&proto.ops);
    let unknown = || Some(vec![Tags::ANY; proto.frame_size]);
    let mut assumptions = vec![None; proto.ops.len()];
    assumptions[0] = unknown();
    let mut passes = 0;
    loop {
        passes += 1;
        let mut w = Writer::new(vm, proto);
        let labels = starts.iter().map(|&starts| starts.then(|| w.asm.label())).collect();
        let pass = Pass { w, records, labels, assumptions: &mut assumptions, is_void: false };
        if let Some(translation) = pass.run() {
            return translation;
        }
        for (pc, mut op) in proto.ops.iter().copied().enumerate().filter(|_| passes >= MAX_PASSES) {
            if let Some(&mut to) = op.jump_target().filter(|to| **to as usize <= pc) {
                assumptions[to as usize] = unknown();
            }
        }
    }
}

/// A block also starts wherever `step` may leave a frame standing, so that the code can go on from there.
fn block_starts(ops: &[Op]) -> Vec<bool> {
    let mut starts = vec![false; ops.len() + 2];
    starts[0] = true;
    for (pc, mut op) in ops.iter().copied().enumerate() {
        starts[pc + 1] |= matches!(
            op,
            Op::Call { .. }
                | Op::Return { .. }
                | Op::Yield { .. }
                | Op::Throw { .. }
                | Op::Unary { op: UnaryOp::Resume, .. }
        );
        starts[pc + 2] |= matches!(op, Op::Next { .. });
        if let Some(&mut to) = op.jump_target() {
            (starts[pc + 1], starts[to as usize]) = (true, true);
        }
    }
    starts.truncate(ops.len());
    starts
}

impl Pass<'_> {
    fn has_run(&self, pc: usize) -> bool {
        self.records[pc].get().seen.route != Route::NeverRan
    }

    fn run(mut self) -> Option<Translation> {
        let blocks: Vec<_> =
            self.labels.iter().enumerate().filter_map(|(pc, label)| Some((pc, (*label)?))).collect();
        let takeover = self.w.asm.label();
        self.w.asm.bind(takeover);
        self.w.release();
        for (index, &(start, label)) in blocks.iter().enumerate() {
            if self.has_run(start) {
                self.w.asm.bind(label);
                self.block(start, blocks.get(index + 1).map_or(self.labels.len(), |&(next, _)| next));
            } else {
                self.w.aside_at(label, |w| w.exit_at(Exit::Step, start as u32, 0));
                if start == 0 {
                    self.w.asm.jump(label);
                }
            }
        }
        if self.is_void {
            return None;
        }
        let entered: Vec<_> = blocks.into_iter().filter(|&(pc, _)| self.has_run(pc)).collect();
        let (bytes, offset_of) = self.w.asm.finish();
        let mut entries: Vec<_> = self.labels.iter().map(|_| None).collect();
        for (pc, label) in entered {
            let facts = (0..=Reg::MAX).zip(self.assumptions[pc].iter().flatten().copied());
            let facts = facts.filter(|&(_, tags)| tags != Tags::ANY).collect();
            entries[pc] = Some(Entry { address: offset_of(label), facts });
        }
        Some(Translation { bytes, entries, takeover: offset_of(takeover), belongings: self.w.belongings })
    }

    fn block(&mut self, start: usize, end: usize) {
        let facts = self.assumptions[start].get_or_insert_with(|| vec![Tags::ANY; self.w.facts.len()]);
        self.w.facts.clone_from(facts);
        (self.w.leaves_in_rax, self.w.literal) = (None, None);
        self.w.pay(start as u32, (end - start) as u32);
        for pc in start..end {
            self.w.begin_operation(pc as u32, (end - pc - 1) as u32, self.records[pc].get());
            let op = self.w.proto.ops[pc];
            if !self.has_run(pc) {
                return self.w.exit(Exit::Step);
            }
            if !self.operation(op) {
                return;
            }
            self.w.literal = if let Op::Int { dst, value } = op { Some((dst, value)) } else { None };
        }
        self.go_to(end as u32);
    }

    /// The label of a block, which must now allow for the present facts.
    fn edge(&mut self, to: u32) -> Label {
        let assumed = self.assumptions[to as usize].get_or_insert_with(|| self.w.facts.clone());
        for (assumed, &fact) in assumed.iter_mut().zip(&self.w.facts) {
            self.is_void |= to <= self.w.pc && *assumed | fact != *assumed;
            *assumed = *assumed | fact;
        }
        self.labels[to as usize].expect("a jump leads to the start of a block")
    }

    fn go_to(&mut self, to: u32) {
        let label = self.edge(to);
        let is_written = |&pc: &usize| self.labels[pc].is_some() && self.has_run(pc);
        if (self.w.pc as usize + 1..self.labels.len()).find(is_written) != Some(to as usize) {
            self.w.asm.jump(label);
        }
    }

    fn go_to_if(&mut self, condition: If, to: u32) {
        let label = self.edge(to);
        self.w.asm.jump_if(condition, label);
    }

    /// Tells whether the next operation can follow.
    fn operation(&mut self, op: Op) -> bool {
        let w = &mut self.w;
        match op {
            Op::Jump { to } => {
                self.go_to(to);
                return false;
            }
            Op::Branch { test, when, to } => {
                w.test(test);
                self.go_to_if(if when { If::NotEqual } else { If::Equal }, to);
            }
            Op::Decide { dst, test, when, to } => {
                w.test(test);
                let (facts, on) = (w.facts.clone(), w.asm.label());
                w.asm.jump_if(if when { If::Equal } else { If::NotEqual }, on);
                w.copy(dst, test);
                let label = self.edge(to);
                self.w.asm.jump(label);
                self.w.asm.bind(on);
                self.w.facts = facts;
            }
            Op::Next { container, key, to } => {
                self.next(container, key, to);
                self.go_to(self.w.pc + 2);
                return false;
            }
            Op::Resumed { to, .. } => {
                w.attempt_to_end_loop(to);
                self.go_to_if(If::Equal, to);
            }
            Op::Call { dst, callee, this, count, is_tail } => {
                return w.call([dst, callee, this, count], is_tail);
            }
            Op::Return { value } => {
                w.leave(value);
                return false;
            }
            Op::Yield { .. } | Op::Throw { .. } | Op::Unary { op: UnaryOp::Resume, .. } => {
                w.exit(Exit::Delegated);
                return false;
            }
            _ if w.simple(op) || w.record.seen.route != Route::Other && w.specialised(op).is_some() => {}
            _ => w.general(op),
        }
        true
    }

    fn next(&mut self, container: Reg, key: Reg, end: u32) {
        let seen = self.w.record.seen;
        match self.w.likely(container, seen.left).filter(|_| seen.route == Route::Own) {
            Some(kind @ (Tag::Array | Tag::Str)) => {
                self.w.find_turn(container, key, kind);
                self.go_to_if(If::NotBelow, end);
                self.w.take_turn(key, kind);
            }
            _ => {
                self.w.attempt_to_end_loop(end);
                (0..3).for_each(|index| self.w.wrote(usize::from(key) + index, Tags::ANY));
                self.go_to_if(If::Equal, end);
            }
        }
    }
}

impl Writer<'_> {
    /// Leaves an operation of `foreach` to a helper, and sets the flags to `Equal` if it has gone to `end`.
    fn attempt_to_end_loop(&mut self, end: u32) {
        self.call_attempt(|w| {
            w.asm.compare(RUN.at(offset_of!(Run, next)), end as i32);
            w.asm.load_flag(If::Equal);
        });
        self.asm.compare32(R::Rax, Attempt::Jumped as u32);
    }

    /// Sets the flags to `NotEqual` if a register counts as true.
    pub fn test(&mut self, register: Reg) {
        let payload_of = |w: &mut Self, kind| match kind {
            Tag::Bool => w.asm.compare8(payload(register), 0),
            Tag::Int => w.asm.compare(payload(register), 0),
            _ => {
                // Without its sign.
                w.asm.load32(R::Rax, payload(register));
                w.asm.shift(Shift::Left, R::Rax, 33);
                w.asm.compare(R::Rax, 0);
            }
        };
        if self.in_rax == Some(register) {
            return self.asm.compare(R::Rax, 0);
        }
        if let Some(kind @ (Tag::Bool | Tag::Int)) = self.likely(register, self.record.seen.left) {
            self.expect(register, kind);
            return payload_of(self, kind);
        }
        let done = self.asm.label();
        for kind in [Tag::Bool, Tag::Int, Tag::Float] {
            let other = self.aside(|w| {
                payload_of(w, kind);
                w.asm.jump(done);
            });
            self.asm.compare(tag(register), kind as i32);
            self.asm.jump_if(If::Equal, other);
        }
        self.asm.compare(tag(register), Tag::Null as i32);
        self.asm.bind(done);
    }

    fn load_constant(&mut self, dst: Reg, index: u32) {
        let tags = self.get_constant(&self.proto.constants[index as usize]);
        self.put(dst, tags);
        self.loaded[usize::from(dst)] = Some(index);
    }

    fn clear(&mut self, first: u16, end: u16) {
        (first..end).rev().for_each(|register| self.prepare(register as Reg, Tag::Null));
    }

    /// Writes an operation whose code is the same whatever it has met, if it is one.
    fn simple(&mut self, op: Op) -> bool {
        match op {
            Op::Int { dst, value } => {
                self.leaves_in_rax = self.in_rax;
                self.prepare(dst, Tag::Int);
                self.asm.store_number(payload(dst), value);
            }
            Op::Float { dst, value } => {
                self.prepare(dst, Tag::Float);
                self.asm.store_number(payload(dst), value.to_bits() as i32);
            }
            Op::Bool { dst, value } => {
                self.asm.load_number(R::Rax, value.into());
                self.put_result(dst, Tag::Bool);
            }
            Op::Nulls { dst, count } => self.clear(dst.into(), u16::from(dst) + count),
            Op::EndScope { first, end } => self.clear(first, end),
            Op::Constant { dst, index } => self.load_constant(dst, index),
            Op::Constants { dst, index, then_dst, then_index } => {
                self.load_constant(dst, index);
                self.load_constant(then_dst, then_index.into());
            }
            Op::Root { dst } => {
                self.asm.load(R::Rax, ROOT);
                self.asm.alu_number(Alu::Add, R::Rax.at(crate::heap::COUNT), 1);
                self.put(dst, Tag::Table);
            }
            Op::Free { dst, index } => self.load_free(dst, index),
            Op::Move { dst, src } => self.copy(dst, src),
            Op::Moves { dst, src, then_dst, then_src } => {
                self.copy(dst, src);
                self.copy(then_dst, then_src);
            }
            Op::Unary { op: UnaryOp::Not, dst, src } => {
                self.test(src);
                self.asm.load_flag(If::Equal);
                self.put_result(dst, Tag::Bool);
            }
            _ => return false,
        }
        true
    }

    /// Writes code for just what the operation has met. None, with nothing written, if there is no such code.
    fn specialised(&mut self, op: Op) -> Option<()> {
        match op {
            Op::Get { dst, object, key } => self.get_slot(dst, object, key),
            Op::Method { dst, object, key } => self.get_method(dst, object, key),
            Op::Set { dst, object, key, value } => self.set_slot(dst, object, key, value),
            Op::ChangeSlot { dst, object, key, change } => self.change_slot(dst, object, key, change),
            Op::Append { array, item } => self.append_item(array, item),
            Op::Binary { op: BinaryOp::In, dst, left, right } => self.contains(dst, right, left),
            Op::Binary { op, dst, left, right } => self.binary(op, dst, left, right),
            Op::Equal { expected, dst, left, right } => self.equal(expected, dst, left, right),
            Op::Unary { op, dst, src } => self.unary(op, dst, src),
            Op::ChangeLocal { dst, local, change } => self.change_local(dst, local, change),
            _ => None,
        }
    }

    /// Leaves the operation to a helper. Each register that it can write must be named here.
    fn general(&mut self, op: Op) {
        use BinaryOp::{Ge, Gt, In, InstanceOf, Le, Lt};
        self.call_attempt(|_| {});
        match op {
            Op::Equal { dst, .. } | Op::Binary { op: Lt | Le | Gt | Ge | In | InstanceOf, dst, .. } => {
                self.wrote(dst, Tag::Bool);
            }
            Op::NewArray { dst, .. } => self.wrote(dst, Tag::Array),
            Op::NewTable { dst, .. } => self.wrote(dst, Tag::Table),
            Op::Method { dst, .. } => {
                (0..2).for_each(|index| self.wrote(usize::from(dst) + index, Tags::ANY))
            }
            Op::ChangeLocal { dst, local, .. } => {
                [dst, local].into_iter().for_each(|it| self.wrote(it, Tags::ANY))
            }
            Op::VarArgCount { dst }
            | Op::VarArg { dst, .. }
            | Op::Get { dst, .. }
            | Op::Set { dst, .. }
            | Op::NewSlot { dst, .. }
            | Op::Delete { dst, .. }
            | Op::Parent { dst, .. }
            | Op::Delegate { dst, .. }
            | Op::Binary { dst, .. }
            | Op::Unary { dst, .. }
            | Op::ChangeSlot { dst, .. }
            | Op::NewClass { dst, .. }
            | Op::NewClosure { dst, .. } => self.wrote(dst, Tags::ANY),
            Op::Append { .. } | Op::Member { .. } | Op::Try { .. } | Op::EndTry { .. } => {}
            _ => self.facts.fill(Tags::ANY),
        }
    }
}
