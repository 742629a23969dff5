//! Finds the calls of `require` and `import` in a file, and what their arguments may be made of.

use std::collections::BTreeMap;

use coupler_diagnostics::{Place, Span};
use coupler_squirrel_syntax::ast::{self, AssignOp, Expr, ExprKind, Literal, Stmt, StmtKind};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr, walk_stmt};

use super::program::Unit;

/// An argument with this many parts or bytes counts as computed.
const MAX_PARTS: usize = 16;
const MAX_LENGTH: usize = 4096;

/// A call of `require` or `import`.
pub(super) struct Call {
    pub args: Vec<Argument>,
    pub place: Place,
    pub in_library: bool,
    /// As its [file](Unit::is_optional) is.
    pub is_optional: bool,
    /// Whether it stands under a condition or a `try`, after a `return`, or in a function that may never be called.
    is_guarded: bool,
}

impl Call {
    /// The file whose loading is sure to lead to this call.
    pub fn certain_in(&self) -> Option<String> {
        (!self.is_guarded).then(|| self.place.source.name().to_owned())
    }
}

/// The parts of an argument, which `+` joins. One that is computed in any other way has none.
pub(super) struct Argument(Vec<Part>);

enum Part {
    Literal(Literal),
    Name(String),
}

impl Argument {
    fn of(expr: &Expr) -> Option<Argument> {
        let part = |expr: &Expr| match &expr.kind {
            ExprKind::Literal(literal) => Some(Part::Literal(literal.clone())),
            ExprKind::Name(name) | ExprKind::Root(name) => Some(Part::Name(name.text.to_string())),
            _ => None,
        };
        match &expr.kind {
            ExprKind::Binary(first, rest) if rest.len() < MAX_PARTS => {
                let rest =
                    rest.iter().map(|(op, operand)| part(operand).filter(|_| *op == ast::BinaryOp::Add));
                std::iter::once(part(first)).chain(rest).collect::<Option<_>>().map(Argument)
            }
            _ => part(expr).map(|part| Argument(vec![part])),
        }
    }

    pub fn value(&self, constants: &BTreeMap<String, Literal>) -> Option<Literal> {
        let mut parts = self.0.iter().map(|part| match part {
            Part::Literal(literal) => Some(literal),
            Part::Name(name) => constants.get(name),
        });
        let is_short = |first: &&Literal| !matches!(first, Literal::Str(text) if text.len() >= MAX_LENGTH);
        let first = parts.next()?.filter(is_short)?.clone();
        parts.try_fold(first, |joined, part| match (joined, part?) {
            (Literal::Str(start), Literal::Str(end)) if start.len() + end.len() < MAX_LENGTH => {
                Some(Literal::Str([start, end.clone()].concat().into()))
            }
            _ => None,
        })
    }
}

/// What the files that have been read say about loading.
#[derive(Default)]
pub(super) struct Loads {
    /// Those that have not been followed yet.
    pub calls: Vec<Call>,
    /// How many there have been in all.
    pub count: usize,
    /// Names that are given a literal, since versions and paths are often kept in one.
    pub constants: BTreeMap<String, Literal>,
    /// Whether the code has a function of its own named `require` or `import`, which any call may mean.
    pub shadows_loaders: bool,
    /// Where the code first names the event of a new company.
    pub awaits_companies: Option<Place>,
}

impl Loads {
    pub fn find_in(&mut self, unit: &Unit, main_class: &str) {
        let mut finder =
            Finder { found: self, unit, main_class, guards: 0, may_have_left: false, start: None };
        unit.tree.body.iter().for_each(|stmt| finder.stmt(stmt));
    }
}

struct Finder<'a> {
    found: &'a mut Loads,
    unit: &'a Unit,
    guards: usize,
    /// Whether a `return` has come earlier in this function.
    may_have_left: bool,
    main_class: &'a str,
    /// That class's `Start()`, the one function that is sure to be called.
    start: Option<Span>,
}

