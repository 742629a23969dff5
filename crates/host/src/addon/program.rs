//! Everything that a script will load, found without running it by following `require` and `import`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Place, Severity, Source, Span};
use coupler_script_api::{self as api, ParsedFile, Role};
use coupler_squirrel_syntax::ast::{self, AssignOp, Expr, ExprKind, Literal, Stmt, StmtKind};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr, walk_stmt};

use super::{Catalog, Files, Info, OpenError};

/// A parsed file of a script or of one of its libraries.
pub(crate) struct Unit {
    pub source: Arc<Source>,
    pub tree: ast::File,
    pub in_library: bool,
    /// Whether only a `require` with a computed path could load it.
    pub is_optional: bool,
}

/// A library that a script or one of its libraries imports.
pub(crate) struct Import {
    pub library: Info,
    /// The name that the importer gives to the library's class.
    pub alias: String,
    pub place: Place,
}

#[derive(Default)]
pub(crate) struct Program {
    pub files: Files,
    pub units: Vec<Unit>,
    pub imports: Vec<Import>,
    pub diagnostics: Vec<Diagnostic>,
    /// Where the code first names the event of a new company.
    pub awaits_companies: Option<Place>,
    /// The names of the files that the script loads whatever happens.
    pub certain: BTreeSet<String>,
    /// Whether it imports a library that cannot be told without running it.
    pub has_computed_imports: bool,
    /// Whether it is sure to come to a `require` with a computed path.
    pub needs_optional_file: bool,
    /// Names that are given a literal, since versions and paths are often kept in one.
    constants: BTreeMap<String, Literal>,
    seen: BTreeSet<String>,
    pending: VecDeque<(Arc<Source>, bool, Need)>,
    /// For each file, those that it loads unconditionally.
    always_loads: BTreeMap<String, Vec<String>>,
    faults: Vec<Fault>,
    /// Whether the code has a function of its own named `require` or `import`, which any call may mean.
    shadows_loaders: bool,
}

/// Something that keeps a file from loading.
struct Fault {
    diagnostic: Diagnostic,
    /// The script meets it whenever it loads this file. `None` if that also takes a condition.
    follows_from: Option<String>,
}

/// Whether the code names a file, or merely might load it. Faults in the latter are not reported.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Named,
    Possible,
}

impl Program {
    pub fn load(script: &Info, catalog: &Catalog) -> Program {
        let mut program = Program::default();
        let main = match program.files.open_required(&script.package, "main.nut") {
            Ok(main) => main,
            Err(error) => return Program { diagnostics: vec![error], ..program },
        };
        program.add(main.clone(), false, Need::Named);
        // A call whose arguments are not known yet gets another chance once more files are read.
        let mut waiting: Vec<Call> = Vec::new();
        while let Some((source, in_library, need)) = program.pending.pop_front() {
            match coupler_squirrel_syntax::parse(&source) {
                Ok(tree) => {
                    let constants = &mut program.constants;
                    let mut finder = Finder {
                        source: &source,
                        in_library,
                        constants,
                        need,
                        calls: &mut waiting,
                        guards: 0,
                        may_have_left: false,
                        shadows_loaders: &mut program.shadows_loaders,
                        main_class: &script.class,
                        start: None,
                        awaits_companies: &mut program.awaits_companies,
                    };
                    tree.body.iter().for_each(|stmt| finder.stmt(stmt));
                    program.units.push(Unit {
                        source,
                        tree,
                        in_library,
                        is_optional: need == Need::Possible,
                    });
                }
                Err(diagnostic) if need == Need::Named => {
                    program.faults.push(Fault { diagnostic, follows_from: Some(source.name().to_owned()) });
                }
                Err(_) => {}
            }
            if program.pending.is_empty() {
                waiting.retain(|call| !program.follow(call, script.role, catalog));
            }
            if program.pending.is_empty() {
                waiting
                    .iter()
                    .filter(|call| call.args.len() == 1)
                    .for_each(|call| program.add_whole_package(call));
            }
        }
        program.has_computed_imports = waiting.iter().any(|call| call.args.len() > 1);
        program.weigh_faults(main.name());
        let mut computed = waiting.iter().filter(|call| call.args.len() == 1).filter_map(Call::certain_in);
        program.needs_optional_file = computed.any(|file| program.certain.contains(&file));
        program
    }

