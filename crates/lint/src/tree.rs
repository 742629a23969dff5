//! Small questions about syntax trees.

use coupler_diagnostics::{Span, counted};
use coupler_squirrel_syntax::ast::{Expr, ExprKind, Function, Literal};

/// Whether it is a literal that counts as true.
pub(crate) fn is_true(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Literal(Literal::Bool(true) | Literal::Int(1..)))
}

pub(crate) fn is_this(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Name(name) if &*name.text == "this")
}

/// `object.name` or `object["name"]`, with the place of the name.
pub(crate) fn member(expr: &Expr) -> Option<(&Expr, &str, Span)> {
    match &expr.kind {
        ExprKind::Field(object, name) => Some((object, &name.text, name.span)),
        ExprKind::Index(object, key) => Some((object, key.string_literal()?, key.span)),
        _ => None,
    }
}

/// The `c` of `c`, `::c` and `a.b.c`.
pub(crate) fn last_name(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Name(name) | ExprKind::Root(name) => Some(&name.text),
        _ => member(expr).map(|(_, name, _)| name),
    }
}

/// How many arguments a function takes, without `this`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arity {
    pub least: usize,
    /// `None` for any number.
    pub most: Option<usize>,
}

impl Arity {
    pub fn exactly(count: usize) -> Self {
        Self { least: count, most: Some(count) }
    }

    pub fn of(function: &Function) -> Self {
        let least = function.params.iter().filter(|(_, default)| default.is_none()).count();
        Self { least, most: (!function.variadic).then_some(function.params.len()) }
    }

    pub fn accepts(self, count: usize) -> bool {
        count >= self.least && self.most.is_none_or(|most| count <= most)
    }
}

impl std::fmt::Display for Arity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let arguments = |count| counted(count as u64, "argument", "arguments");
        match self.most {
            None => write!(f, "at least {}", arguments(self.least)),
            Some(most) if most == self.least => f.write_str(&arguments(most)),
            Some(most) => write!(f, "{} to {most} arguments", self.least),
        }
    }
}
