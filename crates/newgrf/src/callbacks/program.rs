//! The compiled form of a chain, and the loop that runs it.
//!
//! A program is straight code with forward jumps only, so it needs neither a stack nor a count of steps. It
//! assumes that every variable is available, and gives up at the first that is not.

use super::environment::{FIRST_SHARED, SLOTS};
use super::{Call, Environment, Evaluator, GroupId, Groups, Kind, Outcome, Registers, Scope};

/// What an instruction does with its operands `a` and `b`. Those that give a value write it to slot `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Code {
    Copy,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    SignedDivide,
    SignedRemainder,
    Min,
    Max,
    SignedMin,
    SignedMax,
    Compare,
    SignedCompare,
    And,
    Or,
    Xor,
    RotateRight,
    ShiftLeft,
    ShiftRight,
    SignedShiftRight,
    /// Extends the sign of `a` over its top `b` bits.
    Extend,
    /// `a` as a procedure's computed result.
    Returned,

    Var10,
    Var18,
    RandomBits,
    Triggers,
    Parameter,
    LoadRegister,
    Load,
    Global,
    Variable,
    Board,

    /// Writes `b` to register `a`.
    StoreRegister,
    /// Writes `b` to persistent storage at `a`.
    Store,
    /// The same, remembering the old value because a later variable may be unavailable.
    StoreUndoably,
    /// Offers the waiting triggers to random group `a`.
    Reseed,

    /// The next four work on the entries of `lists` from `a` up to `b`.
    LoadEach,
    /// `to` is one more than the highest place that it writes.
    StoreEach,
    StoreEachUndoably,
    Sum,

    Jump,
    /// Jumps to `to` if `a` is at most `b`.
    JumpIfWithin,
    JumpIfBeyond,
    /// Jumps by entry `a` of the table at `b`, whose last entry, number `to`, serves every larger value.
    Table,
    /// Jumps by the last of the `to` bounds at `b` that `a` reaches.
    Search,

    EndNothing,
    EndComputed,
    EndGroup,
}

impl Code {
    /// The result of an arithmetic code.
    #[inline(always)]
    pub(super) fn compute(self, a: u32, b: u32) -> u32 {
        let (left, right) = (a as i32, b as i32);
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.checked_div(b).unwrap_or(a),
            Self::Remainder => a.checked_rem(b).unwrap_or(a),
            Self::SignedDivide if b != 0 => left.wrapping_div(right) as u32,
            Self::SignedRemainder if b != 0 => left.wrapping_rem(right) as u32,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::SignedMin => left.min(right) as u32,
            Self::SignedMax => left.max(right) as u32,
            Self::Compare => u32::from(a >= b) + u32::from(a > b),
            Self::SignedCompare => u32::from(left >= right) + u32::from(left > right),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::RotateRight => a.rotate_right(b),
            Self::ShiftLeft => a.wrapping_shl(b),
            Self::ShiftRight => a.wrapping_shr(b),
            Self::SignedShiftRight => left.wrapping_shr(b) as u32,
            Self::Extend => left.wrapping_shl(b).wrapping_shr(b) as u32,
            Self::Returned => Outcome::computed(a).returned(),
            _ => a,
        }
    }
}

/// Each operand is a slot plus a constant, so that constants and additions cost no instruction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Instruction {
    pub code: Code,
    pub scope: Scope,
    pub to: u16,
    pub slots: [u16; 2],
    pub constants: [u32; 2],
}

const _: () = assert!(size_of::<Instruction>() == 16);

/// An operand among many, with its place in persistent storage.
#[derive(Clone, Copy, Debug)]
pub(super) struct Listed {
    pub index: u16,
    pub slot: u16,
    pub constant: u32,
}

impl Listed {
    #[inline]
    fn value(self, registers: &Registers) -> u32 {
        registers.0[usize::from(self.slot) % SLOTS].wrapping_add(self.constant)
    }
}

#[derive(Debug, Default)]
pub(super) struct Program {
    pub instructions: Vec<Instruction>,
    pub tables: Vec<u16>,
    pub lists: Vec<Listed>,
    /// The least value of each case, and where it jumps.
    pub bounds: Vec<(u32, u16)>,
    /// The registers that it may read, or leave to its caller, without having written them.
    pub zeroed: Vec<u16>,
    /// By scope.
    pub uses_storage: [bool; 2],
}

/// A write to persistent storage, with what it takes to undo it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Undo {
    scope: Scope,
    index: u32,
    old: u32,
    owner: u32,
}

