//! The one pass over a member's code that fills its [`Survey`].

use coupler_squirrel_syntax::ast::{self, AssignOp, BinaryOp, Expr, ExprKind, Key, Stmt, StmtKind};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr, walk_stmt};
use rustc_hash::FxHashMap;

use super::{Function, Names, Survey, call_in, is_api_class, is_this, last_name, object_of, string};
use crate::link::Library;
use crate::link::layout::Unit;

/// These call their function where it cannot wait, so giving it to them does not let it loose.
const CALLS_BACK: [&str; 2] = ["Valuate", "sort"];

pub(super) fn survey<'a>(units: &[Unit<'a>], libraries: &'a [Library]) -> Survey<'a> {
    let mut walk = Walk {
        survey: Survey::default(),
        libraries,
        unit: 0,
        scope: Scope::default(),
        depth: 0,
        roots: Names::from_iter(["this"]),
        accesses: Vec::new(),
        deleted_from: Names::default(),
    };
    for (index, unit) in units.iter().enumerate() {
        walk.unit = index;
        walk.block(&unit.file.tree.body);
    }
    let Walk { mut survey, roots, accesses, deleted_from, .. } = walk;
    survey.deletes_globals = !roots.is_disjoint(&deleted_from);
    for Access { key, is_definition, .. } in accesses.into_iter().filter(|it| roots.contains(it.object)) {
        match (key, is_definition) {
            (Some(key), true) => _ = survey.globals.insert(key),
            (Some(key), false) => _ = survey.rooted.insert(key),
            (None, true) => survey.computes_globals = true,
            (None, false) => {}
        }
    }
    survey
}

/// A slot of something that may turn out to be the root table.
struct Access<'a> {
    object: &'a str,
    key: Option<&'a str>,
    is_definition: bool,
}

/// The function that is being walked, or the file.
#[derive(Default)]
struct Scope<'a> {
    function: Option<usize>,
    /// Whether `this` is sure not to be the root table.
    is_method: bool,
    declared: Vec<&'a str>,
    /// How often each name is in `declared`.
    visible: FxHashMap<&'a str, usize>,
}

/// How a function comes to be written where it is.
#[derive(Default)]
struct Binding<'a> {
    label: Option<&'a str>,
    names: Vec<&'a str>,
    is_loose: bool,
    is_method: bool,
}

struct Walk<'a> {
    survey: Survey<'a>,
    libraries: &'a [Library],
    unit: usize,
    scope: Scope<'a>,
    depth: usize,
    /// Names that may hold the root table, or return it.
    roots: Names<'a>,
    accesses: Vec<Access<'a>>,
    deleted_from: Names<'a>,
}