    /// As the analyses take it.
    pub fn code(&self) -> api::Program<'_> {
        let files = |in_library| {
            let units = self.units.iter().filter(|unit| unit.in_library == in_library);
            units.map(|unit| ParsedFile { source: &unit.source, tree: &unit.tree }).collect()
        };
        let imports = self.imports.iter();
        let imports =
            imports.map(|it| api::Import { call: &it.place, alias: &it.alias, class: &it.library.class });
        api::Program { own_files: files(false), library_files: files(true), imports: imports.collect() }
    }

    /// The game runs a script until it meets a fault, so one that it may never meet is only a warning.
    fn weigh_faults(&mut self, main: &str) {
        if self.shadows_loaders {
            self.always_loads.clear();
        }
        let mut reached = vec![main.to_owned()];
        while let Some(file) = reached.pop() {
            reached.extend(self.always_loads.remove(&file).unwrap_or_default());
            self.certain.insert(file);
        }
        for Fault { mut diagnostic, follows_from } in self.faults.drain(..) {
            // Catching a syntax error does not save a script in the game.
            let is_missing = diagnostic.code != "syntax-error";
            let is_certain = follows_from.is_some_and(|file| self.certain.contains(&file));
            if !is_certain || is_missing && self.shadows_loaders {
                let unless = if is_missing { " and does not catch the error" } else { "" };
                diagnostic.severity = Severity::Warning;
                diagnostic =
                    diagnostic.note(format!("the script dies only if it comes to load this{unless}"));
            }
            self.diagnostics.push(diagnostic);
        }
    }

    /// A `require` whose path is computed may load any file of its package.
    fn add_whole_package(&mut self, call: &Call) {
        let Some(package) = self.files.package_of(&call.place.source).cloned() else { return };
        if !self.seen.insert(package.location().to_owned()) {
            return;
        }
        let is_code = |path: &&String| {
            let path = path.to_lowercase();
            // Only `coupler test` loads those.
            let is_test = path.split_once('/').is_some_and(|(folder, _)| folder == crate::TESTS_FOLDER);
            path.ends_with(".nut") && path != package.entry() && !is_test
        };
        for path in package.files().iter().filter(is_code) {
            if let Ok(source) = self.files.open(&package, path) {
                self.add(source, call.in_library, Need::Possible);
            }
        }
    }

    fn add_loaded(&mut self, source: Arc<Source>, in_library: bool, call: &Call) {
        if let Some(caller) = call.certain_in() {
            self.always_loads.entry(caller).or_default().push(source.name().to_owned());
        }
        self.add(source, in_library, call.need);
    }

    fn add(&mut self, source: Arc<Source>, in_library: bool, need: Need) {
        if self.seen.insert(source.name().to_owned()) {
            self.pending.push_back((source, in_library, need));
        }
    }

    /// Opens what a call loads. Returns false if its arguments are not known.
    fn follow(&mut self, call: &Call, role: Role, catalog: &Catalog) -> bool {
        let args: Option<Vec<_>> = call.args.iter().map(|arg| arg.value(&self.constants)).collect();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let fault = match args.as_deref() {
            Some([Literal::Str(path)]) => match self.files.open_beside(&call.place.source, &text(path)) {
                Ok(source) => {
                    self.add_loaded(source, call.in_library, call);
                    return true;
                }
                Err(OpenError::Decode(error)) => error,
                Err(OpenError::Read(why)) => {
                    Diagnostic::error("missing-file", format!("cannot require \"{}\": {why}", text(path)))
                        .at(call.place.clone(), "")
                }
            },
            Some([Literal::Str(name), Literal::Str(alias), Literal::Int(version)]) => {
                let Some(library) = catalog.library(role, &text(name), *version as i32) else {
                    let missing = catalog.missing_library(role, &text(name), *version as i32);
                    return self.report(missing.at(call.place.clone(), ""), call);
                };
                match self.files.open_required(&library.package, "main.nut") {
                    Ok(source) => self.add_loaded(source, true, call),
                    Err(error) => return self.report(error, call),
                }
                self.imports.push(Import {
                    library: library.clone(),
                    alias: text(alias),
                    place: call.place.clone(),
                });
                return true;
            }
            _ => return false,
        };
        self.report(fault, call)
    }

    fn report(&mut self, diagnostic: Diagnostic, call: &Call) -> bool {
        if call.need == Need::Named {
            self.faults.push(Fault { diagnostic, follows_from: call.certain_in() });
        }
        true
    }
}

