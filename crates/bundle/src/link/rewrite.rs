//! The changes to a member's own files. Outside them the code stays as its author wrote it, and costs the same.

use coupler_diagnostics::Span;
use coupler_squirrel_syntax::ast::{self, BinaryOp, Expr, ExprKind, Ident, Key, Stmt, StmtKind};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr, walk_stmt};

use super::edits::{Edited, Edits};
use super::layout::{Required, Unit};
use super::names::{Form, Renames};
use super::survey::{Function, call_in, is_this, is_written_as_method};
use super::waiting::Waiting;
use super::{loops, quote};

/// One file of a member, with what is known of that member.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub index: usize,
    pub unit: &'a Unit<'a>,
    pub waiting: &'a Waiting<'a>,
    pub renames: &'a Renames<'a>,
    /// The number of the member's first function among those of the bundle.
    pub first_function: usize,
}

impl Context<'_> {
    /// A bare name as the bundle has it.
    pub fn name(&self, name: &Ident) -> String {
        let renamed = self.renames.get(&name.text, Form::Bare, self.index, name.span.start);
        renamed.unwrap_or_else(|| name.text.to_string())
    }
}

/// The local in which a `try` that starts here keeps whether errors were hushed before it.
pub fn hush_local(start: u32) -> String {
    format!("_coupler_hush{start}")
}

pub fn hush(start: u32) -> String {
    format!("local {} = ::_coupler.Hush();", hush_local(start))
}

pub fn unhush(start: u32) -> String {
    format!("::_coupler.Unhush({});", hush_local(start))
}

pub fn rewrite(cx: Context<'_>) -> Edited<'_> {
    let source = cx.unit.file.source.text();
    let mut rewriter = Rewriter { cx, source, edits: Edits::new(source), function: None, around: Vec::new() };
    cx.unit.file.tree.body.iter().for_each(|stmt| rewriter.stmt(stmt));
    rewriter.edits.finish()
}

/// A statement that a jump may leave.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Around {
    Loop,
    Switch,
    /// The body of a `try`, or of a metamethod whose errors the game swallows. It has its start.
    Hushed(u32),
}

struct Rewriter<'a> {
    cx: Context<'a>,
    source: &'a str,
    edits: Edits<'a>,
    function: Option<&'a Function<'a>>,
    around: Vec<Around>,
}

impl<'a> Rewriter<'a> {
    fn rename(&mut self, name: &Ident, form: Form) {
        if let Some(new) = self.cx.renames.get(&name.text, form, self.cx.index, name.span.start) {
            self.edits.replace(name.span, name.span, new);
        }
    }

    fn wrap(&mut self, node: Span, inner: Span, [open, close]: [String; 2], walk: impl FnOnce(&mut Self)) {
        self.edits.insert(node, inner.start, open);
        walk(self);
        self.edits.insert(node, inner.end, close);
    }

    fn within(&mut self, around: Around, walk: impl FnOnce(&mut Self)) {
        self.around.push(around);
        walk(self);
        self.around.pop();
    }

    fn position(&self, tree: &ast::Function) -> usize {
        self.cx.waiting.survey.function_at[&(self.cx.index, tree.span)]
    }

    /// What goes before and after a function that has a twin, to pair the two.
    fn pairing(&self, tree: &ast::Function) -> Option<[String; 2]> {
        let index = Some(self.position(tree)).filter(|&index| self.cx.waiting.has_twin[index])?;
        let pair = if self.cx.waiting.survey.functions[index].depth > 0 { "PairPassing" } else { "Pair" };
        let free: Vec<_> = tree.free.iter().map(|name| self.cx.name(name)).collect();
        let defaults = tree.params.iter().filter(|(_, default)| default.is_some()).count();
        Some([
            format!("::_coupler.Twins.{pair}({}, ", self.cx.first_function + index),
            format!(", [{}], {defaults})", free.join(", ")),
        ])
    }

