//! The first walk over a program, which gathers its [`Names`].

use std::sync::Arc;

use coupler_diagnostics::{Place, Source, Span};
use coupler_script_api::{Dialect, ParsedFile};
use coupler_squirrel_syntax::ast::{
    self, AssignOp, BinaryOp, Expr, ExprKind, Function, Key, Member, Stmt, StmtKind,
};
use coupler_squirrel_syntax::visit::{Visitor, walk_class, walk_expr, walk_stmt};

use crate::Subject;
use crate::names::{Addition, Base, Definition, Names, api_class};
use crate::tree::{Arity, is_this, last_name, member};

/// More different arities of one name than this say nothing about a call.
const MAX_ARITIES: usize = 16;

pub(crate) fn survey<'a>(subject: &Subject<'a>) -> Names<'a> {
    let mut survey = Survey {
        names: Names::default(),
        dialect: subject.dialect,
        source: subject.adapters.source,
        is_adapter: true,
        outside: Vec::new(),
        qualified_calls: Vec::new(),
    };
    subject.adapters.tree.body.iter().for_each(|stmt| survey.stmt(stmt));
    survey.is_adapter = false;
    subject.program.own_files.iter().for_each(|&file| survey.file(file));
    survey.names.has_own_getter = survey.names.is_defined("_get");
    subject.program.library_files.iter().for_each(|&file| survey.file(file));
    for import in &subject.program.imports {
        survey.define(Home::Root, import.alias, Given::Other);
    }
    survey.finish()
}

/// Where a slot is made.
#[derive(Clone, Copy)]
enum Home<'a> {
    /// In the root table, or in something that cannot be told from it.
    Root,
    /// In whatever has this name.
    In(&'a str),
    TableLiteral,
}