impl Evaluator {
    /// `None` if a variable is unavailable. Persistent storage is then as it was.
    #[inline]
    pub(super) fn execute<'a>(
        &mut self,
        groups: &'a Groups,
        program: &Program,
        call: Call,
        environment: &mut impl Environment,
    ) -> Option<Outcome<'a>> {
        let lacks = |scope| program.uses_storage[scope as usize] && !environment.has_storage(scope);
        if lacks(Scope::Own) || lacks(Scope::Related) {
            return None;
        }
        self.undo.clear();
        let outcome = self.follow(groups, program, call, environment);
        if outcome.is_none() {
            while let Some(Undo { scope, index, old, owner }) = self.undo.pop() {
                self.registers.0[FIRST_SHARED] = owner;
                environment.store(scope, index, old, &self.registers);
            }
        }
        outcome
    }

    fn follow<'a>(
        &mut self,
        groups: &'a Groups,
        program: &Program,
        call: Call,
        environment: &mut impl Environment,
    ) -> Option<Outcome<'a>> {
        let registers = &mut self.registers;
        let instructions = &program.instructions[..];
        let mut next = 0;
        loop {
            let Instruction { code, scope, to, slots, constants } = instructions[next];
            next += 1;
            let a = registers.0[slots[0] as usize % SLOTS].wrapping_add(constants[0]);
            let b = registers.0[slots[1] as usize % SLOTS].wrapping_add(constants[1]);
            let to = to as usize;
            macro_rules! give {
                ($value:expr) => {
                    registers.0[to % SLOTS] = $value
                };
            }
            let list = || &program.lists[a as usize..b as usize];
            match code {
                Code::Var10 => give!(call.var10),
                Code::Var18 => give!(call.var18),
                Code::RandomBits => give!(environment.random_bits(scope)),
                Code::Triggers => give!(environment.triggers(scope).into()),
                Code::Parameter => give!(groups.constants.parameter(a)),
                Code::LoadRegister => give!(registers.get(a)),
                Code::Load => give!(environment.load(scope, a, registers)),
                Code::Global => give!(environment.global(b as u8)?),
                Code::Variable => give!(environment.variable(scope, b as u8, a, registers)?),
                Code::Board => give!(environment.board(a)?),
                Code::StoreRegister => registers.set(a, b),
                Code::Store => environment.store(scope, a, b, registers),
                Code::StoreUndoably => {
                    let old = environment.load(scope, a, registers);
                    self.undo.push(Undo { scope, index: a, old, owner: registers.0[FIRST_SHARED] });
                    environment.store(scope, a, b, registers);
                }
                Code::LoadEach => load_each(list(), scope, registers, environment),
                Code::StoreEach => store_each(list(), to, scope, registers, environment),
                Code::StoreEachUndoably => {
                    let (owner, whole) = (registers.0[FIRST_SHARED], environment.storage(scope));
                    self.undo.extend(list().iter().map(|it| {
                        let index = it.index.into();
                        let old = whole
                            .map_or_else(|| environment.load(scope, index, registers), |all| at(all, it));
                        Undo { scope, index, old, owner }
                    }));
                    store_each(list(), to, scope, registers, environment);
                }
                Code::Sum => {
                    give!(list().iter().fold(0, |sum: u32, it| sum.wrapping_add(it.value(registers))))
                }
                Code::Reseed => {
                    if let Kind::Random(random) = &groups[GroupId(a)].kind {
                        self.reseed.pass(random, self.waiting);
                    }
                }
                Code::Jump => next = to,
                Code::JumpIfWithin | Code::JumpIfBeyond => {
                    if (a <= b) == matches!(code, Code::JumpIfWithin) {
                        next = to;
                    }
                }
                Code::Table => next = program.tables[b as usize + to.min(a as usize)].into(),
                Code::Search => {
                    let bounds = &program.bounds[b as usize..][..to];
                    next = bounds[bounds.partition_point(|bound| bound.0 <= a) - 1].1.into();
                }
                Code::EndNothing => return Some(Outcome::Nothing),
                Code::EndComputed => return Some(Outcome::computed(a)),
                Code::EndGroup => return Some(groups.end(GroupId(a))),
                _ => give!(code.compute(a, b)),
            }
        }
    }
}

#[inline]
fn at(storage: &[i32], entry: &Listed) -> u32 {
    storage.get(usize::from(entry.index)).map_or(0, |&value| value.cast_unsigned())
}

#[inline]
fn load_each(list: &[Listed], scope: Scope, registers: &mut Registers, environment: &impl Environment) {
    let slot = |entry: &Listed| usize::from(entry.slot) % SLOTS;
    match environment.storage(scope) {
        Some(storage) => list.iter().for_each(|it| registers.0[slot(it)] = at(storage, it)),
        None => list
            .iter()
            .for_each(|it| registers.0[slot(it)] = environment.load(scope, it.index.into(), registers)),
    }
}

#[inline]
fn store_each(
    list: &[Listed],
    reach: usize,
    scope: Scope,
    registers: &Registers,
    environment: &mut impl Environment,
) {
    match environment.storage_mut(scope, reach) {
        Some(storage) => {
            list.iter().for_each(|it| storage[usize::from(it.index)] = it.value(registers).cast_signed())
        }
        None => list
            .iter()
            .for_each(|it| environment.store(scope, it.index.into(), it.value(registers), registers)),
    }
}