    /// A function has its name in an error's trace only if it is written as a statement or a member. So one that
    /// has to become a value is taken from a table of its own.
    fn function_statement(&mut self, stmt: &Stmt, path: &[Ident], tree: &'a ast::Function) {
        let (Some([open, close]), Some(last)) = (self.pairing(tree), path.last()) else {
            path.iter().take(path.len() - 1).take(1).for_each(|owner| self.rename(owner, Form::Bare));
            return self.function(tree);
        };
        let mut target: Vec<_> = path.iter().map(|part| part.text.to_string()).collect();
        if let [owner, _, ..] = path {
            target[0] = self.cx.name(owner);
        }
        let head = Span { start: stmt.span.start, end: last.span.start };
        self.edits.replace(stmt.span, head, format!("{{ this.{} <- {open}{{ function ", target.join(".")));
        self.function(tree);
        self.edits.insert(stmt.span, stmt.span.end, format!(" }}.{}{close}; }}", last.text));
    }

    fn members(&mut self, members: &'a [ast::Member], separator: char) {
        let mut previous: Option<Span> = None;
        for member in members {
            member.attributes.iter().for_each(|attributes| self.members(attributes, ','));
            let (span, pairing) = match &member.value.kind {
                ExprKind::Function(tree) if is_written_as_method(member) => (tree.span, self.pairing(tree)),
                _ => (member.value.span, None),
            };
            // A `[` would go on from the value before it.
            let may_be_misread = pairing.is_some() || matches!(member.key, Key::Computed(_));
            if let Some(before) =
                previous.filter(|before| may_be_misread && !self.is_followed_by(*before, separator))
            {
                self.edits.insert(before.to(span), before.end, separator);
            }
            previous = Some(span);
            match (&member.key, &member.value.kind, pairing) {
                (Key::Name(name), ExprKind::Function(tree), Some([open, close])) => {
                    let ends =
                        [format!("[\"{}\"] = {open}{{ ", name.text), format!(" }}.{}{close}", name.text)];
                    self.wrap(span, span, ends, |it| it.function(tree));
                }
                (Key::Computed(key), ..) => [key, &member.value].into_iter().for_each(|part| self.expr(part)),
                _ => self.expr(&member.value),
            }
        }
    }

    fn is_followed_by(&self, span: Span, sign: char) -> bool {
        let mut rest = self.source[span.end as usize..].trim_start();
        while let Some(end) = [("//", "\n"), ("#", "\n"), ("/*", "*/")]
            .iter()
            .find_map(|(start, end)| Some(rest.strip_prefix(start)?.split_once(end)?.1))
        {
            rest = end.trim_start();
        }
        rest.starts_with(sign)
    }

    fn class(&mut self, class: &'a ast::Class) {
        class.base.iter().for_each(|base| self.expr(base));
        class.attributes.iter().for_each(|attributes| self.members(attributes, ','));
        self.members(&class.members, ';');
    }

    /// The start of the outermost hushed body that a jump to one of these leaves.
    fn hush_left(&self, targets: &[Around]) -> Option<u32> {
        let left = self.around.iter().rev().take_while(|around| !targets.contains(around));
        left.filter_map(|around| if let Around::Hushed(start) = around { Some(*start) } else { None }).last()
    }

    fn jump(&mut self, stmt: &'a Stmt, targets: &[Around]) {
        let Some(start) = self.hush_left(targets) else { return walk_stmt(self, stmt) };
        let close = match stmt.kind {
            StmtKind::Yield(_) => format!("; {} = ::_coupler.Hush(); }}", hush_local(start)),
            _ => "; }".to_owned(),
        };
        self.wrap(stmt.span, stmt.span, [format!("{{ {} ", unhush(start)), close], |it| walk_stmt(it, stmt));
    }

    fn result(&mut self, stmt: &Stmt, value: &'a Expr) {
        let waiting = self.cx.waiting;
        let keeps_frame = self.function.zip(call_in(value)).is_some_and(|(function, (callee, _))| {
            waiting.keeps_frame(function, waiting.survey.callee(self.cx.index, callee))
        });
        let hushed = self.hush_left(&[]);
        if !keeps_frame && hushed.is_none() {
            return self.expr(value);
        }
        let keyword = Span { start: stmt.span.start, end: value.span.start };
        self.edits.replace(stmt.span, keyword, "{ local _coupler_result = (");
        self.expr(value);
        let unhush = hushed.map(unhush).unwrap_or_default();
        self.edits.insert(stmt.span, stmt.span.end, format!("); {unhush} return _coupler_result; }}"));
    }

    fn hushed(&mut self, node: Span, stmt: &Stmt, walk: impl FnOnce(&mut Self)) {
        let start = stmt.span.start;
        self.wrap(node, stmt.span, [format!("{{ {} ", hush(start)), format!("; {} }}", unhush(start))], walk);
    }
}

