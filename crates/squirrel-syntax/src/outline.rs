//! The functions of a file, by the names that a reader would give them.

use coupler_diagnostics::Span;

use crate::ast::{Expr, ExprKind, File, Function, Key, Member, Stmt, StmtKind};
use crate::visit::{Visitor, walk_expr, walk_function, walk_stmt};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    /// Such as `Main.Start`. A function that is not put into a slot has none.
    pub name: Option<String>,
    /// That of its name, or else of its start.
    pub span: Span,
    /// Where its text ends.
    pub end: u32,
}

/// Every function of a file, at any depth, in the order of their starts.
pub fn outline(file: &File) -> Vec<Heading> {
    let mut outline = Outline(Vec::new());
    file.body.iter().for_each(|stmt| outline.stmt(stmt));
    outline.0
}

fn path_of(expr: &Expr) -> Option<String> {
    match &expr.kind {
        ExprKind::Name(name) | ExprKind::Root(name) => Some(name.text.to_string()),
        ExprKind::Field(object, name) => Some(joined(path_of(object).as_deref(), &name.text)),
        _ => None,
    }
}

fn joined(owner: Option<&str>, name: &str) -> String {
    owner.filter(|owner| *owner != "this").map_or_else(|| name.to_owned(), |owner| format!("{owner}.{name}"))
}

struct Outline(Vec<Heading>);

impl Outline {
    fn add(&mut self, name: Option<String>, span: Span, function: &Function) {
        self.0.push(Heading { name, span, end: function.span.end });
        walk_function(self, function);
    }

    fn value(&mut self, name: Option<String>, span: Span, value: &Expr) {
        match &value.kind {
            ExprKind::Function(function) => self.add(name, span, function),
            ExprKind::Class(class) => self.members(name.as_deref(), &class.members),
            ExprKind::Table(members) => self.members(name.as_deref(), members),
            _ => self.expr(value),
        }
    }

    fn members(&mut self, owner: Option<&str>, members: &[Member]) {
        for member in members {
            match &member.key {
                Key::Name(name) => self.value(Some(joined(owner, &name.text)), name.span, &member.value),
                Key::Computed(key) => [key, &member.value].into_iter().for_each(|part| self.expr(part)),
            }
        }
    }
}

impl<'a> Visitor<'a> for Outline {
    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Function { path, function } => {
                let names: Vec<_> = path.iter().map(|name| &*name.text).collect();
                self.add(Some(names.join(".")), path.last().map_or(stmt.span, |name| name.span), function);
            }
            StmtKind::Class { name, class } => self.members(path_of(name).as_deref(), &class.members),
            StmtKind::Local(locals) => {
                for (name, value) in locals {
                    value.iter().for_each(|value| self.value(Some(name.text.to_string()), name.span, value));
                }
            }
            _ => walk_stmt(self, stmt),
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Assign { target, value, .. } => {
                self.expr(target);
                self.value(path_of(target), target.span, value);
            }
            ExprKind::Class(_) | ExprKind::Table(_) => self.value(None, expr.span, expr),
            _ => walk_expr(self, expr),
        }
    }

    fn function(&mut self, function: &'a Function) {
        self.add(None, Span { end: function.span.start + 1, ..function.span }, function);
    }
}
