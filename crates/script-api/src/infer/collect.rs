//! One walk over a program, which notes assignments and what each body of code mentions.

use std::sync::Arc;

use coupler_diagnostics::{Source, Span};
use coupler_squirrel_syntax::ast::{
    AssignOp, BinaryOp, Class, Expr, ExprKind, Function, Ident, Key, Literal, Member, Stmt, StmtKind, UnaryOp,
};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr, walk_stmt};
use rustc_hash::FxHashMap;

use super::flow::{Flow, Held, Node};
use super::{Import, ParsedFile, Program};

/// What the walk found.
pub(super) struct Facts<'a> {
    pub flow: Flow<'a>,
    pub bodies: Vec<Body<'a>>,
    /// The base of each class of the program.
    pub bases: Vec<Option<Node>>,
    /// Each slot that is defined in a class, or in something that may be one.
    pub members: Vec<(Node, &'a str)>,
    /// Values that go where the walk does not follow them: into arguments, results and arrays.
    pub escapes: Vec<Node>,
}

/// Code that is reached as a whole: a file, or a function at the top level of a library.
pub(super) struct Body<'a> {
    pub source: &'a Arc<Source>,
    pub origin: Origin<'a>,
    pub mentions: Vec<Mention<'a>>,
}

#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Script,
    LibraryFile,
    LibraryFunction { owner: Option<Node>, name: &'a str },
}

pub(super) struct Mention<'a> {
    pub span: Span,
    pub kind: MentionKind<'a>,
}

/// The first two arguments of a call, where settings and formats are named.
pub(super) type Arguments = [Node; 2];

pub(super) enum MentionKind<'a> {
    /// `object.name`, or a bare name with the class of `this` as its object, if there is one.
    /// If it is called at once, `arguments` is there.
    Slot { object: Option<Node>, name: &'a str, arguments: Option<Arguments> },
    /// A call, which runs a constructor if the callee is a class.
    Call(Node),
    /// `object[key]` or `foreach` over the object.
    AnySlot(Node),
}

pub(super) fn collect<'a>(program: &Program<'a>) -> Facts<'a> {
    let facts = Facts {
        flow: Flow::new(),
        bodies: Vec::new(),
        bases: Vec::new(),
        members: Vec::new(),
        escapes: Vec::new(),
    };
    let imports = program.imports.iter().map(|it| ((it.call.source.name(), it.call.span), *it)).collect();
    let mut walk =
        Walk { facts, imports, body: 0, this: None, locals: Locals::default(), splits_functions: false };
    program.own_files.iter().for_each(|&file| walk.file(file, Origin::Script));
    program.library_files.iter().for_each(|&file| walk.file(file, Origin::LibraryFile));
    walk.facts.flow.solve();
    walk.facts
}

/// The locals of one function that are in scope.
#[derive(Default)]
struct Locals<'a> {
    visible: FxHashMap<&'a str, Node>,
    /// Each declaration with the variable that it hides.
    declared: Vec<(&'a str, Option<Node>)>,
}

impl<'a> Locals<'a> {
    fn declare(&mut self, name: &'a str, node: Node) {
        self.declared.push((name, self.visible.insert(name, node)));
    }

    fn leave_scope(&mut self, start: usize) {
        for (name, hidden) in self.declared.drain(start..).rev() {
            match hidden {
                Some(node) => self.visible.insert(name, node),
                None => self.visible.remove(name),
            };
        }
    }
}

struct Walk<'a> {
    facts: Facts<'a>,
    imports: FxHashMap<(&'a str, Span), Import<'a>>,
    body: usize,
    /// The class or table that the current function was defined in.
    this: Option<Node>,
    locals: Locals<'a>,
    /// Whether a named function here is a body of its own.
    splits_functions: bool,
}

