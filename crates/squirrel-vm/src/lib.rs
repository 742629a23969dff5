//! A Squirrel compiler and virtual machine that counts operations as OpenTTD does.
//!
//! Scripts can see three things that a language usually hides, so all three follow the game: how many
//! operations their code takes, the order of a table's slots, and the moment at which an object dies.
//!
//! A [`Vm`] holds one script. Its [`Host`] supplies native functions, and gives it a budget of operations
//! with each [`Vm::resume`].

mod code;
mod compile;
mod error;
#[allow(unsafe_code)]
mod heap;
mod library;
mod value;
mod vm;

pub use error::{Error, Fatal, Result, StackFrame};
pub use heap::{MAX_EFFORT, Meter};
pub use value::{Array, Class, Closure, Generator, Instance, Native, Payload, Str, Table, Value, WeakRef};
pub use vm::{
    Args, FunctionTrace, Host, LineTrace, MAX_CALL_DEPTH, MAX_UNSUSPENDED_OPS, OpsLimit, StackTrace, Step,
    Tier, Trace, Vm,
};
