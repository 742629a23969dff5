//! The `require` and `import` calls of a file.

use coupler_diagnostics::Span;
use coupler_squirrel_syntax::ast::{Expr, ExprKind, File, Literal, Stmt, StmtKind};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr, walk_stmt};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    pub target: Target,
    pub span: Span,
    /// Whether loading the file always makes the call. Otherwise its target may be missing without harm.
    pub is_certain: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// A path from the folder of the calling file.
    File(String),
    /// A `require` of a computed path.
    AnyFile,
    /// The version is `None` if it is computed.
    Library { name: String, version: Option<i64> },
}

/// What a file loads, in source order.
pub fn dependencies(file: &File) -> Vec<Dependency> {
    let mut finder = Finder { found: Vec::new(), is_certain: true };
    file.body.iter().for_each(|stmt| finder.stmt(stmt));
    finder.found
}

/// The name of the function that `callee` names without an object, or on `this`.
pub(super) fn global_name(callee: &Expr) -> Option<&str> {
    match &callee.kind {
        ExprKind::Name(name) | ExprKind::Root(name) => Some(&name.text),
        ExprKind::Field(object, name) => {
            matches!(&object.kind, ExprKind::Name(this) if &*this.text == "this").then_some(&name.text)
        }
        _ => None,
    }
}

pub(super) fn string_literal(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Literal(Literal::Str(bytes)) => str::from_utf8(bytes).ok(),
        ExprKind::Paren(inner) => string_literal(inner),
        _ => None,
    }
}

struct Finder {
    found: Vec<Dependency>,
    is_certain: bool,
}

impl<'a> Visitor<'a> for Finder {
    fn stmt(&mut self, stmt: &'a Stmt) {
        let outer = self.is_certain;
        self.is_certain &= matches!(stmt.kind, StmtKind::Expr(_) | StmtKind::Local(_));
        walk_stmt(self, stmt);
        self.is_certain = outer;
    }

    fn expr(&mut self, expr: &'a Expr) {
        if let Some(target) = target_of(expr) {
            self.found.push(Dependency { target, span: expr.span, is_certain: self.is_certain });
        }
        let outer = self.is_certain;
        self.is_certain &= matches!(expr.kind, ExprKind::Assign { .. });
        walk_expr(self, expr);
        self.is_certain = outer;
    }
}

fn target_of(expr: &Expr) -> Option<Target> {
    let ExprKind::Call(callee, arguments) = &expr.kind else { return None };
    match (global_name(callee)?, &arguments[..]) {
        ("require", [path]) => Some(string_literal(path).map_or(Target::AnyFile, |p| Target::File(p.into()))),
        ("import", [name, _, version]) => {
            let version = match version.kind {
                ExprKind::Literal(Literal::Int(version)) => Some(version),
                _ => None,
            };
            Some(Target::Library { name: string_literal(name)?.to_owned(), version })
        }
        _ => None,
    }
}
