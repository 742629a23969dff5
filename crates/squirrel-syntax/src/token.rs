//! The words and signs of the language.

use coupler_diagnostics::Span;

use crate::ast::Literal;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Name,
    /// A number, a character or a string.
    Literal(Literal),
    /// A keyword or a sign, as it is spelt.
    Fixed(&'static str),
    /// A character that means nothing.
    Stray,
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
    /// A line break inside a block comment does not count.
    pub starts_line: bool,
}

#[rustfmt::skip]
pub(crate) const KEYWORDS: &[&str] = &[
    "break", "case", "catch", "class", "clone", "const", "constructor", "continue", "default", "delegate",
    "delete", "do", "else", "enum", "extends", "false", "for", "foreach", "function", "if", "in",
    "instanceof", "local", "null", "parent", "resume", "return", "static", "switch", "this", "throw", "true",
    "try", "typeof", "vargc", "vargv", "while", "yield",
];

/// A sign stands before every shorter one that it starts with.
#[rustfmt::skip]
pub(crate) const SIGNS: &[&str] = &[
    "(", ")", ";", ",", "{", "}", "[", "]", "...", ".", "==", "=", "++", "+=", "+", "--", "-=", "-",
    "<-", "<=", "<<", "</", "<", ">>>", ">>", ">=", ">", "!=", "!", "&&", "&", "||", "|", "::", ":",
    "*=", "*", "/=", "/>", "/", "%=", "%", "?", "^", "~",
];
