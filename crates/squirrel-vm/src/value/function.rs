//! Functions: those of scripts, and those written in Rust.

use std::rc::Rc;

use super::{Str, TYPES, Tag, Value, WeakRef, trace_all};
use crate::code::Proto;
use crate::heap::{Buffer, Gc, Header, Heap, Object};
use crate::{Args, Host, Result, Vm};

#[derive(Clone, PartialEq)]
#[repr(transparent)]
pub struct Closure(pub(crate) Gc<ClosureData>);

pub(crate) struct ClosureData {
    pub proto: Rc<Proto>,
    /// The same, for machine code.
    pub proto_address: usize,
    /// The free variables, then the defaults of parameters.
    pub captured: Buffer<Value>,
    /// Whether one of those is an object other than a string.
    pub holds_objects: bool,
    /// The `this` that `bindenv` fixed.
    pub bound: Option<WeakRef>,
    /// The number of arguments with which a call needs nothing but a frame, or zero if none does.
    pub plain_arity: usize,
}

/// A closure never changes, so every cycle through it also passes through an object that can be cleared.
impl Object for ClosureData {
    fn can_cycle(&self) -> bool {
        !self.captured.is_empty()
    }

    fn trace(&self, visit: &mut dyn FnMut(&Header)) {
        trace_all(&*self.captured, visit);
    }
}

impl Closure {
    pub(crate) fn new(
        heap: &Rc<Heap>,
        proto: Rc<Proto>,
        captured: Buffer<Value>,
        bound: Option<WeakRef>,
    ) -> Self {
        let is_plain = !proto.is_generator && bound.is_none();
        let plain_arity = if is_plain { proto.params.len() } else { 0 };
        let bytes = size_of_val(&*captured);
        let holds_objects = captured.iter().any(|value| value.tag() > Tag::Str as u64);
        let proto_address = Rc::as_ptr(&proto).expose_provenance();
        Self(
            heap.alloc(
                ClosureData { proto, proto_address, captured, holds_objects, bound, plain_arity },
                bytes,
            ),
        )
    }

    /// The last character of the function's text.
    pub fn end(&self) -> coupler_diagnostics::Place {
        self.proto().place_before(self.proto().ops.len() as u32)
    }

    #[inline(always)]
    pub(crate) fn proto(&self) -> &Proto {
        &self.0.proto
    }
}

#[derive(Clone, PartialEq)]
#[repr(transparent)]
pub struct Native(pub(crate) Gc<NativeData>);

pub(crate) type Builtin = fn(&mut Vm, &mut dyn Host, Args) -> Result<Value>;

#[derive(Clone, Copy)]
pub(crate) enum Body {
    Builtin(Builtin),
    Host(u32),
}

/// A built-in function whose common case machine code does by itself.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(crate) enum Intrinsic {
    None,
    ArrayLen,
    StringLen,
    TableLen,
    Append,
    Abs,
    Min,
    Max,
    ToInteger,
    ToFloat,
}

impl Intrinsic {
    /// By the name of a built-in function, and the types that it takes.
    fn of(name: &str, types: &str) -> Self {
        match (name, types) {
            ("len", "a") => Self::ArrayLen,
            ("len", "s") => Self::StringLen,
            ("len", "t") => Self::TableLen,
            ("append" | "push", _) => Self::Append,
            ("abs", _) => Self::Abs,
            ("min", _) => Self::Min,
            ("max", _) => Self::Max,
            ("tointeger", "n|b") => Self::ToInteger,
            ("tofloat", "n|b") => Self::ToFloat,
            _ => Self::None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct NativeData {
    pub intrinsic: Intrinsic,
    pub name: Str,
    pub body: Body,
    /// With `this`: exactly so many arguments, at least so many if negative, or any number if zero.
    pub arity: i32,
    /// The types that the first arguments may have.
    pub masks: Box<[u32]>,
    pub bound: Option<WeakRef>,
}

impl Object for NativeData {
    fn can_cycle(&self) -> bool {
        false
    }
}

impl Native {
    pub(crate) fn new(heap: &Rc<Heap>, name: &str, body: Body, arity: i32, types: &str) -> Self {
        let mut masks = Vec::new();
        let mut joined = false;
        for letter in types.chars().filter(|&letter| letter != ' ') {
            match masks.last_mut() {
                _ if letter == '|' => {}
                Some(last) if joined => *last |= type_mask(letter),
                _ => masks.push(type_mask(letter)),
            }
            joined = letter == '|';
        }
        let intrinsic =
            if let Body::Builtin(_) = body { Intrinsic::of(name, types) } else { Intrinsic::None };
        let name = Str::new(heap, name.as_bytes());
        Self(heap.alloc(NativeData { intrinsic, name, body, arity, masks: masks.into(), bound: None }, 0))
    }

    #[inline(always)]
    fn takes(&self, count: usize) -> bool {
        let (arity, count) = (i64::from(self.0.arity), count as i64);
        if arity > 0 { count == arity } else { count >= -arity }
    }

    #[inline(always)]
    fn first_mismatch(&self, arguments: &[Value]) -> Option<usize> {
        arguments.iter().zip(&self.0.masks).position(|(value, mask)| value.type_bit() & mask == 0)
    }

    /// Checks the number and types of arguments.
    #[inline(always)]
    pub(crate) fn accepts(&self, arguments: &[Value]) -> bool {
        self.takes(arguments.len()) && self.first_mismatch(arguments).is_none()
    }

    /// The game's words for arguments that are not accepted.
    #[cold]
    pub(crate) fn complaint(&self, arguments: &[Value]) -> String {
        match self.first_mismatch(arguments).filter(|_| self.takes(arguments.len())) {
            Some(index) => wrong_type(index, &arguments[index], self.0.masks[index]),
            None => "wrong number of parameters".into(),
        }
    }
}

#[cold]
fn wrong_type(index: usize, value: &Value, mask: u32) -> String {
    let expected: Vec<_> = TYPES.iter().filter(|(_, bit)| mask & bit != 0).map(|(name, _)| *name).collect();
    format!(
        "parameter {index} has an invalid type '{}' ; expected: '{}'",
        value.type_name(),
        expected.join("|")
    )
}

fn type_mask(letter: char) -> u32 {
    // One letter for each entry of `TYPES`.
    let letters = "oifbstaccgyxr".chars().zip(TYPES);
    match letter {
        '.' => u32::MAX,
        'n' => type_mask('i') | type_mask('f'),
        _ => letters.filter(|&(other, _)| other == letter).map(|(_, (_, bit))| bit).sum(),
    }
}
