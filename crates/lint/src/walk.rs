//! The second walk over a program, which keeps track of scopes and conditions and applies the rules.

use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Place, Source, Span};
use coupler_script_api::{ParsedFile, table};
use coupler_squirrel_syntax::ast::{
    AssignOp, Class, Expr, ExprKind, Function, Key, Literal, Member, Stmt, StmtKind,
};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr, walk_stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Subject;
use crate::flags::Flags;
use crate::names::{Base, Names, api_class, members};
use crate::reach::{Body, Callee, Finding, Guard, Start};
use crate::scope::{Local, Scope};
use crate::tree::{is_this, is_true, last_name, member};

/// Each suggestion compares a name with all others, so there must be an end to them.
const MAX_FINDINGS: usize = 500;
/// In one function, of one weight. A generated table can have the same mistake on every line.
const MAX_ALIKE: usize = 10;

pub(crate) struct Walk<'s, 'a> {
    pub subject: &'s Subject<'a>,
    pub names: &'s Names<'a>,
    bodies: Vec<Body<'a>>,
    findings: Vec<Finding>,
    pub scope: Scope<'a>,
    /// The functions around the one in hand, whose locals it cannot see.
    pub outer: Vec<Scope<'a>>,
    /// The texts that go straight to the game, and so get no further parameters.
    pub final_texts: FxHashSet<Span>,
    /// The members that some object has without the script's doing.
    pub native_members: FxHashSet<&'a str>,
    /// The members that the script's classes may inherit from the API. A function that is no method runs with
    /// its caller's `this`, and so may find any of them.
    pub inherited_members: FxHashSet<&'a str>,
    pub string_numbers: FxHashMap<&'a str, u32>,
    flags: &'s Flags<'a>,
    complaints: FxHashSet<String>,
    /// By body, guard and whether they throw: how many findings there are, and the last that was kept.
    alike: FxHashMap<(usize, Guard, bool), (usize, usize)>,
    source: &'a Arc<Source>,
    pub in_library: bool,
    body: usize,
    guard: Guard,
}

impl<'s, 'a> Walk<'s, 'a> {
    pub fn new(subject: &'s Subject<'a>, names: &'s Names<'a>, flags: &'s Flags<'a>) -> Self {
        let names_in = |class| members(class).map(|(name, _)| name as &str);
        let builtin = subject.builtin_methods.iter().map(String::as_str);
        let bases = names.classes.values().filter_map(|class| match class.base {
            Base::Named(base) => api_class(base, subject.dialect),
            _ => None,
        });
        Self {
            subject,
            names,
            bodies: Vec::new(),
            findings: Vec::new(),
            scope: Scope::default(),
            outer: Vec::new(),
            final_texts: FxHashSet::default(),
            native_members: table().classes().iter().flat_map(names_in).chain(builtin).collect(),
            inherited_members: bases.flat_map(names_in).collect(),
            string_numbers: subject.strings.names().zip(0..).collect(),
            flags,
            complaints: FxHashSet::default(),
            alike: FxHashMap::default(),
            source: subject.adapters.source,
            in_library: false,
            body: 0,
            guard: Guard::None,
        }
    }

    pub fn file(&mut self, file: ParsedFile<'a>, in_library: bool) {
        (self.source, self.in_library, self.guard) = (file.source, in_library, Guard::None);
        self.scope = Scope::of(&file.tree.body, None);
        self.final_texts.clear();
        let is_optional = self.subject.optional_files.contains(&file.source.name());
        self.start_body(Start::File { is_optional });
        self.statements(&file.tree.body);
    }

    pub fn place(&self, span: Span) -> Place {
        Place::new(self.source, span)
    }

    /// Lets a rule speak of something only once.
    pub fn is_first_complaint(&mut self, about: &str) -> bool {
        self.complaints.insert(about.to_owned())
    }

    /// Reports something that throws when it runs.
    pub fn fault(&mut self, describe: impl FnOnce(&Self) -> Diagnostic) {
        self.report(true, describe);
    }

    /// Reports something that the script lives through.
    pub fn flaw(&mut self, describe: impl FnOnce(&Self) -> Diagnostic) {
        // A script's author can do nothing about these in a library.
        if !self.in_library {
            self.report(false, describe);
        }
    }

    fn report(&mut self, throws: bool, describe: impl FnOnce(&Self) -> Diagnostic) {
        let (body, guard, in_library) = (self.body, self.guard(), self.in_library);
        let (count, last) = self.alike.entry((body, guard, throws)).or_default();
        *count += 1;
        // What may be an error has room of its own.
        let room = if throws && guard == Guard::None { 2 * MAX_FINDINGS } else { MAX_FINDINGS };
        if *count <= MAX_ALIKE && self.findings.len() < room {
            *last = self.findings.len();
            self.findings.push(Finding { diagnostic: describe(self), throws, body, guard, in_library });
        }
    }

    /// The bodies, and what was found in them.
    pub fn finish(mut self) -> (Vec<Body<'a>>, Vec<Finding>) {
        for &(count, last) in self.alike.values().filter(|(count, last)| *count > MAX_ALIKE && *last > 0) {
            let note = format!("{} more mistakes in this function or file are not shown", count - MAX_ALIKE);
            self.findings[last].diagnostic.notes.push(note);
        }
        (self.bodies, self.findings)
    }

