//! Hands the checked scripts to the lints.

use coupler_diagnostics::Diagnostic;
use coupler_lint::Subject;
use coupler_script_api::{ParsedFile, infer};
use coupler_squirrel_vm::{Value, Vm};

use super::{Checked, Prepared};
use crate::addon::{Info, Program};
use crate::capabilities::GameSettings;
use crate::script::compat;

impl Checked {
    /// The mistakes in the scripts' code. None of them keeps a script from starting, as none does in the game.
    pub fn lint(&self, is_wanted: impl Fn(&Info) -> bool) -> Vec<Diagnostic> {
        let mut vm = Vm::new(usize::MAX);
        vm.install_math();
        let text = |name| if let Value::Str(name) = name { Some(name.to_text().into_owned()) } else { None };
        let globals = vm.root().entries().into_iter().filter_map(|(name, _)| text(name));
        let globals: Vec<_> = globals.chain(["require", "import"].map(String::from)).collect();
        let builtin_methods: Vec<_> = vm.builtin_methods().into_iter().filter_map(text).collect();
        // An AI may be selected once for each company.
        let mut seen = std::collections::BTreeSet::new();
        let distinct =
            self.scripts.iter().filter(|it| is_wanted(&it.info) && seen.insert(it.info.package.location()));
        distinct.flat_map(|script| self.lint_script(script, &globals, &builtin_methods)).collect()
    }

    /// The formats that the scripts send over the bridge, and that no NewGRF of this world declares.
    pub fn undeclared_formats(&self, world: &coupler_world::World) -> Vec<Diagnostic> {
        let mut seen = std::collections::BTreeSet::new();
        let distinct = self.scripts.iter().filter(|script| seen.insert(script.info.package.location()));
        let check = |script: &Prepared| {
            let inference = infer(&Program::load(&script.info, &self.catalog).code(), &GameSettings);
            crate::bridge::undeclared_formats(&script.info.name, &inference, world)
        };
        distinct.flat_map(check).collect()
    }

    fn lint_script(
        &self,
        script: &Prepared,
        globals: &[String],
        builtin_methods: &[String],
    ) -> Vec<Diagnostic> {
        let (info, program) = (&script.info, Program::load(&script.info, &self.catalog));
        let source = compat::source(info.dialect());
        let tree = match coupler_squirrel_syntax::parse(&source) {
            Ok(tree) => tree,
            Err(error) => return vec![error],
        };
        let optional = program.units.iter().filter(|unit| unit.is_optional);
        coupler_lint::lint(&Subject {
            program: program.code(),
            is_complete: program.diagnostics.is_empty() && !program.has_computed_imports,
            optional_files: optional.map(|unit| unit.source.name()).collect(),
            needs_optional_file: program.needs_optional_file,
            adapters: ParsedFile { source: &source, tree: &tree },
            dialect: info.dialect(),
            main_class: &info.class,
            main_class_place: info.place_of("CreateInstance"),
            settings: info.settings.iter().map(|setting| setting.name.as_str()).collect(),
            game_settings: &GameSettings,
            strings: &script.strings,
            globals,
            builtin_methods,
        })
    }
}