/// What a slot is given.
enum Given<'a> {
    Function(Definition<'a>),
    Class(&'a ast::Class),
    Other,
}

struct Survey<'a> {
    names: Names<'a>,
    dialect: Dialect,
    source: &'a Arc<Source>,
    is_adapter: bool,
    /// Slots made in something that may turn out to be a class: its name, theirs, and their function.
    outside: Vec<(&'a str, &'a str, Option<Definition<'a>>)>,
    /// The `A` and `b` of each `A.b()`.
    qualified_calls: Vec<(&'a str, &'a str)>,
}

impl<'a> Survey<'a> {
    fn file(&mut self, file: ParsedFile<'a>) {
        self.source = file.source;
        file.tree.body.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn function_at(&self, function: &'a Function, name: Span) -> Given<'a> {
        Given::Function(Definition { function, place: Place::new(self.source, name) })
    }

    fn given(&self, value: &'a Expr, name: Span) -> Given<'a> {
        match &value.kind {
            ExprKind::Function(function) => self.function_at(function, name),
            ExprKind::Class(class) => Given::Class(class),
            _ => Given::Other,
        }
    }

    fn define(&mut self, home: Home<'a>, name: &'a str, value: Given<'a>) {
        let function = if let Given::Function(function) = &value { Some(function.clone()) } else { None };
        if let Home::In(owner) = home {
            match api_class(owner, self.dialect) {
                Some(class) => {
                    let arity = function.filter(|_| self.is_adapter).map(|it| Arity::of(it.function));
                    let addition = arity.map_or(Addition::Other, Addition::Adapter);
                    self.names.additions.insert((class.name, name), addition);
                }
                None => self.outside.push((owner, name, function)),
            }
        }
        let slot = self.names.slots.entry(name).or_default();
        slot.is_defined = true;
        slot.is_global |= matches!(home, Home::Root);
        match value {
            Given::Function(new) if slot.functions.len() < MAX_ARITIES => {
                if slot.functions.iter().all(|it| Arity::of(it.function) != Arity::of(new.function)) {
                    slot.functions.push(new);
                }
            }
            Given::Class(class) => {
                slot.classes += 1;
                let base = class.base.as_ref().map(|it| last_name(it).map_or(Base::Computed, Base::Named));
                // Namesakes may have different bases.
                let base = if slot.classes > 1 { Base::Computed } else { base.unwrap_or_default() };
                self.names.classes.entry(name).or_default().base = base;
                self.define_members(Home::In(name), &class.members);
            }
            _ => slot.has_other_values = true,
        }
    }

    fn define_members(&mut self, home: Home<'a>, members: &'a [Member]) {
        for member in members {
            let name = match &member.key {
                Key::Name(name) => Some((&*name.text, name.span)),
                Key::Computed(key) => key.string_literal().map(|name| (name, key.span)),
            };
            match name {
                Some((name, span)) => self.define(home, name, self.given(&member.value, span)),
                None => self.names.has_computed_members = true,
            }
        }
    }

    /// `target <- value`
    fn new_slot(&mut self, target: &'a Expr, value: Given<'a>) {
        let owner = |object: &'a Expr| last_name(object).filter(|_| !is_this(object));
        match (&target.kind, member(target)) {
            (_, Some((object, name, _))) => {
                self.define(owner(object).map_or(Home::Root, Home::In), name, value);
            }
            (ExprKind::Name(name) | ExprKind::Root(name), _) => self.define(Home::Root, &name.text, value),
            (ExprKind::Index(object, _), _) => self.computed_slot(object),
            _ => {}
        }
    }

    fn computed_slot(&mut self, object: &Expr) {
        self.names.has_computed_members = true;
        self.names.has_computed_globals |= is_this(object);
        let class = last_name(object).and_then(|name| api_class(name, self.dialect));
        self.names.open_api_classes.extend(class.map(|class| class.name));
    }

    /// The parts of a named value, whose members [`Self::define`] has seen to.
    fn inside(&mut self, value: &'a Expr) {
        match &value.kind {
            ExprKind::Class(class) => walk_class(self, class),
            _ => self.expr(value),
        }
    }

    fn call(&mut self, callee: &'a Expr, arguments: &'a [Expr]) {
        match member(callee) {
            Some((object, name, _)) => {
                match (name, arguments.first().and_then(Expr::string_literal)) {
                    ("rawset", Some(key)) => self.define(Home::Root, key, Given::Other),
                    ("rawset", None) => self.computed_slot(object),
                    ("rawin" | "IsValid", Some(key)) => _ = self.names.tested.insert(key),
                    _ => {}
                }
                self.qualified_calls.extend(last_name(object).map(|owner| (owner, name)));
                self.expr(object);
            }
            None if last_name(callee).is_some() => {}
            None => self.expr(callee),
        }
        arguments.iter().for_each(|argument| self.expr(argument));
    }

    fn finish(mut self) -> Names<'a> {
        let names = &mut self.names;
        for (owner, name, function) in self.outside {
            let is_class = names.sole_class(owner).is_some();
            names.slots.entry(name).or_default().is_global |= !is_class;
            if let Some(class) = names.classes.get_mut(owner) {
                // A prototype in the class's body gives way to the definition after it.
                class.members.insert(name, function);
            }
        }
        for (owner, name) in self.qualified_calls {
            if names.is_global(owner) || names.classes.contains_key(owner) {
                names.borrowed.insert(name);
            }
        }
        let mut families = std::mem::take(&mut names.families);
        let mut strays = Vec::new();
        for (name, class) in &names.classes {
            let Some((founder, oldest)) = names.lineage(name).last() else { continue };
            let api_base = match oldest.base {
                Base::None => Some(None),
                Base::Named(base) => api_class(base, self.dialect).map(Some),
                Base::Computed => None,
            };
            match api_base {
                Some(api_base) => {
                    let family = families.entry(founder).or_default();
                    family.api_base = api_base;
                    family.members.extend(class.members.keys());
                }
                // It may extend any class, whose methods then find these members.
                None => strays.extend(class.members.keys().copied()),
            }
        }
        strays.into_iter().for_each(|name| names.slots.entry(name).or_default().is_global = true);
        Names { families, ..self.names }
    }
}

impl<'a> Visitor<'a> for Survey<'a> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Function { path, function } => {
                if let Some((name, owners)) = path.split_last() {
                    let home = owners.last().map_or(Home::Root, |owner| Home::In(&owner.text));
                    self.define(home, &name.text, self.function_at(function, name.span));
                }
            }
            StmtKind::Class { name, class } => {
                self.new_slot(name, Given::Class(class));
                return walk_class(self, class);
            }
            StmtKind::Const { name, .. } => self.define(Home::Root, &name.text, Given::Other),
            StmtKind::Enum { name, members } => {
                self.names.enums.insert(&name.text);
                self.define(Home::Root, &name.text, Given::Other);
                members
                    .iter()
                    .for_each(|(name, _)| self.define(Home::TableLiteral, &name.text, Given::Other));
            }
            _ => {}
        }
        walk_stmt(self, stmt);
    }

    fn expr(&mut self, expr: &'a Expr) {
        self.names.strings.extend(expr.string_literal());
        self.names.borrowed.extend(last_name(expr));
        match &expr.kind {
            ExprKind::Call(callee, arguments) => return self.call(callee, arguments),
            ExprKind::Assign { op: AssignOp::NewSlot, target, value } => {
                self.new_slot(target, self.given(value, target.span));
                walk_expr(self, target);
                return if last_name(target).is_some() { self.inside(value) } else { self.expr(value) };
            }
            ExprKind::Assign { target, .. } => {
                if let Some(name) = last_name(target) {
                    self.names.slots.entry(name).or_default().has_other_values = true;
                }
            }
            ExprKind::Binary(first, rest) if matches!(rest.first(), Some((BinaryOp::In, _))) => {
                self.names.tested.extend(first.string_literal());
            }
            ExprKind::Table(members) => self.define_members(Home::TableLiteral, members),
            ExprKind::Class(class) => self.define_members(Home::Root, &class.members),
            _ => {}
        }
        walk_expr(self, expr);
    }
}