    fn guard(&self) -> Guard {
        self.guard.max(if self.scope.may_have_returned { Guard::Condition } else { Guard::None })
    }

    fn start_body(&mut self, start: Start<'a>) {
        self.body = self.bodies.len();
        self.bodies.push(Body { start, mentions: Vec::new() });
    }

    fn mention(&mut self, owner: Option<&'a str>, name: &'a str, guard: Guard) {
        let guard = guard.max(self.guard());
        self.bodies[self.body].mentions.push((Callee { owner, name }, guard));
    }

    fn under(&mut self, guard: Guard, walk: impl FnOnce(&mut Self)) {
        let outer = self.guard;
        self.guard = outer.max(guard);
        walk(self);
        self.guard = outer;
    }

    fn statements(&mut self, body: &'a [Stmt]) {
        let outer = self.guard;
        for stmt in body {
            let breaks = self.scope.breaks;
            self.stmt(stmt);
            let is_last = match &stmt.kind {
                StmtKind::Return(_) | StmtKind::Throw(_) | StmtKind::Break | StmtKind::Continue => true,
                StmtKind::While { condition, .. } => is_true(condition) && self.scope.breaks == breaks,
                _ => false,
            };
            self.guard = if is_last { Guard::Dead } else { self.guard };
        }
        self.guard = outer;
    }

    /// The game may save a script at any time, and loads one only after it has run.
    fn at_first(&self, condition: &Expr) -> Option<bool> {
        let is_late =
            matches!(self.bodies[self.body].start, Start::Function(Callee { name: "Save" | "Load", .. }));
        self.flags.at_first(condition).filter(|_| !is_late)
    }

    /// Walks what runs only if `condition` holds.
    fn branch(&mut self, condition: &Expr, body: &'a Stmt) {
        let guard = match condition.kind {
            ExprKind::Literal(Literal::Bool(false) | Literal::Int(0) | Literal::Null) => Guard::Dead,
            _ if is_true(condition) || self.at_first(condition) == Some(true) => Guard::None,
            _ => Guard::Condition,
        };
        self.under(guard, |walk| walk.stmt(body));
    }

    fn first_and_perhaps_others(&mut self, operands: &'a [Expr]) {
        for (at, operand) in operands.iter().enumerate() {
            self.under(if at == 0 { Guard::None } else { Guard::Condition }, |walk| walk.expr(operand));
        }
    }

    fn named_function(&mut self, owner: Option<&'a str>, name: &'a str, function: &'a Function) {
        // A prototype, which its definition replaces.
        if matches!(function.body.kind, StmtKind::Empty) {
            return;
        }
        let outer = (self.body, self.guard);
        function.params.iter().flat_map(|(_, default)| default).for_each(|default| self.expr(default));
        self.start_body(Start::Function(Callee { owner, name }));
        self.guard = Guard::None;
        // A constructor that is called through its class still gets an instance of that class.
        let is_bound = name == "constructor" || !self.names.borrowed.contains(name);
        self.function_body(function, owner.filter(|&it| is_bound && self.names.sole_class(it).is_some()));
        (self.body, self.guard) = outer;
    }

    fn function_body(&mut self, function: &'a Function, class: Option<&'a str>) {
        let mut scope = Scope::of(std::slice::from_ref(&function.body), class);
        let params = function.params.iter().map(|(name, _)| name);
        params.chain(&function.free).for_each(|name| scope.declare(name, Local::default()));
        self.outer.push(std::mem::replace(&mut self.scope, scope));
        self.stmt(&function.body);
        self.scope = self.outer.pop().unwrap_or_default();
    }

    /// Walks the value that a slot is given.
    fn slot_value(&mut self, owner: Option<&'a str>, name: Option<&'a str>, value: &'a Expr) {
        match (&value.kind, name) {
            (ExprKind::Function(function), Some(name)) => self.named_function(owner, name, function),
            (ExprKind::Class(class), _) => self.class(name, class),
            _ => self.expr(value),
        }
    }

    fn class(&mut self, name: Option<&'a str>, class: &'a Class) {
        class.base.iter().for_each(|base| self.expr(base));
        self.members(name, &class.members);
    }

    fn members(&mut self, owner: Option<&'a str>, members: &'a [Member]) {
        for member in members {
            let name = match &member.key {
                Key::Name(name) => Some(&*name.text),
                Key::Computed(key) => {
                    self.expr(key);
                    key.string_literal()
                }
            };
            self.slot_value(owner, name, &member.value);
        }
    }

