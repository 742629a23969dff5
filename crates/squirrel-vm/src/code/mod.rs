//! Compiled functions.
//!
//! An [`Op`] is one operation of a script's budget, and the list
//! of them is the meaning of the function. A [`Fused`] at the same index does the common case of that
//! operation and of up to two after it, and is charged for as many.

mod fused;

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use coupler_diagnostics::{Place, Source, Span};
use coupler_squirrel_syntax::ast::{BinaryOp, UnaryOp};
pub(crate) use fused::{Fused, MAX_FUSED, Operands};

use crate::vm::MachineCode;
use crate::{Meter, Str, Value};

/// A register of the running function. Register 0 is `this`.
pub(crate) type Reg = u8;
pub(crate) const REGISTERS: usize = 256;

pub(crate) struct Proto {
    pub name: Option<Str>,
    pub source: Arc<Source>,
    /// With `this`.
    pub params: Vec<Str>,
    pub is_variadic: bool,
    pub is_generator: bool,
    pub frame_size: usize,
    /// Where a new closure finds its free variables.
    pub free: Vec<Capture>,
    /// The registers of the enclosing function that hold the defaults of the last parameters.
    pub defaults: Vec<Reg>,
    pub ops: Vec<Op>,
    pub fused: OnceCell<Vec<Fused>>,
    pub machine: MachineCode,
    pub spans: Vec<Span>,
    pub constants: Vec<Value>,
    pub children: Vec<Rc<Proto>>,
    pub _memory: Meter,
}

impl Proto {
    #[inline(always)]
    pub fn fused(&self) -> &[Fused] {
        self.fused.get_or_init(|| fused::fuse(&self.ops, &self.constants))
    }

    /// Where the operation before `pc` was written.
    pub fn place_before(&self, pc: u32) -> Place {
        Place::new(&self.source, self.spans[pc.saturating_sub(1) as usize])
    }
}

pub(crate) enum Capture {
    Register(Reg),
    Free(u32),
    /// A slot of `this`, or of the root table.
    Slot(Str),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Operand {
    Register(Reg),
    Constant(u32),
}

/// How `+=` or `++` changes a variable.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    By(BinaryOp, Reg),
    Step { by: i8, postfix: bool },
}

/// Where a `catch` starts, and the register that gets the thrown value.
#[derive(Clone, Copy)]
pub(crate) struct Handler {
    pub pc: u32,
    pub thrown: Reg,
}

/// `dst` is the register that gets the result, and `to` the index of the operation to go on with.
#[derive(Clone, Copy)]
pub(crate) enum Op {
    Int {
        dst: Reg,
        value: i32,
    },
    Float {
        dst: Reg,
        value: f32,
    },
    Bool {
        dst: Reg,
        value: bool,
    },
    Nulls {
        dst: Reg,
        count: u16,
    },
    Constant {
        dst: Reg,
        index: u32,
    },
    Constants {
        dst: Reg,
        index: u32,
        then_dst: Reg,
        then_index: u8,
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
    VarArgCount {
        dst: Reg,
    },
    VarArg {
        dst: Reg,
        index: Reg,
    },
    /// The end of a block, which sets the registers `first..end` to null.
    EndScope {
        first: u16,
        end: u16,
    },

    Get {
        dst: Reg,
        object: Reg,
        key: Operand,
    },
    /// Puts a function in `dst` and its `this` in the next register.
    Method {
        dst: Reg,
        object: Reg,
        key: Operand,
    },
    Set {
        dst: Reg,
        object: Reg,
        key: Reg,
        value: Reg,
    },
    NewSlot {
        dst: Reg,
        object: Reg,
        key: Reg,
        value: Reg,
    },
    Delete {
        dst: Reg,
        object: Reg,
        key: Reg,
    },
    Parent {
        dst: Reg,
        object: Reg,
    },
    Delegate {
        dst: Reg,
        table: Reg,
        parent: Reg,
    },

    /// Every binary operator but `==` and `!=`.
    Binary {
        op: BinaryOp,
        dst: Reg,
        left: Reg,
        right: Reg,
    },
    Equal {
        expected: bool,
        dst: Reg,
        left: Reg,
        right: Operand,
    },
    Unary {
        op: UnaryOp,
        dst: Reg,
        src: Reg,
    },
    ChangeLocal {
        dst: Reg,
        local: Reg,
        change: Change,
    },
    ChangeSlot {
        dst: Reg,
        object: Reg,
        key: Reg,
        change: Change,
    },

    NewArray {
        dst: Reg,
        size: u32,
    },
    Append {
        array: Reg,
        item: Operand,
    },
    NewTable {
        dst: Reg,
        size: u32,
    },
    NewClass {
        dst: Reg,
        base: Option<Reg>,
        attributes: Option<Reg>,
    },
    /// A slot in the body of a table or a class.
    Member {
        object: Reg,
        key: Reg,
        value: Reg,
        attributes: Option<Reg>,
        is_static: bool,
    },
    NewClosure {
        dst: Reg,
        child: u32,
    },

    Jump {
        to: u32,
    },
    Branch {
        test: Reg,
        when: bool,
        to: u32,
    },
    /// `&&` and `||`: a branch that takes the tested value along.
    Decide {
        dst: Reg,
        test: Reg,
        when: bool,
        to: u32,
    },
    /// A turn of `foreach`. The key, the value and the position are in three registers from `key`. It skips
    /// the next operation, except for a generator.
    Next {
        container: Reg,
        key: Reg,
        to: u32,
    },
    /// Ends a `foreach` whose generator has returned.
    Resumed {
        generator: Reg,
        to: u32,
    },
    /// The arguments are in `count` registers from `this`.
    Call {
        dst: Reg,
        callee: Reg,
        this: Reg,
        count: u8,
        is_tail: bool,
    },
    Return {
        value: Option<Reg>,
    },
    Yield {
        value: Option<Reg>,
    },
    Try {
        thrown: Reg,
        to: u32,
    },
    EndTry {
        count: u16,
    },
    Throw {
        value: Reg,
    },
}

impl Op {
    pub fn jump_target(&mut self) -> Option<&mut u32> {
        match self {
            Op::Jump { to }
            | Op::Branch { to, .. }
            | Op::Decide { to, .. }
            | Op::Next { to, .. }
            | Op::Resumed { to, .. }
            | Op::Try { to, .. } => Some(to),
            _ => None,
        }
    }
}