impl<'a> Visitor<'a> for Rewriter<'a> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Local(locals) => locals.iter().for_each(|(name, _)| self.rename(name, Form::Bare)),
            StmtKind::Foreach { key, value, .. } => {
                key.iter().chain([value]).for_each(|it| self.rename(it, Form::Bare))
            }
            StmtKind::Try { name, .. } | StmtKind::Const { name, .. } | StmtKind::Enum { name, .. } => {
                self.rename(name, Form::Bare);
            }
            _ => {}
        }
        match &stmt.kind {
            StmtKind::Function { path, function } => self.function_statement(stmt, path, function),
            StmtKind::Class { name, class } => {
                self.expr(name);
                self.class(class);
            }
            StmtKind::Try { body, handler, .. } => self.hushed(stmt.span, stmt, |it| {
                it.within(Around::Hushed(stmt.span.start), |it| it.stmt(body));
                let ends = [format!("{{ {} ", unhush(stmt.span.start)), " }".to_owned()];
                it.wrap(stmt.span, handler.span, ends, |it| it.stmt(handler));
            }),
            StmtKind::Return(Some(value)) => self.result(stmt, value),
            StmtKind::Return(None) | StmtKind::Yield(_) => self.jump(stmt, &[]),
            StmtKind::Break => self.jump(stmt, &[Around::Loop, Around::Switch]),
            StmtKind::Continue => self.jump(stmt, &[Around::Loop]),
            StmtKind::Switch { .. } => self.within(Around::Switch, |it| walk_stmt(it, stmt)),
            _ if loops::body_of(stmt).is_some() => self.within(Around::Loop, |it| walk_stmt(it, stmt)),
            _ => walk_stmt(self, stmt),
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(name) => self.rename(name, Form::Bare),
            ExprKind::Root(name) => self.rename(name, Form::Rooted),
            // From OpenTTD 14 the root table has the constants too.
            ExprKind::Field(object, name) if is_this(object) && self.function.is_none() => {
                self.rename(name, Form::Rooted)
            }
            ExprKind::Binary(first, rest) => {
                self.expr(first);
                for (op, operand) in rest {
                    match &operand.kind {
                        ExprKind::Name(name) | ExprKind::Root(name) if *op == BinaryOp::InstanceOf => {
                            self.rename(name, Form::Type);
                        }
                        _ => self.expr(operand),
                    }
                }
            }
            ExprKind::Call(callee, args) => {
                self.expr(callee);
                for arg in args {
                    match self.cx.unit.requires.get(&arg.span) {
                        Some(Required::Path(path)) => self.edits.replace(expr.span, arg.span, quote(path)),
                        Some(Required::Computed) => {
                            let ends = ["::_coupler.Libraries.Path(".to_owned(), ")".to_owned()];
                            self.wrap(arg.span, arg.span, ends, |it| it.expr(arg));
                        }
                        None => self.expr(arg),
                    }
                }
            }
            ExprKind::Table(members) => self.members(members, ','),
            ExprKind::Class(class) => self.class(class),
            ExprKind::Function(tree) => match self.pairing(tree) {
                Some(ends) => self.wrap(expr.span, expr.span, ends, |it| it.function(tree)),
                None => self.function(tree),
            },
            _ => walk_expr(self, expr),
        }
    }

    fn function(&mut self, tree: &'a ast::Function) {
        let index = self.position(tree);
        for (name, default) in &tree.params {
            self.rename(name, Form::Bare);
            match default {
                Some(default) if self.cx.waiting.has_twin[index] => {
                    let ends = ["::_coupler.Twins.Keep(".to_owned(), ")".to_owned()];
                    self.wrap(tree.span, default.span, ends, |it| it.expr(default));
                }
                Some(default) => self.expr(default),
                None => {}
            }
        }
        tree.free.iter().for_each(|name| self.rename(name, Form::Bare));

        let function = &self.cx.waiting.survey.functions[index];
        let outer = (self.function.replace(function), std::mem::take(&mut self.around));
        if matches!(function.names[..], ["_get" | "_set"]) && matches!(tree.body.kind, StmtKind::Block(_)) {
            let around = Around::Hushed(tree.body.span.start);
            self.hushed(tree.span, &tree.body, |it| it.within(around, |it| it.stmt(&tree.body)));
        } else {
            self.stmt(&tree.body);
        }
        (self.function, self.around) = outer;
    }
}
