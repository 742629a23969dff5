//! Lexer, parser and syntax tree of OpenTTD's Squirrel.
//!
//! The parser accepts what the game accepts, and words its errors as the game does.

pub mod ast;
mod decode;
mod lexer;
mod outline;
mod parser;
mod token;
pub mod visit;

pub use decode::{MAX_SOURCE_BYTES, decode};
pub use outline::{Heading, outline};
pub use parser::{MAX_NESTING, MAX_TOKENS, parse};

/// The code of every diagnostic about a file that the game would not compile.
pub const SYNTAX_ERROR: &str = "syntax-error";
