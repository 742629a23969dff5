//! What a member's code defines, calls and names. Squirrel binds everything but locals at run time, so all of it
//! goes by names.

mod walk;

use coupler_diagnostics::Span;
use coupler_script_api::table;
use coupler_squirrel_syntax::ast::{self, Expr, ExprKind, Literal, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Library;
use super::layout::Unit;
pub use walk::is_written_as_method;

pub type Names<'a> = FxHashSet<&'a str>;

#[derive(Default)]
pub struct Survey<'a> {
    pub functions: Vec<Function<'a>>,
    /// Positions in `functions`, by unit and span.
    pub function_at: FxHashMap<(usize, Span), usize>,
    /// The unit and the start of each name that is a local, a parameter or a free variable.
    locals: FxHashSet<(usize, u32)>,
    /// Each name with a value that it is given, or that a function of that name returns.
    pub flows: Vec<(&'a str, &'a Expr)>,
    /// Each class's name with that of its base.
    pub subclasses: Vec<(&'a str, &'a str)>,
    /// Slots that are given something other than a function or a class as written.
    pub variables: Names<'a>,
    /// Names whose value is used other than to call it or to reach into it.
    pub values: Names<'a>,
    /// Members of classes and keys of tables.
    pub members: Names<'a>,
    /// Slots that may be made in the root table.
    pub globals: Names<'a>,
    /// Names that are not locals: bare, after `::`, and as the target of an assignment.
    pub bare: Names<'a>,
    pub rooted: Names<'a>,
    pub assigned: Names<'a>,
    /// Whether it may make slots in the root table under names that it computes.
    pub computes_globals: bool,
    pub deletes_globals: bool,
    /// Constants and enums, with the unit and offset of the first definition.
    pub constants: FxHashMap<&'a str, (usize, u32)>,
    /// Classes of the API that it changes.
    pub patched: Names<'a>,
    /// The names after a dot, and strings.
    pub words: Names<'a>,
    /// Whether it may call `SetText` on something other than a goal.
    pub sets_texts: bool,
}

pub struct Function<'a> {
    pub unit: usize,
    pub tree: &'a ast::Function,
    /// The name that the game shows in an error's trace.
    pub label: Option<&'a str>,
    /// The names by which it can be called. A constructor has its class's too.
    pub names: Vec<&'a str>,
    /// How many functions it lies in.
    pub depth: usize,
    /// Whether it can be reached as a value without any of its names.
    pub is_loose: bool,
    pub is_generator: bool,
    /// Its own, without those of functions inside it.
    pub calls: Vec<Callee<'a>>,
    pub tail_calls: Vec<Callee<'a>>,
    pub loops: Vec<&'a Stmt>,
    pub locals: Vec<&'a str>,
}

/// What a call says of the function that it calls.
#[derive(Clone, Copy)]
pub enum Callee<'a> {
    /// A class and a method, which may be `constructor`.
    Api(&'a str, &'a str),
    Slot(&'a str),
    Local(&'a str),
    /// `object[key]()`, which can be any function.
    Computed,
    /// The value of some other expression.
    Value,
}

impl<'a> Survey<'a> {
    pub fn of(units: &[Unit<'a>], libraries: &'a [Library]) -> Self {
        walk::survey(units, libraries)
    }

    pub fn is_local(&self, unit: usize, expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Name(name) if self.locals.contains(&(unit, name.span.start)))
    }

    /// The class of the API that an expression names.
    pub fn api_class(&self, unit: usize, expr: &'a Expr) -> Option<&'a str> {
        let (ExprKind::Name(name) | ExprKind::Root(name)) = &expr.kind else { return None };
        (is_api_class(&name.text) && !self.is_local(unit, expr)).then_some(&name.text)
    }

    pub fn callee(&self, unit: usize, callee: &'a Expr) -> Callee<'a> {
        if let Some(class) = self.api_class(unit, callee) {
            return Callee::Api(class, "constructor");
        }
        let class = object_of(callee).and_then(|object| self.api_class(unit, object));
        match (class, last_name(callee)) {
            (Some(class), Some(method)) => Callee::Api(class, method),
            (None, Some(name)) if self.is_local(unit, callee) => Callee::Local(name),
            (None, Some(name)) => Callee::Slot(name),
            (_, None) if matches!(callee.kind, ExprKind::Index(..)) => Callee::Computed,
            (_, None) => Callee::Value,
        }
    }

    /// Whether the code has this name anywhere but as a local.
    pub fn mentions(&self, name: &str) -> bool {
        [&self.bare, &self.rooted, &self.words].iter().any(|names| names.contains(name))
    }
}

pub fn is_api_class(name: &str) -> bool {
    name.starts_with("GS") && table().class(name).is_some()
}

/// `c` in `c`, `::c`, `a.b.c` and `a["c"]`.
pub fn last_name(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Name(name) | ExprKind::Root(name) | ExprKind::Field(_, name) => Some(&name.text),
        ExprKind::Index(_, key) => string(key),
        _ => None,
    }
}

/// `a` in `a.b` and `a[b]`.
pub fn object_of(expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        ExprKind::Field(object, _) | ExprKind::Index(object, _) => Some(object),
        _ => None,
    }
}

pub fn is_this(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Name(name) if &*name.text == "this")
}

fn string(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Literal(Literal::Str(text)) => std::str::from_utf8(text).ok(),
        _ => None,
    }
}

/// The call in `f()` or `(f())`, as its callee and arguments.
pub fn call_in(expr: &Expr) -> Option<(&Expr, &[Expr])> {
    match &expr.kind {
        ExprKind::Call(callee, args) => Some((callee, args)),
        ExprKind::Paren(inner) => call_in(inner),
        _ => None,
    }
}
