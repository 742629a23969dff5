//! Writing operations, unless what is known about their operands makes them needless.

use std::rc::Rc;

use super::{Label, Line, MUTABLE, Operand, Operation, ZERO};
use crate::callbacks::environment::{FIRST_SHARED, REGISTERS};
use crate::callbacks::program::Code;
use crate::callbacks::{Operator, Scope, Size};

/// Bounds the cost of a branch, which copies them.
const MOST_READS_KEPT: usize = 64;
/// Bounds the cost of moving a read up, in lines.
const FURTHEST_AHEAD: usize = 1024;

/// What holds on every path to a point of the program.
#[derive(Clone)]
pub(super) struct Facts {
    contents: [Option<Operand>; MUTABLE],
    /// Variables that have been read, and where their values are.
    reads: Vec<(Operation, Operand)>,
}

impl Facts {
    /// Keeps what also holds on another path.
    pub fn meet(&mut self, other: &Self) {
        for (mine, theirs) in self.contents.iter_mut().zip(&other.contents) {
            mine.take_if(|mine| Some(*mine) != *theirs);
        }
        self.reads.retain(|read| other.reads.contains(read));
    }
}

pub(super) struct Values {
    pub lines: Vec<Line>,
    pub facts: Rc<Facts>,
    /// By slot: the bits that may be set.
    pub bits: Vec<u32>,
    /// The line of the first persistent store since the last label or write to a shared register.
    first_store: Option<usize>,
}

impl Values {
    pub fn new(registers_are_zero: bool) -> Self {
        let mut contents = [registers_are_zero.then_some(Operand::ZERO); MUTABLE];
        contents[REGISTERS..].fill(None);
        let mut bits = vec![u32::MAX; ZERO];
        bits.push(0);
        Self {
            lines: Vec::new(),
            facts: Rc::new(Facts { contents, reads: Vec::new() }),
            bits,
            first_store: None,
        }
    }

    pub fn label(&mut self, label: Label) {
        self.lines.push(Line::Label(label));
        self.first_store = None;
    }

    pub fn bits(&self, operand: Operand) -> u32 {
        match (self.bits[operand.slot as usize], operand.plus) {
            (bits, 0) | (0, bits) => bits,
            _ => u32::MAX,
        }
    }

    fn fresh(&mut self, operation: Operation, bits: u32) -> Operand {
        let slot = self.bits.len();
        self.bits.push(bits);
        self.lines.push(Line::Do(operation, Some(slot)));
        Operand::slot(slot)
    }

    pub fn act(&mut self, operation: Operation) {
        self.lines.push(Line::Do(operation, None));
    }

    pub fn compute(&mut self, code: Code, a: Operand, b: Operand) -> Operand {
        use Code::*;
        let (a_bits, b_bits) = (self.bits(a), self.bits(b));
        match (code, a.known(), b.known()) {
            (_, Some(a), Some(b)) => return Operand::constant(code.compute(a, b)),
            (Add | Multiply | And | Or | Xor, Some(_), None) => return self.compute(code, b, a),
            (Add, _, Some(b)) => return a.plus(b),
            (Subtract, _, Some(b)) => return a.plus(b.wrapping_neg()),
            (And, ..) if a_bits & b_bits == 0 => return Operand::ZERO,
            (Multiply, _, Some(0)) => return Operand::ZERO,
            (And, _, Some(mask)) if a_bits & !mask == 0 => return a,
            (Min, _, Some(most)) if a_bits <= most => return a,
            (Extend, _, Some(spare)) if spare == 0 || a_bits.leading_zeros() > spare => return a,
            (Returned, ..) if a_bits <= 0x7FFF => return a,
            (Or | Xor | RotateRight | ShiftLeft | ShiftRight | SignedShiftRight, _, Some(0)) => return a,
            (Multiply | Divide | SignedDivide, _, Some(1)) => return a,
            _ => {}
        }
        let up_to = |most: u32| u32::MAX.checked_shr(most.leading_zeros()).unwrap_or(0);
        let bits = match (code, b.known()) {
            (And, _) => a_bits & b_bits,
            (Or | Xor | Max, _) => a_bits | b_bits,
            (Min, _) => up_to(a_bits.min(b_bits)),
            (Divide | Remainder, _) => up_to(a_bits),
            (Compare | SignedCompare, _) => 3,
            (Returned, _) => 0xFFFF,
            (ShiftLeft | ShiftRight, Some(by)) => code.compute(a_bits, by),
            _ => u32::MAX,
        };
        self.fresh(Operation::new(code, a, b), bits)
    }

    pub fn with(&mut self, code: Code, a: Operand, constant: u32) -> Operand {
        self.compute(code, a, Operand::constant(constant))
    }

    pub fn signed(&mut self, size: Size, value: Operand) -> Operand {
        self.with(Code::Extend, value, size.spare_bits())
    }

