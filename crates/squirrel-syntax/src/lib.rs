//! Lexer, parser and syntax tree of OpenTTD's Squirrel.

pub mod ast;
