mod grants;
mod inference;
mod table;

use coupler_diagnostics::{Place, Source};
use coupler_script_api::{Import, Inference, ParsedFile, Program, SettingNames, infer};

struct Settings;

impl SettingNames for Settings {
    fn full_name(&self, name: &str) -> Option<String> {
        self.all().into_iter().find(|full| full == name || full.split_once('.').unwrap().1 == name)
    }

    fn all(&self) -> Vec<String> {
        ["economy.town_growth_rate", "economy.inflation", "difficulty.max_loan"].map(String::from).into()
    }
}

const IMPORT: &str = r#"import("test.library", "Lib", 1)"#;

/// Infers from a `main.nut` and a library whose class is `Library`, which [`IMPORT`] imports.
fn inferred(main: &str, library: &str) -> Inference {
    let sources = [Source::new("main.nut", main), Source::new("library/main.nut", library)];
    let trees = sources.each_ref().map(|source| coupler_squirrel_syntax::parse(source).unwrap());
    let file = |index: usize| vec![ParsedFile { source: &sources[index], tree: &trees[index] }];
    let call = main.find(IMPORT).map(|at| Place::new(&sources[0], at..at + IMPORT.len()));
    let imports = call.iter().map(|call| Import { call, alias: "Lib", class: "Library" }).collect();
    infer(&Program { own_files: file(0), library_files: file(1), imports }, &Settings)
}
