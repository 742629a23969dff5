//! Compiling a chain for one callback.
//!
//! 1. `lower` turns groups into lines of 32-bit operations. It inlines procedures, folds constants, follows
//!    values through registers and reads each variable once.
//! 2. `prune` drops what nothing uses, dead stores among it, and branches whose arms have become the same.
//! 3. `assemble` gives values their slots, and branches their tests, tables or searches. It makes one
//!    instruction of each run that `runs` finds.

mod assemble;
mod lower;
mod prune;
mod runs;
mod values;

use super::environment::LAST_VALUE;
use super::program::{Code, Program};
use super::{GroupId, Groups, Scope};

/// The slot through which an inlined procedure's branches hand over their results.
const RETURNED: usize = LAST_VALUE + 1;
/// The slots below this are written more than once: the registers and the two above.
const MUTABLE: usize = RETURNED + 1;
/// A slot that is always 0. Each later one holds a value that is written once.
const ZERO: usize = MUTABLE;

/// A slot plus a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Operand {
    slot: u32,
    plus: u32,
}

impl Operand {
    const ZERO: Self = Self::constant(0);

    const fn constant(value: u32) -> Self {
        Self { slot: ZERO as u32, plus: value }
    }

    fn slot(slot: usize) -> Self {
        Self { slot: slot as u32, plus: 0 }
    }

    fn known(self) -> Option<u32> {
        (self.slot == ZERO as u32).then_some(self.plus)
    }

    fn plus(self, value: u32) -> Self {
        Self { plus: self.plus.wrapping_add(value), ..self }
    }
}

type Label = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Operation {
    code: Code,
    scope: Scope,
    a: Operand,
    b: Operand,
}

impl Operation {
    fn new(code: Code, a: Operand, b: Operand) -> Self {
        Self { code, scope: Scope::Own, a, b }
    }

    fn may_be_unavailable(&self) -> bool {
        matches!(self.code, Code::Global | Code::Variable | Code::Board)
    }

    /// Whether it depends on registers 100 to 10F.
    fn reads_shared(&self) -> bool {
        match self.code {
            Code::Variable => (0x60..0x80).contains(&self.b.plus),
            Code::Load | Code::Store | Code::StoreUndoably => true,
            _ => false,
        }
    }
}

#[derive(Debug)]
enum Line {
    /// An operation, and the slot for its value if it has one.
    Do(Operation, Option<usize>),
    Label(Label),
    /// Goes to the last case whose least value is reached. The first case starts at 0.
    Branch(Operand, Vec<(u32, Label)>),
}

/// `None` if the chain is too large.
pub(super) fn compile(groups: &Groups, root: GroupId, callback: u16) -> Option<Program> {
    let lowered = lower::lower(groups, root, callback)?;
    let lower::Lowered { slots, labels, uses_storage, .. } = lowered;
    let (lines, zeroed) = prune::prune(groups, root, callback, lowered);
    let program = assemble::assemble(&lines, slots, labels)?;
    Some(Program { zeroed, uses_storage, ..program })
}
