//! Chooses the instruction that runs at each index of a function.
//!
//! A fused instruction stands in the place of its first operation, and the others keep their own. So no
//! jump needs to move, a jump may land between them, and a script can be suspended between any two.

use coupler_squirrel_syntax::ast::{BinaryOp, UnaryOp};

use super::{Change, Op, Operand, Reg};
use crate::{Str, Value};

/// The most operations that one instruction stands for.
pub(crate) const MAX_FUSED: i64 = 3;

#[derive(Clone, Copy)]
pub(crate) struct Operands {
    pub dst: Reg,
    pub left: Reg,
    pub right: Reg,
}

/// The registers `first..end`.
#[derive(Clone, Copy)]
pub(crate) struct Registers {
    pub first: u16,
    pub end: u16,
}

/// A variant whose name ends in `Int` first loads an integer into the right operand. One that ends in
/// `Jump` goes on with a jump or a branch. A comparison is negated unless `expected`.
#[repr(u8)]
pub(crate) enum Fused {
    /// Has no common case worth an instruction.
    Plain,
    Nothing,
    Int {
        dst: Reg,
        value: i32,
    },
    Bool {
        dst: Reg,
        value: bool,
    },
    Load {
        dst: Reg,
        index: u32,
    },
    Root {
        dst: Reg,
    },
    Free {
        dst: Reg,
        index: u32,
    },
    Move {
        dst: Reg,
        src: Reg,
    },
    Moves {
        dst: Reg,
        src: Reg,
        then_dst: Reg,
        then_src: Reg,
    },
    Clear(Registers),

    Field {
        dst: Reg,
        object: Reg,
        name: Str,
    },
    Method {
        dst: Reg,
        object: Reg,
        name: Str,
    },
    Index(Operands),
    Contains(Operands),
    Set {
        dst: Reg,
        object: Reg,
        key: Reg,
        value: Reg,
    },

    Add(Operands),
    Sub(Operands),
    Mul(Operands),
    Arithmetic(Operands, BinaryOp),
    AddInt(Operands, i32),
    SubInt(Operands, i32),
    MulInt(Operands, i32),
    DivInt(Operands, i32),
    ModInt(Operands, i32),
    ArithmeticInt(Operands, BinaryOp, i32),
    Not {
        dst: Reg,
        src: Reg,
    },
    Negate {
        dst: Reg,
        src: Reg,
    },
    /// `left` is the local.
    ChangeLocal(Operands, BinaryOp),
    ChangeSlot {
        dst: Reg,
        object: Reg,
        key: Reg,
        change: Change,
    },
    Step {
        dst: Reg,
        local: Reg,
        by: i8,
        postfix: bool,
    },
    StepJump {
        dst: Reg,
        local: Reg,
        by: i8,
        postfix: bool,
        to: u32,
    },

    Less {
        at: Operands,
        expected: bool,
    },
    Equal {
        at: Operands,
        expected: bool,
    },
    LessJump {
        at: Operands,
        expected: bool,
        to: u32,
    },
    EqualJump {
        at: Operands,
        expected: bool,
        to: u32,
    },
    /// Tests `left < value`, or `left <= value` if `or_equal`.
    LessIntJump {
        at: Operands,
        expected: bool,
        or_equal: bool,
        value: i32,
        to: u32,
    },
    EqualIntJump {
        at: Operands,
        expected: bool,
        value: i32,
        to: u32,
    },

    Jump {
        to: u32,
    },
    Branch {
        test: Reg,
        when: bool,
        to: u32,
    },
    Decide {
        dst: Reg,
        test: Reg,
        when: bool,
        to: u32,
    },
    Next {
        container: Reg,
        key: Reg,
        to: u32,
    },
    Call {
        dst: Reg,
        callee: Reg,
        this: Reg,
        count: u8,
    },
    Return {
        value: Option<Reg>,
    },
}

const _: () = assert!(size_of::<Fused>() == 16);

pub(crate) fn fuse(ops: &[Op], constants: &[Value]) -> Vec<Fused> {
    (0..ops.len()).map(|at| several(&ops[at..]).unwrap_or_else(|| single(ops[at], constants))).collect()
}

fn is_arithmetic(op: BinaryOp) -> bool {
    use BinaryOp::{Eq, Ge, Gt, In, InstanceOf, Le, Lt, Ne};
    !matches!(op, Eq | Ne | Lt | Le | Gt | Ge | In | InstanceOf)
}

