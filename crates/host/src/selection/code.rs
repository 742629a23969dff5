//! The checked Game Scripts as source code, for those who pack them and do not run them.

use std::collections::BTreeSet;
use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Severity, Source};
use coupler_script_api::Grants;
use coupler_squirrel_syntax::ast;
use coupler_squirrel_vm::Vm;

use super::{Checked, Prepared};
use crate::addon::{Info, Program};

/// A Game Script, with all that it may load.
pub struct Code<'a> {
    pub own: Sources,
    /// Each library once, in the order of the first imports.
    pub libraries: Vec<Sources>,
    /// The settings that the user gave a value.
    pub chosen: Vec<(&'a str, i32)>,
    /// The names of the capabilities that the user took from it.
    pub denied: &'a BTreeSet<String>,
    /// What is missing from it. A file that does not compile is an error if the script is sure to load it.
    pub faults: Vec<Diagnostic>,
}

/// A script or a library, with its parsed files.
pub struct Sources {
    pub info: Info,
    pub files: Vec<SourceFile>,
}

pub struct SourceFile {
    /// From the top of its package.
    pub path: String,
    pub source: Arc<Source>,
    pub tree: ast::File,
}

impl Checked {
    /// The Game Scripts in load order.
    pub fn code(&self) -> Vec<Code<'_>> {
        self.scripts.iter().filter(|script| script.seat.is_none()).map(|it| self.code_of(it)).collect()
    }

    /// The capabilities of the Game Scripts, by their places in the load order.
    pub fn grants(&self) -> &Grants {
        self.capabilities.grants()
    }

    /// The names of the capabilities that the user lets every script hold.
    pub fn shared(&self) -> &BTreeSet<String> {
        &self.history.share
    }

    fn code_of<'a>(&'a self, script: &'a Prepared) -> Code<'a> {
        let program = Program::load(&script.info, &self.catalog);
        let mut own = Sources { info: script.info.clone(), files: Vec::new() };
        let mut libraries: Vec<Sources> = Vec::new();
        for import in program.imports {
            if libraries.iter().all(|it| it.info.package.location() != import.library.package.location()) {
                libraries.push(Sources { info: Info::clone(&import.library), files: Vec::new() });
            }
        }
        let mut faults = Vec::new();
        for unit in program.units {
            if let Err(mut fault) = Vm::new(usize::MAX).compile(&unit.source) {
                if !program.certain.contains(unit.source.name()) {
                    fault.severity = Severity::Warning;
                }
                faults.push(fault);
                continue;
            }
            let Some((package, path)) = program.files.origin(&unit.source) else { continue };
            let file =
                || SourceFile { path: path.to_owned(), source: unit.source.clone(), tree: unit.tree.clone() };
            // A library that lies within a script's folder may share a file with it.
            let holds = |it: &&mut Sources| it.info.package.location() == package.location();
            std::iter::once(&mut own)
                .chain(&mut libraries)
                .filter(holds)
                .for_each(|it| it.files.push(file()));
        }
        if program.has_computed_imports {
            let message = format!("{} works out at run time which library to import", script.info.name);
            let warning = Diagnostic::warning("missing-library", message);
            faults.push(warning.note("that library is not packed, and must be installed in the game"));
        }
        let denied = &self.history.member(script.id).denied;
        Code { own, libraries, chosen: script.settings.chosen().collect(), denied, faults }
    }
}