    /// Walks what a new slot is made in, and returns the name of that.
    fn home(&mut self, target: &'a Expr) -> Option<&'a str> {
        walk_expr(self, target);
        member(target).and_then(|(object, ..)| last_name(object))
    }

    fn slot_use(&mut self, expr: &'a Expr, usage: Usage) {
        let own_class =
            if let Start::Function(own) = self.bodies[self.body].start { own.owner } else { None };
        let (owner, name, is_known) = match (&expr.kind, member(expr)) {
            (ExprKind::Name(name), _) if is_this(expr) || self.scope.local(&name.text).is_some() => return,
            (ExprKind::Name(name), _) => {
                self.check_bare_name(&name.text, name.span);
                (own_class, &*name.text, true)
            }
            (ExprKind::Root(name), _) => {
                self.check_root_name(&name.text, name.span);
                (None, &*name.text, true)
            }
            (_, Some((object, name, span))) => {
                self.slot_use(object, Usage::Object);
                self.check_member(object, name, span, usage == Usage::Call);
                let class = last_name(object).filter(|it| self.names.classes.contains_key(it));
                let owner = if is_this(object) { own_class } else { class };
                (owner, name, owner.is_some() || !self.native_members.contains(name))
            }
            _ => return self.expr(expr),
        };
        match usage {
            Usage::Call if is_known => self.mention(owner, name, Guard::None),
            // A class whose member is used is not thereby instantiated.
            Usage::Object if self.names.classes.contains_key(name) => {}
            _ => self.mention(owner, name, Guard::Condition),
        }
    }
}

/// What is done with the value of a slot.
#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Call,
    /// One of its members is taken.
    Object,
    Other,
}

impl<'a> Visitor<'a> for Walk<'_, 'a> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        let start = self.scope.enter();
        match &stmt.kind {
            StmtKind::Local(locals) => {
                for (name, value) in locals {
                    value.iter().for_each(|value| self.expr(value));
                    let holds = value.as_ref().and_then(|value| self.instance_of(value));
                    self.scope.declare(name, Local { holds, is_own: true, first_value: value.as_ref() });
                }
                return;
            }
            StmtKind::Block(body) => self.statements(body),
            StmtKind::If { arms, otherwise } => {
                let outer = self.guard;
                for (condition, body) in arms {
                    self.expr(condition);
                    self.branch(condition, body);
                    if self.at_first(condition) != Some(false) {
                        self.guard = outer.max(Guard::Condition);
                    }
                }
                otherwise.iter().for_each(|body| self.stmt(body));
                self.guard = outer;
            }
            StmtKind::While { condition, body } => {
                self.expr(condition);
                self.branch(condition, body);
            }
            StmtKind::DoWhile { body, condition } => {
                self.stmt(body);
                self.expr(condition);
            }
            StmtKind::Switch { subject, cases, default } => {
                self.expr(subject);
                self.under(Guard::Condition, |walk| {
                    for (value, body) in cases {
                        walk.expr(value);
                        walk.statements(body);
                    }
                    default.iter().for_each(|body| walk.statements(body));
                });
            }
            StmtKind::Foreach { key, value, container, body } => {
                self.expr(container);
                key.iter().chain([value]).for_each(|name| self.scope.declare(name, Local::default()));
                self.stmt(body);
            }
            StmtKind::Try { body, name, handler } => {
                self.under(Guard::Caught, |walk| walk.stmt(body));
                self.scope.declare(name, Local::default());
                self.under(Guard::Condition, |walk| walk.stmt(handler));
            }
            StmtKind::Function { path, function } => {
                let mut names = path.iter().rev().map(|name| &*name.text);
                let name = names.next().unwrap_or_default();
                if let [owner, _, ..] = &path[..] {
                    self.check_bare_name(&owner.text, owner.span);
                }
                self.named_function(names.next(), name, function);
            }
            StmtKind::Class { name, class } => {
                self.home(name);
                self.class(last_name(name), class);
            }
            _ => walk_stmt(self, stmt),
        }
        self.scope.may_have_returned |= matches!(stmt.kind, StmtKind::Return(_));
        self.scope.breaks += usize::from(matches!(stmt.kind, StmtKind::Break));
        self.scope.leave(start);
    }

    fn expr(&mut self, expr: &'a Expr) {
        if last_name(expr).is_some() {
            return self.slot_use(expr, Usage::Other);
        }
        match &expr.kind {
            ExprKind::Call(callee, arguments) => {
                self.slot_use(callee, Usage::Call);
                self.check_call(expr, callee, arguments);
                arguments.iter().for_each(|argument| self.expr(argument));
            }
            ExprKind::Assign { op: AssignOp::NewSlot, target, value } => {
                let owner = self.home(target);
                self.slot_value(owner, last_name(target), value);
            }
            ExprKind::And(operands) | ExprKind::Or(operands) => self.first_and_perhaps_others(operands),
            ExprKind::Ternary(parts) => self.first_and_perhaps_others(&parts[..]),
            ExprKind::Table(members) => self.members(None, members),
            ExprKind::Class(class) => self.class(None, class),
            _ => {
                expr.string_literal().into_iter().for_each(|name| self.mention(None, name, Guard::Condition));
                walk_expr(self, expr);
            }
        }
    }

    /// A function without a name counts as part of the code around it.
    fn function(&mut self, function: &'a Function) {
        function.params.iter().flat_map(|(_, default)| default).for_each(|default| self.expr(default));
        self.under(Guard::Condition, |walk| walk.function_body(function, None));
    }
}