impl<'a> Walk<'a> {
    fn file(&mut self, file: ParsedFile<'a>, origin: Origin<'a>) {
        self.start_body(file.source, origin);
        self.locals = Locals::default();
        self.splits_functions = matches!(origin, Origin::LibraryFile);
        file.tree.body.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn start_body(&mut self, source: &'a Arc<Source>, origin: Origin<'a>) {
        self.body = self.facts.bodies.len();
        self.facts.bodies.push(Body { source, origin, mentions: Vec::new() });
    }

    fn mention(&mut self, span: Span, kind: MentionKind<'a>) {
        self.facts.bodies[self.body].mentions.push(Mention { span, kind });
    }

    fn declare(&mut self, name: &'a Ident, value: Node) {
        let variable = self.facts.flow.node();
        self.facts.flow.assign(variable, value);
        self.locals.declare(&name.text, variable);
    }

    fn define(&mut self, owner: Option<Node>, name: &'a str, value: Node) {
        let slot = self.facts.flow.slot(name);
        self.facts.flow.assign(slot, value);
        self.facts.members.extend(owner.map(|owner| (owner, name)));
    }

    fn literal(&mut self, literal: &'a Literal) -> Node {
        match literal {
            Literal::Null => Flow::NOTHING,
            Literal::Str(bytes) => {
                self.facts.flow.holding(str::from_utf8(bytes).map_or(Held::Unknown, Held::Text))
            }
            _ => Flow::UNKNOWN,
        }
    }

    /// Walks an expression whose value the caller keeps track of.
    fn value(&mut self, expr: &'a Expr) -> Node {
        self.operand(expr, None)
    }

    /// `arguments` is there if the expression is being called.
    fn operand(&mut self, expr: &'a Expr, arguments: Option<Arguments>) -> Node {
        if let Some((object, name)) = self.slot_of(expr) {
            self.mention(expr.span, MentionKind::Slot { object, name, arguments });
            return self.facts.flow.slot(name);
        }
        match &expr.kind {
            ExprKind::Literal(literal) => return self.literal(literal),
            ExprKind::Name(name) => {
                return self.locals.visible.get(&*name.text).copied().or(self.this).unwrap_or(Flow::UNKNOWN);
            }
            ExprKind::Paren(inner) | ExprKind::Unary(UnaryOp::Clone, inner) => {
                return self.operand(inner, arguments);
            }
            // A class's base is of the same family, and has no API methods that the class lacks.
            ExprKind::Parent(Some(object)) => return self.value(object),
            ExprKind::Call(callee, arguments) => return self.call(expr.span, callee, arguments),
            ExprKind::Assign { op, target, value } => return self.assignment(*op, target, value),
            ExprKind::Class(class) => return self.class(class),
            ExprKind::And(choices) | ExprKind::Or(choices) => return self.any_of(choices),
            ExprKind::Ternary(parts) => {
                self.value(&parts[0]);
                return self.any_of(&parts[1..]);
            }
            ExprKind::Index(object, key) => {
                let object = self.value(object);
                self.expr(key);
                self.mention(expr.span, MentionKind::AnySlot(object));
            }
            ExprKind::Binary(first, rest)
                if matches!(rest[..], [(BinaryOp::In | BinaryOp::InstanceOf, _)]) =>
            {
                self.value(first);
                self.value(&rest[0].1);
            }
            ExprKind::Table(members) => self.members(None, members),
            _ => walk_expr(self, expr),
        }
        Flow::UNKNOWN
    }

    /// If the expression is a slot of a fixed name, walks its object and returns both.
    fn slot_of(&mut self, expr: &'a Expr) -> Option<(Option<Node>, &'a str)> {
        let (object, name) = match &expr.kind {
            ExprKind::Name(name) if &*name.text == "this" => return None,
            ExprKind::Name(name) if self.locals.visible.contains_key(&*name.text) => return None,
            ExprKind::Name(name) => return Some((self.this, &name.text)),
            ExprKind::Root(name) => return Some((None, &name.text)),
            ExprKind::Field(object, name) => (object, &*name.text),
            ExprKind::Index(object, key) => (object, key.string_literal()?),
            _ => return None,
        };
        Some((Some(self.value(object)), name))
    }

    fn any_of(&mut self, choices: &'a [Expr]) -> Node {
        let result = self.facts.flow.node();
        for choice in choices {
            let value = self.value(choice);
            self.facts.flow.assign(result, value);
        }
        result
    }

    fn call(&mut self, span: Span, callee: &'a Expr, arguments: &'a [Expr]) -> Node {
        let leading = [self.facts.flow.node(), self.facts.flow.node()];
        let function = self.operand(callee, Some(leading));
        for (index, argument) in arguments.iter().enumerate() {
            let value = self.value(argument);
            self.facts.escapes.push(value);
            if let Some(&node) = leading.get(index) {
                self.facts.flow.assign(node, value);
            }
        }
        self.mention(span, MentionKind::Call(function));
        self.imported_class(span).unwrap_or_else(|| self.facts.flow.call(function))
    }

    fn imported_class(&mut self, call: Span) -> Option<Node> {
        let import = *self.imports.get(&(self.facts.bodies[self.body].source.name(), call))?;
        let class = self.facts.flow.slot(import.class);
        self.define(None, import.alias, class);
        Some(class)
    }

    fn assignment(&mut self, op: AssignOp, target: &'a Expr, value: &'a Expr) -> Node {
        let slot = self.slot_of(target);
        let value = match (op, slot) {
            (AssignOp::Compound(_), _) => {
                self.expr(value);
                Flow::UNKNOWN
            }
            (_, Some((owner, name))) => self.slot_value(owner, name, value),
            (_, None) => self.value(value),
        };
        self.store(target, slot, value);
        value
    }

    /// `slot` is what [`Self::slot_of`] made of the target.
    fn store(&mut self, target: &'a Expr, slot: Option<(Option<Node>, &'a str)>, value: Node) {
        match (slot, &target.kind) {
            // Replacing an API method does not hide it, since the replacement usually calls it.
            (Some((_, name)), _) => self.define(None, name, value),
            (None, ExprKind::Name(name)) => {
                if let Some(&variable) = self.locals.visible.get(&*name.text) {
                    self.facts.flow.assign(variable, value);
                }
            }
            (None, _) => {
                walk_expr(self, target);
                self.facts.escapes.push(value);
            }
        }
    }