    pub fn cut(&mut self, size: Size, value: Operand) -> Operand {
        self.with(Code::And, value, size.cut(u32::MAX))
    }

    /// Applies an operator of any size by way of 32-bit operations. Stores leave the value as it is.
    pub fn apply(&mut self, operator: Operator, size: Size, value: Operand, operand: Operand) -> Operand {
        let (code, is_signed) = match operator {
            Operator::StoreRegister | Operator::StorePersistent => return value,
            Operator::Replace => return operand,
            Operator::Add => (Code::Add, false),
            Operator::Subtract => (Code::Subtract, false),
            Operator::Multiply => (Code::Multiply, false),
            Operator::Divide => (Code::Divide, false),
            Operator::Remainder => (Code::Remainder, false),
            Operator::Min => (Code::Min, false),
            Operator::Max => (Code::Max, false),
            Operator::Compare => (Code::Compare, false),
            Operator::And => (Code::And, false),
            Operator::Or => (Code::Or, false),
            Operator::Xor => (Code::Xor, false),
            Operator::RotateRight => (Code::RotateRight, false),
            Operator::ShiftLeft => (Code::ShiftLeft, false),
            Operator::ShiftRight => (Code::ShiftRight, false),
            Operator::SignedDivide => (Code::SignedDivide, true),
            Operator::SignedRemainder => (Code::SignedRemainder, true),
            Operator::SignedMin => (Code::SignedMin, true),
            Operator::SignedMax => (Code::SignedMax, true),
            Operator::SignedCompare => (Code::SignedCompare, true),
            Operator::SignedShiftRight => (Code::SignedShiftRight, true),
        };
        let [a, b] = [value, operand].map(|side| if is_signed { self.signed(size, side) } else { side });
        let result = self.compute(code, a, b);
        self.cut(size, result)
    }

    /// Reads from the call or the world, unless every path has already done so.
    pub fn read(&mut self, operation: Operation) -> Operand {
        if let Some(&(_, value)) = self.facts.reads.iter().find(|read| read.0 == operation) {
            return value;
        }
        let value = self.fresh(operation, u32::MAX);
        // No variable depends on storage. Read ahead of the stores, it spares them being ready to be undone.
        if let Some(first) = &mut self.first_store
            && operation.may_be_unavailable()
            && operation.a.known().is_some()
            && self.lines.len() - *first <= FURTHEST_AHEAD
        {
            self.lines[*first..].rotate_right(1);
            *first += 1;
        }
        let reads = &mut Rc::make_mut(&mut self.facts).reads;
        if reads.len() == MOST_READS_KEPT {
            reads.remove(0);
        }
        reads.push((operation, value));
        value
    }

    /// The present contents of a mutable slot, in a form that outlives the next write to it.
    pub fn get(&mut self, slot: usize) -> Operand {
        self.facts.contents[slot].unwrap_or_else(|| {
            let value = self.fresh(Operation::new(Code::Copy, Operand::slot(slot), Operand::ZERO), u32::MAX);
            Rc::make_mut(&mut self.facts).contents[slot] = Some(value);
            value
        })
    }

    pub fn set(&mut self, slot: usize, value: Operand) {
        if self.facts.contents[slot] == Some(value) {
            return;
        }
        self.lines.push(Line::Do(Operation::new(Code::Copy, value, Operand::ZERO), Some(slot)));
        let facts = Rc::make_mut(&mut self.facts);
        facts.contents[slot] = Some(value);
        if (FIRST_SHARED..REGISTERS).contains(&slot) {
            self.first_store = None;
            facts.reads.retain(|read| !read.0.reads_shared());
        }
    }

    pub fn load_register(&mut self, index: Operand) -> Operand {
        match index.known().map(|index| index as usize) {
            Some(index @ ..REGISTERS) => self.get(index),
            Some(_) => Operand::ZERO,
            None => self.fresh(Operation::new(Code::LoadRegister, index, Operand::ZERO), u32::MAX),
        }
    }

    pub fn store_register(&mut self, index: Operand, value: Operand) {
        match index.known().map(|index| index as usize) {
            Some(index @ ..REGISTERS) => self.set(index, value),
            Some(_) => {}
            None => {
                self.act(Operation::new(Code::StoreRegister, index, value));
                self.first_store = None;
                let facts = Rc::make_mut(&mut self.facts);
                facts.contents[..REGISTERS].fill(None);
                facts.reads.retain(|read| !read.0.reads_shared());
            }
        }
    }

    /// The world may ignore a store, so the value is not remembered for later loads.
    pub fn store(&mut self, scope: Scope, index: Operand, value: Operand) {
        self.first_store.get_or_insert(self.lines.len());
        self.act(Operation { code: Code::Store, scope, a: index, b: value });
        let is_elsewhere = |other: Operand| other.slot == index.slot && other.plus != index.plus;
        Rc::make_mut(&mut self.facts)
            .reads
            .retain(|(read, _)| read.code != Code::Load || is_elsewhere(read.a));
    }
}