impl Finder<'_> {
    /// A name that is given several values, or a computed one, becomes null: no path and no version.
    fn define(&mut self, name: &ast::Ident, value: Option<&Literal>) {
        let value = value.cloned().unwrap_or(Literal::Null);
        let known = self.found.constants.entry(name.text.to_string()).or_insert_with(|| value.clone());
        if *known != value {
            *known = Literal::Null;
        }
    }

    fn call(&mut self, args: &[Expr], span: Span) {
        let args = args.iter().map(|arg| Argument::of(arg).unwrap_or(Argument(Vec::new()))).collect();
        let place = Place::new(&self.unit.source, span);
        self.found.count += 1;
        self.found.calls.push(Call {
            args,
            place,
            in_library: self.unit.in_library,
            is_optional: self.unit.is_optional,
            is_guarded: self.guards > 0 || self.may_have_left,
        });
    }
}

fn defines_loader(stmt: &Stmt) -> bool {
    let is_loader = |name: &ast::Ident| matches!(&*name.text, "require" | "import");
    match &stmt.kind {
        StmtKind::Function { path, .. } => path.last().is_some_and(is_loader),
        StmtKind::Class { class, .. } => {
            class.members.iter().any(|member| matches!(&member.key, ast::Key::Name(key) if is_loader(key)))
        }
        _ => false,
    }
}

fn literal(expr: &Expr) -> Option<&Literal> {
    if let ExprKind::Literal(literal) = &expr.kind { Some(literal) } else { None }
}

impl<'t> Visitor<'t> for Finder<'_> {
    fn stmt(&mut self, stmt: &'t Stmt) {
        self.found.shadows_loaders |= defines_loader(stmt);
        match &stmt.kind {
            StmtKind::Const { name, value } => self.define(name, Some(value)),
            StmtKind::Local(locals) => {
                locals.iter().for_each(|(name, value)| self.define(name, value.as_ref().and_then(literal)));
            }
            StmtKind::Foreach { value, .. } => self.define(value, None),
            StmtKind::Function { path, function }
                if path.iter().map(|part| &*part.text).eq([self.main_class, "Start"]) =>
            {
                self.start = Some(function.span);
            }
            StmtKind::Class { name: Expr { kind: ExprKind::Name(name), .. }, class }
                if *name.text == *self.main_class =>
            {
                self.start =
                    class.members.iter().find_map(|member| match (&member.key, &member.value.kind) {
                        (ast::Key::Name(key), ExprKind::Function(function)) if &*key.text == "Start" => {
                            Some(function.span)
                        }
                        _ => None,
                    });
            }
            _ => {}
        }
        let guards = matches!(
            stmt.kind,
            StmtKind::If { .. }
                | StmtKind::Switch { .. }
                | StmtKind::Try { .. }
                | StmtKind::While { .. }
                | StmtKind::For { .. }
                | StmtKind::Foreach { .. }
        );
        self.guards += usize::from(guards);
        walk_stmt(self, stmt);
        self.may_have_left |= matches!(stmt.kind, StmtKind::Return(_));
        self.guards -= usize::from(guards);
    }

    fn function(&mut self, function: &'t ast::Function) {
        function.params.iter().for_each(|(name, _)| self.define(name, None));
        let guards = self.start != Some(function.span);
        self.guards += usize::from(guards);
        let may_have_left = self.may_have_left;
        coupler_squirrel_syntax::visit::walk_function(self, function);
        self.may_have_left = may_have_left;
        self.guards -= usize::from(guards);
    }

    fn expr(&mut self, expr: &'t Expr) {
        match &expr.kind {
            ExprKind::Call(callee, args) => {
                if let ExprKind::Name(name) | ExprKind::Root(name) = &callee.kind
                    && matches!((&*name.text, args.len()), ("require", 1) | ("import", 3))
                {
                    self.call(args, expr.span);
                }
            }
            ExprKind::Field(_, name) if &*name.text == "ET_COMPANY_NEW" => {
                self.found.awaits_companies.get_or_insert_with(|| Place::new(&self.unit.source, expr.span));
            }
            ExprKind::Assign { op, target, value } => {
                if let ExprKind::Name(name) | ExprKind::Root(name) = &target.kind {
                    self.define(name, literal(value).filter(|_| !matches!(op, AssignOp::Compound(_))));
                }
            }
            _ => {}
        }
        let guards = matches!(expr.kind, ExprKind::Ternary(_) | ExprKind::And(_) | ExprKind::Or(_));
        self.guards += usize::from(guards);
        walk_expr(self, expr);
        self.guards -= usize::from(guards);
    }
}
