//! `null-after-reload`: a member of the main class that only a new game sets.
//!
//! ```text
//! function Load(version, data) { this.saved = data; }
//! function Start() {
//!     if (this.saved == null) this.towns = Towns();
//!     this.towns.Review();    // null in a loaded game
//! }
//! ```

use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Place, Source};
use coupler_squirrel_syntax::ast::{BinaryOp, Class, Expr, ExprKind, Key, Literal, Stmt, StmtKind, UnaryOp};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr, walk_function, walk_stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Subject;
use crate::flags::{Flags, evaluate};
use crate::names::Names;
use crate::tree::{is_this, last_name, member};

pub(crate) fn null_after_reload(subject: &Subject, names: &Names, flags: &Flags) -> Vec<Diagnostic> {
    if !subject.is_complete || names.has_computed_globals {
        return Vec::new();
    }
    let mut finder = Finder {
        main_class: subject.main_class,
        flags,
        source: subject.adapters.source,
        method: None,
        is_for_new_games: false,
        members: FxHashMap::default(),
        calls: FxHashMap::default(),
        restores_by_key: false,
    };
    for file in &subject.program.own_files {
        finder.source = file.source;
        file.tree.body.iter().for_each(|stmt| finder.stmt(stmt));
    }
    let running = finder.methods_of_a_loaded_game();
    let runs = |site: &&Site| !site.is_for_new_games && site.method.is_none_or(|it| running.contains(it));
    let mut found: Vec<_> = (finder.members.iter())
        .filter(|(name, it)| it.starts_null && !it.is_tested && !names.strings.contains(*name))
        .filter(|(_, it)| !finder.restores_by_key && !it.assignments.iter().any(|site| runs(&site)))
        .filter_map(|(&name, it)| Some((name, it.uses.iter().find(runs)?, it.assignments.first()?)))
        .collect();
    found.sort_by_key(|(name, ..)| *name);
    let describe = |(name, used, assigned): (&str, &Site, &Site)| {
        Diagnostic::warning("null-after-reload", format!("`{name}` is null after a savegame is loaded"))
            .at(used.place.clone(), "the script dies here then")
            .at(assigned.place.clone(), "only a new game comes here")
            .help("set it in a loaded game too; Test.SaveAndReload() tries that")
    };
    found.into_iter().map(describe).collect()
}

struct Site<'a> {
    place: Place,
    /// The method of the main class that it is in.
    method: Option<&'a str>,
    is_for_new_games: bool,
}

/// What the code does with the slots of one name.
#[derive(Default)]
struct Member<'a> {
    starts_null: bool,
    /// Whether any condition looks at it, which may keep the script from using a null.
    is_tested: bool,
    assignments: Vec<Site<'a>>,
    /// Where a method of the main class takes something from within it.
    uses: Vec<Site<'a>>,
}

struct Finder<'f, 'a> {
    main_class: &'a str,
    flags: &'f Flags<'a>,
    source: &'a Arc<Source>,
    method: Option<&'a str>,
    is_for_new_games: bool,
    members: FxHashMap<&'a str, Member<'a>>,
    /// By method of the main class, or `None` for all other code: the names that it mentions in a loaded game.
    calls: FxHashMap<Option<&'a str>, Vec<&'a str>>,
    /// Whether anything does `this[key] = value`.
    restores_by_key: bool,
}

impl<'a> Finder<'_, 'a> {
    fn methods_of_a_loaded_game(&self) -> FxHashSet<&'a str> {
        let mentioned_in = |method| self.calls.get(&method).into_iter().flatten().copied();
        let mut pending: Vec<_> = crate::reach::ENTRIES.into_iter().chain(mentioned_in(None)).collect();
        let mut reached = FxHashSet::default();
        while let Some(method) = pending.pop() {
            if reached.insert(method) {
                pending.extend(mentioned_in(Some(method)));
            }
        }
        reached
    }

    fn site(&self, expr: &Expr) -> Site<'a> {
        let place = Place::new(self.source, expr.span);
        Site { place, method: self.method, is_for_new_games: self.is_for_new_games }
    }

    fn in_method(&mut self, method: Option<&'a str>, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.method, method);
        walk(self);
        self.method = outer;
    }

    fn main_class(&mut self, class: &'a Class) {
        for member in &class.members {
            let Key::Name(name) = &member.key else { continue };
            self.members.entry(&name.text).or_default().starts_null = is_null(&member.value);
            self.in_method(Some(&name.text), |finder| finder.expr(&member.value));
        }
    }

    fn test(&mut self, condition: &'a Expr) {
        if let Some(name) = last_name(condition) {
            self.members.entry(name).or_default().is_tested = true;
        }
    }

    fn take_from(&mut self, object: &'a Expr) {
        if let Some((_, name, _)) = member(object).filter(|it| is_this(it.0) && self.method.is_some()) {
            let site = self.site(object);
            self.members.entry(name).or_default().uses.push(site);
        }
    }
}

fn is_null(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Literal(Literal::Null))
}

impl<'a> Visitor<'a> for Finder<'_, 'a> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Class { name, class } if last_name(name) == Some(self.main_class) => {
                self.main_class(class)
            }
            StmtKind::Function { path, function } => {
                let method = match &path[..] {
                    [class, name] if &*class.text == self.main_class => Some(&*name.text),
                    _ => None,
                };
                self.in_method(method, |finder| walk_function(finder, function));
            }
            StmtKind::If { arms, otherwise } => {
                let outer = self.is_for_new_games;
                for (condition, body) in arms {
                    self.test(condition);
                    self.expr(condition);
                    let (before, in_new_game) =
                        (self.is_for_new_games, evaluate(condition, &|name| self.flags.until_loaded(name)));
                    self.is_for_new_games = before || in_new_game == Some(true);
                    self.stmt(body);
                    self.is_for_new_games = before || in_new_game == Some(false);
                }
                otherwise.iter().for_each(|body| self.stmt(body));
                self.is_for_new_games = outer;
            }
            StmtKind::Foreach { container, .. } => {
                self.take_from(container);
                walk_stmt(self, stmt);
            }
            // What fails there may be caught.
            StmtKind::Try { .. } => self.in_method(None, |finder| walk_stmt(finder, stmt)),
            _ => walk_stmt(self, stmt),
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        if let Some(name) = last_name(expr).filter(|_| !self.is_for_new_games) {
            self.calls.entry(self.method).or_default().push(name);
        }
        match &expr.kind {
            ExprKind::Field(object, _) | ExprKind::Index(object, _) => self.take_from(object),
            ExprKind::Assign { target, value, .. } => match (last_name(target), &target.kind) {
                (Some(name), _) if !is_null(value) => {
                    let site = self.site(target);
                    self.members.entry(name).or_default().assignments.push(site);
                }
                (None, ExprKind::Index(object, _)) => self.restores_by_key |= is_this(object),
                _ => {}
            },
            ExprKind::Unary(UnaryOp::Not | UnaryOp::TypeOf, operand) => self.test(operand),
            ExprKind::And(operands) | ExprKind::Or(operands) => operands.iter().for_each(|it| self.test(it)),
            ExprKind::Ternary(parts) => self.test(&parts[0]),
            ExprKind::Binary(first, rest) if matches!(rest[..], [(BinaryOp::Eq | BinaryOp::Ne, _)]) => {
                [first, &rest[0].1].into_iter().for_each(|it| self.test(it));
            }
            _ => {}
        }
        walk_expr(self, expr);
    }
}
