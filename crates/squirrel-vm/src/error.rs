//! The ways in which a call can end without a value.

use std::fmt;

use coupler_diagnostics::{Diagnostic, Place};

use crate::{MAX_CALL_DEPTH, MAX_EFFORT, MAX_UNSUSPENDED_OPS, Value};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// A value that the script can catch.
    Throw(Value),
    /// A native function asks to stop the thread until the next [`Vm::resume`](crate::Vm::resume).
    Suspend,
    /// The end of the script, whatever it catches.
    Fatal(Box<Fatal>),
}

#[derive(Debug)]
pub enum Fatal {
    Memory {
        limit: usize,
    },
    CallDepth,
    /// Too much work of the kind that costs no operations.
    Effort,
    /// Too many operations in a place where the script cannot be suspended.
    Runaway,
    /// The budget of [`Vm::call_with_budget`](crate::Vm::call_with_budget) ran out.
    OutOfOps,
    Host(String),
    Diagnostic(Diagnostic),
}

/// One call that an error passed through. A native function has no place.
#[derive(Clone, Debug)]
pub struct StackFrame {
    pub function: String,
    pub place: Option<Place>,
}

impl Error {
    pub fn fatal(message: impl Into<String>) -> Self {
        Fatal::Host(message.into()).into()
    }
}

impl From<Fatal> for Error {
    #[cold]
    fn from(fatal: Fatal) -> Self {
        Self::Fatal(Box::new(fatal))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Throw(Value::Str(text)) => f.write_str(&text.to_text()),
            Self::Throw(value) => write!(f, "threw {value:?}"),
            Self::Suspend => f.write_str("suspended"),
            Self::Fatal(fatal) => fatal.fmt(f),
        }
    }
}

impl fmt::Display for Fatal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory { limit } => write!(f, "past the memory limit of {} MiB", limit >> 20),
            Self::CallDepth => write!(f, "past the limit of {MAX_CALL_DEPTH} nested calls"),
            Self::Effort => write!(f, "past the limit of {MAX_EFFORT} steps of work in built-in functions"),
            Self::Runaway => {
                write!(
                    f,
                    "past the limit of {MAX_UNSUSPENDED_OPS} operations where a script cannot be suspended"
                )
            }
            Self::OutOfOps => f.write_str("took too many operations"),
            Self::Host(message) => f.write_str(message),
            Self::Diagnostic(diagnostic) => f.write_str(&diagnostic.message),
        }
    }
}

impl std::error::Error for Error {}
