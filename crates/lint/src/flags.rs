//! Conditions that say "this has not been done yet", such as `if (!this.is_built)`.
//!
//! In a new game such a member keeps its first value until the script has been through one of those branches, so
//! they guard nothing.

use coupler_script_api::ParsedFile;
use coupler_squirrel_syntax::ast::{
    AssignOp, BinaryOp, Class, Expr, ExprKind, Function, Key, Literal, Stmt, StmtKind, UnaryOp,
};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr, walk_function, walk_stmt};
use rustc_hash::FxHashMap;

use crate::tree::{is_this, last_name, member};

pub(crate) struct Flags<'a> {
    /// The members that are such flags, each with its first value.
    firsts: FxHashMap<&'a str, &'a Literal>,
    /// The members that have that value in a new game for good, and another after `Load`.
    set_by_load: FxHashMap<&'a str, &'a Literal>,
}

/// What a condition comes to, if it only compares a member of `this` whose value `known` gives with a literal.
pub(crate) fn evaluate<'a>(condition: &Expr, known: &dyn Fn(&str) -> Option<&'a Literal>) -> Option<bool> {
    let value =
        |expr| member(expr).filter(|(object, ..)| is_this(object)).and_then(|(_, name, _)| known(name));
    match &condition.kind {
        ExprKind::Paren(inner) => evaluate(inner, known),
        ExprKind::Unary(UnaryOp::Not, inner) => evaluate(inner, known).map(|holds| !holds),
        ExprKind::Binary(first, rest) => match &rest[..] {
            [(op @ (BinaryOp::Eq | BinaryOp::Ne), other)] => {
                Some((value(first)? == literal(other)?) == (*op == BinaryOp::Eq))
            }
            _ => None,
        },
        _ => value(condition).map(|it| *it == Literal::Bool(true)),
    }
}

fn literal(expr: &Expr) -> Option<&Literal> {
    match &expr.kind {
        ExprKind::Literal(literal @ (Literal::Null | Literal::Bool(_))) => Some(literal),
        _ => None,
    }
}

impl<'a> Flags<'a> {
    pub fn of(files: &[ParsedFile<'a>]) -> Self {
        let mut finder = Finder::default();
        files.iter().flat_map(|file| &file.tree.body).for_each(|stmt| finder.stmt(stmt));
        let mut firsts = finder.fields;
        firsts.extend(finder.constructed);
        let mut flags: FxHashMap<_, _> =
            firsts.into_iter().filter_map(|(name, first)| Some((name, first?))).collect();
        let mut set_by_load: FxHashMap<_, _> = (finder.loaded.into_iter())
            .filter_map(|(name, value)| {
                Some((name, *flags.get(name).filter(|&&first| value != Some(first))?))
            })
            .collect();
        for Change { name, value, branch } in finder.changes {
            if set_by_load.get(name).copied() != value {
                set_by_load.remove(name);
            }
            let Some(&first) = flags.get(name) else { continue };
            let known = |other: &str| (other == name).then_some(first);
            let is_in_own_branch =
                branch.is_some_and(|(condition, holds)| evaluate(condition, &known) == Some(holds));
            if value != Some(first) && !is_in_own_branch {
                flags.remove(name);
            }
        }
        Self { firsts: flags, set_by_load }
    }

    /// What a condition comes to the first time that a new game meets it, if that is known.
    pub fn at_first(&self, condition: &Expr) -> Option<bool> {
        evaluate(condition, &|name| self.firsts.get(name).copied())
    }

    /// The value of a member that tells a new game from a loaded one, in the new game.
    pub fn until_loaded(&self, name: &str) -> Option<&'a Literal> {
        self.set_by_load.get(name).copied()
    }
}

/// An assignment after the constructor.
struct Change<'a> {
    name: &'a str,
    value: Option<&'a Literal>,
    /// The innermost condition around it, and whether that held.
    branch: Option<(&'a Expr, bool)>,
}

#[derive(Default)]
struct Finder<'a> {
    /// The first values that classes' bodies and constructors give. `None` if it is no flag's, or there are several.
    fields: FxHashMap<&'a str, Option<&'a Literal>>,
    constructed: FxHashMap<&'a str, Option<&'a Literal>>,
    changes: Vec<Change<'a>>,
    /// What `Load` assigns.
    loaded: Vec<(&'a str, Option<&'a Literal>)>,
    function: &'a str,
    branch: Option<(&'a Expr, bool)>,
}

fn note_first<'a>(
    firsts: &mut FxHashMap<&'a str, Option<&'a Literal>>,
    name: &'a str,
    value: Option<&'a Literal>,
) {
    firsts.entry(name).and_modify(|first| *first = first.filter(|it| Some(*it) == value)).or_insert(value);
}

impl<'a> Finder<'a> {
    fn named(&mut self, name: &'a str, function: &'a Function) {
        let outer = (std::mem::replace(&mut self.function, name), self.branch.take());
        walk_function(self, function);
        (self.function, self.branch) = outer;
    }

    fn class(&mut self, class: &'a Class) {
        for member in &class.members {
            match (&member.key, &member.value.kind) {
                (Key::Name(name), ExprKind::Function(function)) => self.named(&name.text, function),
                (Key::Name(name), _) => note_first(&mut self.fields, &name.text, literal(&member.value)),
                _ => self.expr(&member.value),
            }
        }
    }

    fn in_branch(&mut self, condition: &'a Expr, holds: bool, body: &'a Stmt) {
        let outer = self.branch.replace((condition, holds));
        self.stmt(body);
        self.branch = outer;
    }
}

impl<'a> Visitor<'a> for Finder<'a> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Function { path, function } => {
                self.named(path.last().map_or("", |it| &it.text), function)
            }
            StmtKind::Class { class, .. } => self.class(class),
            StmtKind::While { condition, body } => {
                self.expr(condition);
                self.in_branch(condition, true, body);
            }
            StmtKind::If { arms, otherwise } => {
                for (condition, body) in arms {
                    self.expr(condition);
                    self.in_branch(condition, true, body);
                }
                arms.first()
                    .zip(otherwise.as_ref())
                    .inspect(|(arm, body)| self.in_branch(&arm.0, false, body));
            }
            _ => walk_stmt(self, stmt),
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        if let ExprKind::Assign { op, target, value } = &expr.kind
            && let Some(name) = last_name(target)
        {
            let value = literal(value).filter(|_| !matches!(op, AssignOp::Compound(_)));
            match (self.function, self.branch) {
                ("Load", _) => self.loaded.push((name, value)),
                ("constructor", None) => note_first(&mut self.constructed, name, value),
                (_, branch) => self.changes.push(Change { name, value, branch }),
            }
        }
        walk_expr(self, expr);
    }
}