    /// Walks the value that a named slot is given.
    fn slot_value(&mut self, owner: Option<Node>, name: &'a str, value: &'a Expr) -> Node {
        let ExprKind::Function(function) = &value.kind else { return self.value(value) };
        self.named_function(owner, name, function);
        Flow::UNKNOWN
    }

    fn named_function(&mut self, owner: Option<Node>, name: &'a str, function: &'a Function) {
        let outer = self.body;
        if self.splits_functions {
            self.start_body(self.facts.bodies[outer].source, Origin::LibraryFunction { owner, name });
        }
        self.function_in(owner, function);
        self.body = outer;
    }

    fn function_in(&mut self, this: Option<Node>, function: &'a Function) {
        let mut locals = Locals::default();
        for (name, default) in &function.params {
            let parameter = self.facts.flow.holding(Held::Unknown);
            if let Some(default) = default {
                let default = self.value(default);
                self.facts.flow.assign(parameter, default);
            }
            locals.declare(&name.text, parameter);
        }
        for name in &function.free {
            let outer = self.locals.visible.get(&*name.text).copied();
            locals.declare(&name.text, outer.unwrap_or_else(|| self.facts.flow.slot(&name.text)));
        }
        let outer = (std::mem::replace(&mut self.locals, locals), self.this, self.splits_functions);
        (self.this, self.splits_functions) = (this, false);
        self.stmt(&function.body);
        (self.locals, self.this, self.splits_functions) = outer;
    }

    fn class(&mut self, class: &'a Class) -> Node {
        let base = class.base.as_ref().map(|base| self.value(base));
        let node = self.facts.flow.holding(Held::Class(self.facts.bases.len()));
        self.facts.bases.push(base);
        self.members(Some(node), &class.members);
        node
    }

    fn members(&mut self, owner: Option<Node>, members: &'a [Member]) {
        for member in members {
            let name = match &member.key {
                Key::Name(name) => Ok(&*name.text),
                Key::Computed(key) => key.string_literal().ok_or(key),
            };
            match name {
                Ok(name) => {
                    let value = self.slot_value(owner, name, &member.value);
                    self.define(owner, name, value);
                }
                Err(key) => [key, &member.value].into_iter().for_each(|part| self.expr(part)),
            }
        }
    }
}

impl<'a> Visitor<'a> for Walk<'a> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        let scope = self.locals.declared.len();
        match &stmt.kind {
            StmtKind::Local(locals) => {
                for (name, value) in locals {
                    let value = value.as_ref().map_or(Flow::NOTHING, |value| self.value(value));
                    self.declare(name, value);
                }
                return;
            }
            StmtKind::Expr(expr) => _ = self.value(expr),
            StmtKind::Foreach { key, value, container, body } => {
                let object = self.value(container);
                self.mention(container.span, MentionKind::AnySlot(object));
                key.iter().chain([value]).for_each(|name| self.declare(name, Flow::UNKNOWN));
                self.stmt(body);
            }
            StmtKind::Try { body, name, handler } => {
                self.stmt(body);
                self.declare(name, Flow::UNKNOWN);
                self.stmt(handler);
            }
            StmtKind::Function { path, function } => {
                let mut names = path.iter().rev().map(|name| &*name.text);
                let name = names.next().unwrap_or_default();
                let owner = names.next().map(|owner| self.facts.flow.slot(owner));
                self.named_function(owner, name, function);
                self.define(owner, name, Flow::UNKNOWN);
            }
            StmtKind::Class { name, class } => {
                let (slot, class) = (self.slot_of(name), self.class(class));
                self.store(name, slot, class);
            }
            StmtKind::Const { name, value } => {
                let value = self.literal(value);
                self.define(None, &name.text, value);
            }
            StmtKind::Enum { members, .. } => {
                for (name, value) in members {
                    let value = self.literal(value);
                    self.define(None, &name.text, value);
                }
            }
            _ => walk_stmt(self, stmt),
        }
        self.locals.leave_scope(scope);
    }

    fn expr(&mut self, expr: &'a Expr) {
        let value = self.value(expr);
        self.facts.escapes.push(value);
    }

    fn function(&mut self, function: &'a Function) {
        self.function_in(self.this, function);
    }
}
