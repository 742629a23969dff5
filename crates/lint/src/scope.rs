//! The locals of one function.

use coupler_script_api::Class as ApiClass;
use coupler_squirrel_syntax::ast::{Expr, ExprKind, Function, Ident, Stmt};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Default)]
pub(crate) struct Local<'a> {
    /// The class of the API that it is known to hold an instance of.
    pub holds: Option<&'static ApiClass>,
    /// Whether it is made with `local`, and so gets no values but those that the function gives it.
    pub is_own: bool,
    pub first_value: Option<&'a Expr>,
}

/// The function in hand.
#[derive(Default)]
pub(crate) struct Scope<'a> {
    /// For each name, the variables that have it, innermost last.
    visible: FxHashMap<&'a str, Vec<Local<'a>>>,
    declared: Vec<&'a str>,
    assigned: Assigned<'a>,
    /// The class that `this` is sure to be an instance of.
    pub class: Option<&'a str>,
    /// Whether a `return` has come earlier.
    pub may_have_returned: bool,
    /// How many `break`s have come so far.
    pub breaks: usize,
}

impl<'a> Scope<'a> {
    pub fn of(body: &'a [Stmt], class: Option<&'a str>) -> Self {
        let mut assigned = Assigned::default();
        body.iter().for_each(|stmt| assigned.stmt(stmt));
        Self { assigned, class, ..Self::default() }
    }

    pub fn local(&self, name: &str) -> Option<Local<'a>> {
        self.visible.get(name)?.last().copied()
    }

    pub fn locals(&self) -> impl Iterator<Item = &'a str> {
        self.declared.iter().copied()
    }

    /// Every value that a local may have, if the function shows them all.
    pub fn values_of(&self, name: &str) -> Option<impl Iterator<Item = &'a Expr>> {
        let local = self.local(name).filter(|local| local.is_own)?;
        Some(local.first_value.into_iter().chain(self.assigned.0.get(name).into_iter().flatten().copied()))
    }

    pub fn declare(&mut self, name: &'a Ident, local: Local<'a>) {
        let holds = local.holds.filter(|_| !self.assigned.0.contains_key(&*name.text));
        self.visible.entry(&name.text).or_default().push(Local { holds, ..local });
        self.declared.push(&name.text);
    }

    /// What to give [`Self::leave`] at the end of a block that begins here.
    pub fn enter(&self) -> usize {
        self.declared.len()
    }

    pub fn leave(&mut self, start: usize) {
        for name in self.declared.drain(start..) {
            self.visible.get_mut(name).map(Vec::pop);
        }
    }
}

/// The values that each name is assigned anywhere in a function.
#[derive(Default)]
struct Assigned<'a>(FxHashMap<&'a str, Vec<&'a Expr>>);

impl<'a> Visitor<'a> for Assigned<'a> {
    fn expr(&mut self, expr: &'a Expr) {
        if let ExprKind::Assign { target, value, .. } = &expr.kind
            && let ExprKind::Name(name) = &target.kind
        {
            self.0.entry(&name.text).or_default().push(value);
        }
        walk_expr(self, expr);
    }

    fn function(&mut self, _: &'a Function) {}
}