fn several(ops: &[Op]) -> Option<Fused> {
    // The target of a branch at `index` that is taken when `result` is false.
    let unless = |index: usize, result: Reg| match ops.get(index) {
        Some(&Op::Branch { test, when: false, to }) if test == result => Some(to),
        _ => None,
    };
    Some(match *ops {
        [Op::Int { dst: int, value }, Op::Binary { op, dst, left, right }, ..]
            if int == right && int != left =>
        {
            let at = Operands { dst, left, right };
            match op {
                BinaryOp::Add => Fused::AddInt(at, value),
                BinaryOp::Sub => Fused::SubInt(at, value),
                BinaryOp::Mul => Fused::MulInt(at, value),
                BinaryOp::Div => Fused::DivInt(at, value),
                BinaryOp::Mod => Fused::ModInt(at, value),
                BinaryOp::Lt | BinaryOp::Le | BinaryOp::Gt | BinaryOp::Ge => Fused::LessIntJump {
                    at,
                    expected: matches!(op, BinaryOp::Lt | BinaryOp::Le),
                    or_equal: matches!(op, BinaryOp::Le | BinaryOp::Gt),
                    value,
                    to: unless(2, dst)?,
                },
                _ if is_arithmetic(op) => Fused::ArithmeticInt(at, op, value),
                _ => return None,
            }
        }
        [
            Op::Int { dst: int, value },
            Op::Equal { expected, dst, left, right: Operand::Register(right) },
            ..,
        ] if int == right && int != left => {
            Fused::EqualIntJump { at: Operands { dst, left, right }, expected, value, to: unless(2, dst)? }
        }
        [Op::ChangeLocal { dst, local, change: Change::Step { by, postfix } }, Op::Jump { to }, ..] => {
            Fused::StepJump { dst, local, by, postfix, to }
        }
        [first, Op::Branch { .. }, ..] => match comparison(first)? {
            Fused::Less { at, expected } => Fused::LessJump { at, expected, to: unless(1, at.dst)? },
            Fused::Equal { at, expected } => Fused::EqualJump { at, expected, to: unless(1, at.dst)? },
            _ => return None,
        },
        _ => return None,
    })
}

fn comparison(op: Op) -> Option<Fused> {
    let less = |dst, left, right, expected| Some(Fused::Less { at: Operands { dst, left, right }, expected });
    match op {
        Op::Binary { op: BinaryOp::Lt, dst, left, right } => less(dst, left, right, true),
        Op::Binary { op: BinaryOp::Ge, dst, left, right } => less(dst, left, right, false),
        Op::Binary { op: BinaryOp::Gt, dst, left, right } => less(dst, right, left, true),
        Op::Binary { op: BinaryOp::Le, dst, left, right } => less(dst, right, left, false),
        Op::Equal { expected, dst, left, right: Operand::Register(right) } => {
            Some(Fused::Equal { at: Operands { dst, left, right }, expected })
        }
        _ => None,
    }
}

fn single(op: Op, constants: &[Value]) -> Fused {
    let named = |index: u32, instruction: &dyn Fn(Str) -> Fused| match &constants[index as usize] {
        Value::Str(name) => instruction(name.clone()),
        _ => Fused::Plain,
    };
    match op {
        Op::Int { dst, value } => Fused::Int { dst, value },
        Op::Bool { dst, value } => Fused::Bool { dst, value },
        Op::Nulls { dst, count } => {
            Fused::Clear(Registers { first: dst.into(), end: u16::from(dst) + count })
        }
        Op::Constant { dst, index } => Fused::Load { dst, index },
        Op::Root { dst } => Fused::Root { dst },
        Op::Free { dst, index } => Fused::Free { dst, index },
        Op::Move { dst, src } => Fused::Move { dst, src },
        Op::Moves { dst, src, then_dst, then_src } => Fused::Moves { dst, src, then_dst, then_src },
        Op::EndScope { first, end } if first < end => Fused::Clear(Registers { first, end }),
        Op::EndScope { .. } => Fused::Nothing,

        Op::Get { dst, object, key: Operand::Constant(key) } => {
            named(key, &|name| Fused::Field { dst, object, name })
        }
        Op::Method { dst, object, key: Operand::Constant(key) } => {
            named(key, &|name| Fused::Method { dst, object, name })
        }
        Op::Get { dst, object: left, key: Operand::Register(right) } => {
            Fused::Index(Operands { dst, left, right })
        }
        Op::Set { dst, object, key, value } => Fused::Set { dst, object, key, value },

        Op::Binary { op, dst, left, right } if is_arithmetic(op) || op == BinaryOp::In => {
            let at = Operands { dst, left, right };
            match op {
                BinaryOp::Add => Fused::Add(at),
                BinaryOp::Sub => Fused::Sub(at),
                BinaryOp::Mul => Fused::Mul(at),
                BinaryOp::In => Fused::Contains(at),
                _ => Fused::Arithmetic(at, op),
            }
        }
        Op::Unary { op: UnaryOp::Not, dst, src } => Fused::Not { dst, src },
        Op::Unary { op: UnaryOp::Negate, dst, src } => Fused::Negate { dst, src },
        Op::ChangeLocal { dst, local, change } => match change {
            Change::By(op, right) => Fused::ChangeLocal(Operands { dst, left: local, right }, op),
            Change::Step { by, postfix } => Fused::Step { dst, local, by, postfix },
        },
        Op::ChangeSlot { dst, object, key, change } => Fused::ChangeSlot { dst, object, key, change },

        Op::Jump { to } => Fused::Jump { to },
        Op::Branch { test, when, to } => Fused::Branch { test, when, to },
        Op::Decide { dst, test, when, to } => Fused::Decide { dst, test, when, to },
        Op::Next { container, key, to } => Fused::Next { container, key, to },
        Op::Call { dst, callee, this, count, is_tail: false } => Fused::Call { dst, callee, this, count },
        Op::Return { value } => Fused::Return { value },
        _ => comparison(op).unwrap_or(Fused::Plain),
    }
}
