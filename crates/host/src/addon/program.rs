//! Everything that a script will load, found without running it by following `require` and `import`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Place, Severity, Source, suggest};
use coupler_script_api::{self as api, ParsedFile, Role};
use coupler_squirrel_syntax::MAX_TOKENS;
use coupler_squirrel_syntax::ast::{self, Literal};

use super::files::past_limit;
use super::loads::{Call, Loads};
use super::{Catalog, Files, Info, OpenError, encoding};

/// Of `require` and `import`. One that cannot be followed is tried again after each file.
const MAX_CALLS: usize = 5000;
/// How many of a script's missing and faulty files are reported.
const MAX_FAULTS: usize = 100;

/// A parsed file of a script or of one of its libraries.
pub(crate) struct Unit {
    pub source: Arc<Source>,
    pub tree: ast::File,
    pub in_library: bool,
    /// Whether only a `require` with a computed path could load it. Faults in such a file are not reported.
    pub is_optional: bool,
}

/// A library that a script or one of its libraries imports.
pub(crate) struct Import {
    pub library: Arc<Info>,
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
    loads: Loads,
    seen: BTreeSet<String>,
    /// Files to parse, each with its [`Unit::in_library`] and [`Unit::is_optional`].
    pending: VecDeque<(Arc<Source>, bool, bool)>,
    /// For each file, those that it loads unconditionally.
    always_loads: BTreeMap<String, Vec<String>>,
    faults: Vec<Fault>,
    /// The first limit that the code has passed, after which no more of it is read.
    excess: Option<Diagnostic>,
    tokens: usize,
}

/// Something that keeps a file from loading.
struct Fault {
    diagnostic: Diagnostic,
    /// The script meets it whenever it loads this file. `None` if that also takes a condition.
    follows_from: Option<String>,
}

impl Program {
    pub fn load(script: &Info, catalog: &Catalog) -> Program {
        let mut program = Program::default();
        let main = match program.files.open_required(&script.package, "main.nut") {
            Ok(main) => main,
            Err(error) => return Program { diagnostics: vec![error], ..program },
        };
        program.add(main.clone(), false, false);
        while let Some((source, in_library, is_optional)) = program.pending.pop_front() {
            program.parse(source, in_library, is_optional, &script.class);
            // A call whose arguments are not known yet gets another chance once more files are read.
            let mut waiting = std::mem::take(&mut program.loads.calls);
            if program.pending.is_empty() {
                waiting
                    .retain(|call| program.excess.is_none() && !program.follow(call, script.role, catalog));
            }
            if program.pending.is_empty() {
                let computed = waiting.iter().filter(|call| call.args.len() == 1);
                computed.for_each(|call| program.add_whole_package(call));
            }
            program.loads.calls = waiting;
            if let Some(excess) = program.excess {
                return Program { diagnostics: vec![excess], ..Program::default() };
            }
        }
        program.weigh_faults(main.name());
        let Loads { calls: waiting, awaits_companies, .. } = std::mem::take(&mut program.loads);
        let mut computed = waiting.iter().filter(|call| call.args.len() == 1).filter_map(Call::certain_in);
        Program {
            needs_optional_file: computed.any(|file| program.certain.contains(&file)),
            has_computed_imports: waiting.iter().any(|call| call.args.len() > 1),
            awaits_companies,
            ..program
        }
    }

    fn parse(&mut self, source: Arc<Source>, in_library: bool, is_optional: bool, main_class: &str) {
        self.diagnostics.extend(encoding::lone_carriage_returns(&source).filter(|_| !is_optional));
        let tree = match coupler_squirrel_syntax::parse(&source) {
            Ok(tree) => tree,
            Err(fault) => {
                return self.fault(
                    encoding::explain_stray(fault),
                    is_optional,
                    Some(source.name().to_owned()),
                );
            }
        };
        self.tokens += tree.tokens;
        let unit = Unit { source, tree, in_library, is_optional };
        self.loads.find_in(&unit, main_class);
        if self.tokens > MAX_TOKENS {
            self.excess = Some(past_limit(unit.source.name(), &format!("{MAX_TOKENS} tokens")));
        } else if self.loads.count > MAX_CALLS {
            self.excess =
                Some(past_limit(unit.source.name(), &format!("{MAX_CALLS} calls of require and import")));
        }
        self.units.push(unit);
    }

