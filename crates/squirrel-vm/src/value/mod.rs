//! What a variable can hold.

mod array;
mod class;
mod function;
mod generator;
mod instance;
pub(crate) mod number;
pub(crate) mod slots;
mod string;
mod table;

use std::fmt;

pub use array::Array;
pub use class::Class;
pub(crate) use class::{Meta, Position};
pub(crate) use function::{Body, Builtin, ClosureData, Intrinsic, NativeData};
pub use function::{Closure, Native};
pub use generator::Generator;
pub(crate) use generator::{Parked, Status};
pub use instance::{Instance, Payload};
pub use string::Str;
pub use table::Table;

use crate::heap::Header;
pub use crate::heap::WeakRef;

// `heap::word` depends on this layout: plain values first, then transparent wrappers of a `Gc`.
#[derive(Default)]
#[repr(u64)]
pub enum Value {
    #[default]
    Null,
    Int(i64),
    Float(f32),
    Bool(bool),
    Str(Str),
    Table(Table),
    Array(Array),
    Closure(Closure),
    Native(Native),
    Generator(Generator),
    Class(Class),
    Instance(Instance),
    Weak(WeakRef),
}

const _: () = assert!(size_of::<Value>() == 16);

/// The variants of [`Value`], in their order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Tag {
    Null,
    Int,
    Float,
    Bool,
    Str,
    Table,
    Array,
    Closure,
    Native,
    Generator,
    Class,
    Instance,
    Weak,
}

impl Tag {
    #[rustfmt::skip]
    pub const ALL: [Self; 13] = [
        Self::Null, Self::Int, Self::Float, Self::Bool, Self::Str, Self::Table, Self::Array, Self::Closure,
        Self::Native, Self::Generator, Self::Class, Self::Instance, Self::Weak,
    ];
}

/// For each variant: its name, and its bit in a native function's type masks, which scripts can read.
const TYPES: [(&str, u32); 13] = [
    ("null", 1 << 0),
    ("integer", 1 << 1),
    ("float", 1 << 2),
    ("bool", 1 << 3),
    ("string", 1 << 4),
    ("table", 1 << 5),
    ("array", 1 << 6),
    ("function", 1 << 8),
    ("function", 1 << 9),
    ("generator", 1 << 10),
    ("class", 1 << 14),
    ("instance", 1 << 15),
    ("weakref", 1 << 16),
];

impl Value {
    pub fn type_name(&self) -> &'static str {
        TYPES[self.tag() as usize].0
    }

    #[inline]
    pub(crate) fn type_bit(&self) -> u32 {
        TYPES[self.tag() as usize].1
    }

    #[inline(always)]
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    #[inline(always)]
    pub fn is_truthy(&self) -> bool {
        match *self {
            Self::Bool(value) => value,
            Self::Int(value) => value != 0,
            Self::Float(value) => value != 0.0,
            _ => !self.is_null(),
        }
    }

    /// An integer, or a float cut to one.
    #[inline]
    pub fn to_int(&self) -> Option<i64> {
        match *self {
            Self::Int(value) => Some(value),
            Self::Float(value) => Some(number::truncate(value)),
            _ => None,
        }
    }

    /// A float, or an integer rounded to one.
    #[inline]
    pub fn to_float(&self) -> Option<f32> {
        match *self {
            Self::Int(value) => Some(value as f32),
            Self::Float(value) => Some(value),
            _ => None,
        }
    }

    /// Whether both are one object, or have the same type and bits. This is how a table compares keys.
    #[inline(always)]
    pub fn same(&self, other: &Self) -> bool {
        if let (Some(a), Some(b)) = (self.header(), other.header()) {
            return std::ptr::eq(a, b);
        }
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            _ => self.is_null() && other.is_null(),
        }
    }

    /// The `==` of scripts, which also compares an integer with a float.
    #[inline(always)]
    pub fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (&Self::Int(int), &Self::Float(float)) | (&Self::Float(float), &Self::Int(int)) => {
                int as f32 == float
            }
            _ => self.same(other),
        }
    }

    /// A copy as a slot gives it: a weak reference reads as its target.
    #[inline(always)]
    pub(crate) fn read(&self) -> Self {
        if let Self::Weak(weak) = self { weak.target() } else { self.clone() }
    }

    /// A word that tells this value from all others of its type that are alive.
    pub(crate) fn identity(&self) -> u64 {
        match *self {
            Self::Int(value) => value as u64,
            Self::Float(value) => value.to_bits().into(),
            Self::Bool(value) => value.into(),
            _ => self.header().map_or(0, |header| std::ptr::from_ref(header).expose_provenance() as u64),
        }
    }

    pub(crate) fn serial(&self) -> u32 {
        self.header().map_or(0, |header| header.serial)
    }
}

fn trace_all<'a>(values: impl IntoIterator<Item = &'a Value>, visit: &mut dyn FnMut(&Header)) {
    values.into_iter().filter_map(Value::header).for_each(visit);
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Bool(value) => value.fmt(f),
            Self::Str(value) => value.to_text().fmt(f),
            _ => write!(f, "({})", self.type_name()),
        }
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(value: bool) -> Self {
        Self::whole_bool(value)
    }
}

macro_rules! conversions {
    ($($variant:ident($type:ty)),*; $($handle:ident($object:ty)),*) => {
        $(impl From<$type> for Value {
            #[inline]
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        })*
        $(impl From<$object> for Value {
            #[inline]
            fn from(value: $object) -> Self {
                Self::$handle(value)
            }
        }

        impl fmt::Debug for $object {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                Value::from(self.clone()).fmt(f)
            }
        })*
    };
}

conversions! {
    Int(i64), Float(f32);
    Str(Str), Table(Table), Array(Array), Closure(Closure), Native(Native), Generator(Generator), Class(Class),
    Instance(Instance), Weak(WeakRef)
}
