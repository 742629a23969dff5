//! The framework that binds Rust functions to the methods of the API table.
//!
//! The table checks the number and types of the arguments and the capability. A binding is a plain
//! function of a [`Ctx`] and converted arguments:
//!
//! ```text
//! b.bind("GSTown.SetText", |cx: &mut Ctx, town: u16, text: TextArg| {
//!     cx.require_deity()?;
//!     let text = cx.text(&text)?;
//!     cx.command(SetText { town, text })
//! });
//! ```

mod command;
mod context;
mod convert;
mod registry;

use coupler_squirrel_vm::Error;

pub(crate) use context::{Ctx, Env};
pub(crate) use registry::{Api, IMPORT, REQUIRE};

/// What a module of bindings needs.
pub(crate) mod prelude {
    pub(crate) use coupler_squirrel_vm::Value;

    pub(crate) use super::convert::{Blank, FromArgs, Rest, TextArg, This};
    pub(crate) use super::registry::Bindings;
    pub(crate) use super::{Answer, Ctx, Stop};
    pub(crate) use crate::Level;
}

/// Why a binding ends without its usual result.
pub(crate) enum Stop {
    /// The method returns its failure value, and this becomes the script's last error.
    Refused(u32),
    /// The method returns its failure value and leaves the last error alone.
    Declined,
    /// An exception, a suspension or the script's death.
    Vm(Error),
}

impl Stop {
    pub const PRECONDITION: Stop = Stop::Refused(2);
    pub const STRING_TOO_LONG: Stop = Stop::Refused(3);
    pub const INVALID_COMPANY: Stop = Stop::Refused(4);
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Stop::Vm(error)
    }
}

pub(crate) type Answer<T> = Result<T, Stop>;

/// A script's string as the game takes it in: it ends at a zero byte, broken UTF-8 is dropped, and
/// control characters and the game's own codes become question marks.
pub(crate) fn printable(bytes: &[u8]) -> String {
    if bytes.iter().all(|byte| (b' '..=0x7F).contains(byte)) {
        return String::from_utf8_lossy(bytes).into_owned();
    }
    let bytes = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    let is_reserved = |c: char| c < ' ' || ('\u{E000}'..='\u{E2FF}').contains(&c);
    bytes
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars())
        .map(|c| if is_reserved(c) { '?' } else { c })
        .collect()
}