impl<'a> Walk<'a> {
    fn current(&mut self) -> Option<&mut Function<'a>> {
        self.scope.function.map(|index| &mut self.survey.functions[index])
    }

    fn declare(&mut self, name: &'a ast::Ident) {
        self.scope.declared.push(&name.text);
        *self.scope.visible.entry(&name.text).or_default() += 1;
        self.current().into_iter().for_each(|function| function.locals.push(&name.text));
    }

    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let mark = self.scope.declared.len();
        walk(self);
        for name in self.scope.declared.drain(mark..) {
            self.scope.visible.entry(name).and_modify(|count| *count -= 1);
        }
    }

    fn block(&mut self, body: &'a [Stmt]) {
        self.scoped(|walk| body.iter().for_each(|stmt| walk.stmt(stmt)));
    }

    fn define(&mut self, tree: &'a ast::Function, binding: Binding<'a>) {
        let Binding { label, names, is_loose, is_method } = binding;
        self.depth += 1;
        for (name, default) in &tree.params {
            default.iter().for_each(|default| self.bind(&name.text, default));
        }
        for name in tree.free.iter().map(|name| &*name.text) {
            self.survey.values.insert(name);
            self.survey.bare.extend(Some(name).filter(|_| !self.is_visible(name)));
        }
        let index = self.survey.functions.len();
        self.survey.function_at.insert((self.unit, tree.span), index);
        self.survey.functions.push(Function {
            unit: self.unit,
            tree,
            label,
            names,
            depth: self.depth - 1,
            is_loose,
            is_generator: false,
            calls: Vec::new(),
            tail_calls: Vec::new(),
            loops: Vec::new(),
            locals: Vec::new(),
        });
        let inner = Scope { function: Some(index), is_method, ..Scope::default() };
        let outer = std::mem::replace(&mut self.scope, inner);
        tree.params.iter().map(|(name, _)| name).chain(&tree.free).for_each(|name| self.declare(name));
        self.stmt(&tree.body);
        self.scope = outer;
        self.depth -= 1;
    }

    fn is_visible(&self, name: &str) -> bool {
        name == "this" || self.scope.visible.get(name).is_some_and(|&count| count > 0)
    }

    /// Walks a value that a name is given.
    fn bind(&mut self, name: &'a str, value: &'a Expr) {
        match &value.kind {
            ExprKind::Function(tree) => {
                self.define(tree, Binding { names: vec![name], ..Binding::default() })
            }
            ExprKind::Class(class) => self.class(Some(name), class),
            _ => {
                self.flow(name, value);
                self.expr(value);
            }
        }
    }

    fn bind_slot(&mut self, name: &'a str, value: &'a Expr) {
        if !matches!(value.kind, ExprKind::Function(_) | ExprKind::Class(_)) {
            self.survey.variables.insert(name);
        }
        self.bind(name, value);
    }

    fn flow(&mut self, name: &'a str, value: &'a Expr) {
        self.survey.flows.push((name, value));
        if self.object_name(value).is_some_and(|from| self.roots.contains(from)) {
            self.roots.insert(name);
        }
    }

    /// The name by which an expression may be known to be the root table.
    fn object_name(&self, expr: &'a Expr) -> Option<&'a str> {
        last_name(call_in(expr).map_or(expr, |(callee, _)| callee))
            .filter(|_| !(is_this(expr) && self.scope.is_method))
    }

    fn access(&mut self, object: &'a Expr, key: Option<&'a str>, is_definition: bool) {
        self.accesses.extend(self.object_name(object).map(|object| Access { object, key, is_definition }));
    }

    fn class(&mut self, name: Option<&'a str>, class: &'a ast::Class) {
        if let Some(base) = &class.base {
            self.survey.subclasses.extend(name.zip(last_name(base)));
            self.place(base);
        }
        class.attributes.iter().for_each(|attributes| self.slots(attributes, None));
        self.slots(&class.members, Some(name));
    }

    /// `class` is `None` for a table, and holds the name of a class that has one.
    fn slots(&mut self, members: &'a [ast::Member], class: Option<Option<&'a str>>) {
        for member in members {
            member.attributes.iter().for_each(|attributes| self.slots(attributes, None));
            let name = match &member.key {
                Key::Name(name) => Some(&*name.text),
                Key::Computed(key) => {
                    self.expr(key);
                    string(key)
                }
            };
            self.survey.members.extend(name);
            match (&member.value.kind, name) {
                (ExprKind::Function(tree), Some(name)) => {
                    let is_constructor = name == "constructor";
                    let binding = Binding {
                        label: is_written_as_method(member).then_some(name),
                        names: [name].into_iter().chain(class.flatten().filter(|_| is_constructor)).collect(),
                        is_loose: class.is_none() || is_constructor && class == Some(None),
                        is_method: class.is_some(),
                    };
                    self.define(tree, binding);
                }
                (_, Some(name)) => self.bind_slot(name, &member.value),
                (_, None) => self.expr(&member.value),
            }
        }
    }

    /// Walks an expression whose own value goes nowhere: a callee, a target or the object of a field.
    fn place(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(name) if self.is_visible(&name.text) => {
                self.survey.locals.insert((self.unit, name.span.start));
            }
            ExprKind::Name(name) => _ = self.survey.bare.insert(&name.text),
            ExprKind::Root(name) => _ = self.survey.rooted.insert(&name.text),
            ExprKind::Field(object, _) | ExprKind::Index(object, _) => {
                self.place(object);
                if let ExprKind::Index(_, key) = &expr.kind {
                    self.expr(key);
                }
                let (key, class) = (last_name(expr), self.survey.api_class(self.unit, object));
                self.access(object, key, false);
                self.survey.words.extend(key);
                self.survey.sets_texts |= match key {
                    Some(key) => key == "SetText" && class != Some("GSGoal"),
                    None => matches!(class, Some("GSTown" | "GSIndustry")),
                };
            }
            _ => self.expr(expr),
        }
    }

    fn target(&mut self, target: &'a Expr, is_definition: bool) {
        self.place(target);
        match (object_of(target), last_name(target)) {
            (Some(object), key) => {
                self.survey.patched.extend(self.survey.api_class(self.unit, object));
                self.access(object, key, is_definition);
            }
            (None, Some(name)) if !self.survey.is_local(self.unit, target) => {
                let names = if is_definition { &mut self.survey.globals } else { &mut self.survey.assigned };
                names.insert(name);
            }
            (None, _) => {}
        }
    }

    fn call(&mut self, callee: &'a Expr, args: &'a [Expr]) {
        self.place(callee);
        let known = self.survey.callee(self.unit, callee);
        self.current().into_iter().for_each(|function| function.calls.push(known));
        match (last_name(callee), object_of(callee), args) {
            (Some("import"), _, [library, alias, _]) => {
                let named = |name| self.libraries.iter().find(|it| it.name.eq_ignore_ascii_case(name));
                let class = string(library).and_then(named).map(|it| &*it.class);
                self.survey.globals.extend(string(alias));
                self.survey.subclasses.extend(string(alias).zip(class));
                self.survey.values.extend(class.filter(|_| string(alias).is_none_or(str::is_empty)));
            }
            (Some("rawset"), Some(object), [key, _]) => self.access(object, string(key), true),
            (Some("rawdelete"), Some(object), _) => self.deleted_from.extend(self.object_name(object)),
            (Some("rawin" | "rawget"), Some(object), [key]) => self.access(object, string(key), false),
            _ => {}
        }
        let calls_back = last_name(callee).is_some_and(|name| CALLS_BACK.contains(&name));
        for (position, arg) in args.iter().enumerate() {
            match &arg.kind {
                _ if position > 0 || !calls_back => self.expr(arg),
                ExprKind::Function(tree) => self.define(tree, Binding::default()),
                _ => self.place(arg),
            }
        }
    }

    fn function_statement(&mut self, path: &'a [ast::Ident], tree: &'a ast::Function) {
        let path: Vec<&str> = path.iter().map(|part| &*part.text).collect();
        let Some((&name, owners)) = path.split_last() else { return };
        self.survey.bare.extend(owners.first());
        self.survey.patched.extend(owners.first().filter(|owner| is_api_class(owner)));
        if owners.is_empty() { &mut self.survey.globals } else { &mut self.survey.members }.insert(name);
        let class = owners.last().copied().filter(|_| name == "constructor");
        let names = [name].into_iter().chain(class).collect();
        self.define(
            tree,
            Binding { label: Some(name), names, is_loose: false, is_method: !owners.is_empty() },
        );
    }

    fn result(&mut self, value: &'a Expr) {
        self.expr(value);
        let tail_call = call_in(value).map(|(callee, _)| self.survey.callee(self.unit, callee));
        let Some(function) = self.current() else { return };
        function.tail_calls.extend(tail_call);
        for name in function.names.clone() {
            self.flow(name, value);
        }
    }
}

