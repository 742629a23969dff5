//! Finds the tests of a folder, without running anything.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use coupler_content::Package;
use coupler_diagnostics::{Diagnostic, Place};
use coupler_squirrel_syntax::ast::File;
use coupler_squirrel_syntax::{outline, parse};

use crate::addon::Files;

/// Where an add-on's folder keeps its tests.
pub const TESTS_FOLDER: &str = "tests";
const PREFIX: &str = "test_";

pub struct Suite {
    pub(super) package: Package,
    /// By file, and in each as they are written.
    pub tests: Vec<Test>,
    /// Why some files, or some tests, cannot be run.
    pub faults: Vec<Diagnostic>,
}

pub struct Test {
    /// The name of its file, without the folder and `.nut`.
    pub group: String,
    pub function: String,
    pub place: Place,
    /// Its file, from the top of the folder.
    pub(super) path: String,
    pub(super) tree: Arc<File>,
}

impl Test {
    /// Such as `growth::test_small_towns`.
    pub fn name(&self) -> String {
        format!("{}::{}", self.group, self.function)
    }
}

impl Suite {
    /// Every `test_*` function in `folder/tests/*.nut`.
    pub fn find(folder: &Path) -> Self {
        let mut suite = Self { package: Package::of_folder(folder), tests: Vec::new(), faults: Vec::new() };
        for path in suite.package.list(TESTS_FOLDER) {
            let name = path.rsplit('/').next().unwrap_or_default();
            // Editors and archivers leave hidden files of the same extension.
            if name.to_ascii_lowercase().ends_with(".nut") && !name.starts_with('.') {
                let outcome = suite.read(&path, &name[..name.len() - ".nut".len()]);
                suite.faults.extend(outcome.err());
            }
        }
        suite
    }

    /// The folder that the tests are in.
    pub fn package(&self) -> &Package {
        &self.package
    }

    fn read(&mut self, path: &str, group: &str) -> Result<(), Diagnostic> {
        let source = Files::default().open_required(&self.package, path)?;
        let file = Arc::new(parse(&source)?);
        let mut seen = BTreeMap::new();
        let mut enclosing_end = 0;
        for heading in outline(&file) {
            let is_outermost = heading.end > enclosing_end;
            enclosing_end = enclosing_end.max(heading.end);
            let is_test = |name: &String| name.starts_with(PREFIX) && !name.contains('.') && is_outermost;
            let Some(function) = heading.name.filter(is_test) else { continue };
            let place = Place::new(&source, heading.span);
            match seen.insert(function.clone(), place.clone()) {
                None => self.tests.push(Test {
                    group: group.to_owned(),
                    function,
                    place,
                    path: path.to_owned(),
                    tree: Arc::clone(&file),
                }),
                Some(first) => self.faults.push(
                    Diagnostic::error("duplicate-test", format!("{function} is defined twice"))
                        .at(place, "this one would hide the other")
                        .at(first, ""),
                ),
            }
        }
        Ok(())
    }
}