/// A call of `require` or `import`.
struct Call {
    args: Vec<Argument>,
    place: Place,
    in_library: bool,
    /// That of the file that it stands in.
    need: Need,
    /// Whether it stands under a condition or a `try`, after a `return`, or in a function that may never be called.
    is_guarded: bool,
}

impl Call {
    /// The file whose loading is sure to lead to this call.
    fn certain_in(&self) -> Option<String> {
        (!self.is_guarded).then(|| self.place.source.name().to_owned())
    }
}

/// The parts of an argument, which `+` joins. One that is computed in any other way has none.
struct Argument(Vec<Part>);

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
            ExprKind::Binary(first, rest) => {
                let rest =
                    rest.iter().map(|(op, operand)| part(operand).filter(|_| *op == ast::BinaryOp::Add));
                std::iter::once(part(first)).chain(rest).collect::<Option<_>>().map(Argument)
            }
            _ => part(expr).map(|part| Argument(vec![part])),
        }
    }

    fn value(&self, constants: &BTreeMap<String, Literal>) -> Option<Literal> {
        let mut parts = self.0.iter().map(|part| match part {
            Part::Literal(literal) => Some(literal),
            Part::Name(name) => constants.get(name),
        });
        let first = parts.next()??.clone();
        parts.try_fold(first, |joined, part| match (joined, part?) {
            (Literal::Str(start), Literal::Str(end)) if start.len() + end.len() < 4096 => {
                Some(Literal::Str([start, end.clone()].concat().into()))
            }
            _ => None,
        })
    }
}

struct Finder<'a> {
    source: &'a Arc<Source>,
    in_library: bool,
    need: Need,
    constants: &'a mut BTreeMap<String, Literal>,
    calls: &'a mut Vec<Call>,
    guards: usize,
    /// Whether a `return` has come earlier in this function.
    may_have_left: bool,
    shadows_loaders: &'a mut bool,
    main_class: &'a str,
    /// That class's `Start()`, the one function that is sure to be called.
    start: Option<Span>,
    awaits_companies: &'a mut Option<Place>,
}

impl Finder<'_> {
    /// A name that is given several values, or a computed one, becomes null: no path and no version.
    fn define(&mut self, name: &ast::Ident, value: Option<&Literal>) {
        let value = value.cloned().unwrap_or(Literal::Null);
        let known = self.constants.entry(name.text.to_string()).or_insert_with(|| value.clone());
        if *known != value {
            *known = Literal::Null;
        }
    }

    fn call(&mut self, args: &[Expr], span: Span) {
        let args = args.iter().map(|arg| Argument::of(arg).unwrap_or(Argument(Vec::new()))).collect();
        let place = Place::new(self.source, span);
        self.calls.push(Call {
            args,
            place,
            in_library: self.in_library,
            need: self.need,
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
        *self.shadows_loaders |= defines_loader(stmt);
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
                self.awaits_companies.get_or_insert_with(|| Place::new(self.source, expr.span));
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