    fn fault(&mut self, diagnostic: Diagnostic, is_optional: bool, follows_from: Option<String>) {
        if diagnostic.code == "limit" {
            self.excess.get_or_insert(diagnostic);
        } else if !is_optional {
            self.faults.push(Fault { diagnostic, follows_from });
        }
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
        if self.loads.shadows_loaders {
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
            if !is_certain || is_missing && self.loads.shadows_loaders {
                let unless = if is_missing { " and does not catch the error" } else { "" };
                diagnostic.severity = Severity::Warning;
                diagnostic =
                    diagnostic.note(format!("the script dies only if it comes to load this{unless}"));
            }
            self.diagnostics.push(diagnostic);
        }
        if self.diagnostics.len() > MAX_FAULTS {
            self.diagnostics.sort_by_key(|fault| !fault.is_error());
            let more = self.diagnostics.split_off(MAX_FAULTS).len();
            self.diagnostics[MAX_FAULTS - 1].notes.push(format!("{more} more such faults are not shown"));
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
            match self.files.open(&package, path) {
                Ok(source) => self.add(source, call.in_library, true),
                Err(OpenError::Unfit(fault)) => self.fault(fault, true, None),
                Err(OpenError::Read(_)) => {}
            }
            if self.excess.is_some() {
                return;
            }
        }
    }

    fn add_loaded(&mut self, source: Arc<Source>, in_library: bool, call: &Call) {
        if let Some(caller) = call.certain_in() {
            self.always_loads.entry(caller).or_default().push(source.name().to_owned());
        }
        self.add(source, in_library, call.is_optional);
    }

    fn add(&mut self, source: Arc<Source>, in_library: bool, is_optional: bool) {
        if self.seen.insert(source.name().to_owned()) {
            self.pending.push_back((source, in_library, is_optional));
        }
    }

    /// Opens what a call loads. Returns false if its arguments are not known.
    fn follow(&mut self, call: &Call, role: Role, catalog: &Catalog) -> bool {
        let args: Option<Vec<_>> = call.args.iter().map(|arg| arg.value(&self.loads.constants)).collect();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let fault = match args.as_deref() {
            Some([Literal::Str(path)]) => match self.files.open_beside(&call.place.source, &text(path)) {
                Ok(source) => {
                    self.add_loaded(source, call.in_library, call);
                    return true;
                }
                Err(OpenError::Unfit(error)) => error,
                Err(OpenError::Read(why)) => {
                    let error = Diagnostic::error(
                        "missing-file",
                        format!("cannot require \"{}\": {why}", text(path)),
                    );
                    let error = match self.similar_file(call, &text(path)) {
                        Some(meant) => error.help(format!("did you mean \"{meant}\"?")),
                        None => error,
                    };
                    encoding::explain_path(error.at(call.place.clone(), ""), &text(path))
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
                self.imports.push(Import { library, alias: text(alias), place: call.place.clone() });
                return true;
            }
            _ => return false,
        };
        self.report(fault, call)
    }

    /// The file at or below the caller's folder that a path may be a slip for.
    fn similar_file(&self, call: &Call, path: &str) -> Option<String> {
        let (package, caller) = self
            .files
            .origin(&call.place.source)
            .filter(|_| self.faults.len() < MAX_FAULTS && !call.is_optional)?;
        let (folder, files) = (&caller[..caller.rfind('/').map_or(0, |slash| slash + 1)], package.files());
        let others =
            || files.iter().filter(|&file| file != caller).filter_map(|file| file.strip_prefix(folder));
        let meant = suggest(path, others()).or_else(|| suggest(&format!("{path}.nut"), others()));
        meant.filter(|&meant| meant != path).map(str::to_owned)
    }

    fn report(&mut self, diagnostic: Diagnostic, call: &Call) -> bool {
        self.fault(diagnostic, call.is_optional, call.certain_in());
        true
    }
}