/// `function name() {}` or `constructor() {}`, and not `name = function() {}`.
pub fn is_written_as_method(member: &ast::Member) -> bool {
    matches!(&member.key, Key::Name(name) if member.value.span.start <= name.span.start)
}

impl<'a> Visitor<'a> for Walk<'a> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        if crate::link::loops::body_of(stmt).is_some() {
            self.current().into_iter().for_each(|function| function.loops.push(stmt));
        }
        match &stmt.kind {
            StmtKind::Local(locals) => {
                for (name, value) in locals {
                    value.iter().for_each(|value| self.bind(&name.text, value));
                    self.declare(name);
                }
            }
            StmtKind::Foreach { key, value, container, body } => {
                self.expr(container);
                self.scoped(|walk| {
                    key.iter().chain([value]).for_each(|name| walk.declare(name));
                    walk.stmt(body);
                });
            }
            StmtKind::If { arms, otherwise } => {
                for (condition, body) in arms {
                    self.expr(condition);
                    self.scoped(|walk| walk.stmt(body));
                }
                self.scoped(|walk| otherwise.iter().for_each(|body| walk.stmt(body)));
            }
            StmtKind::Switch { subject, cases, default } => {
                self.expr(subject);
                for (value, body) in cases {
                    self.expr(value);
                    self.block(body);
                }
                default.iter().for_each(|body| self.block(body));
            }
            StmtKind::Try { body, name, handler } => {
                self.scoped(|walk| walk.stmt(body));
                self.scoped(|walk| {
                    walk.declare(name);
                    walk.stmt(handler);
                });
            }
            StmtKind::Function { path, function } => self.function_statement(path, function),
            StmtKind::Class { name, class } => {
                self.target(name, true);
                self.class(last_name(name), class);
            }
            StmtKind::Const { name, .. } | StmtKind::Enum { name, .. } => {
                self.survey.constants.entry(&name.text).or_insert((self.unit, name.span.start));
            }
            StmtKind::Return(Some(value)) => self.result(value),
            StmtKind::Yield(_) => {
                self.current().into_iter().for_each(|function| function.is_generator = true);
                walk_stmt(self, stmt);
            }
            _ => self.scoped(|walk| walk_stmt(walk, stmt)),
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(_) | ExprKind::Root(_) | ExprKind::Field(..) | ExprKind::Index(..) => {
                self.survey.values.extend(last_name(expr));
                self.place(expr);
            }
            ExprKind::Literal(_) => self.survey.words.extend(string(expr)),
            ExprKind::Call(callee, args) => self.call(callee, args),
            ExprKind::Assign { op, target, value } => {
                self.target(target, *op == AssignOp::NewSlot);
                match last_name(target) {
                    Some(name) if self.survey.is_local(self.unit, target) => self.bind(name, value),
                    Some(name) => self.bind_slot(name, value),
                    None => {
                        // What is put into a container is as if the container's name were given it.
                        self.survey.flows.extend(object_of(target).and_then(last_name).zip(Some(&**value)));
                        self.expr(value);
                    }
                }
            }
            ExprKind::Binary(first, rest) => {
                self.expr(first);
                for (op, operand) in rest {
                    match op {
                        BinaryOp::InstanceOf => self.place(operand),
                        BinaryOp::In => {
                            self.access(operand, string(first), false);
                            self.place(operand);
                        }
                        _ => self.expr(operand),
                    }
                }
            }
            ExprKind::Delete(target) => {
                self.deleted_from
                    .extend(object_of(target).map_or(Some("this"), |object| self.object_name(object)));
                self.expr(target);
            }
            ExprKind::Table(members) => self.slots(members, None),
            ExprKind::Class(class) => self.class(None, class),
            ExprKind::Function(tree) => self.define(tree, Binding { is_loose: true, ..Binding::default() }),
            _ => walk_expr(self, expr),
        }
    }
}
