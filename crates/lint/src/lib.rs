//! Finds mistakes in a script without running it.
//!
//! Squirrel has no declarations to go by, so the analysis goes by names, and says nothing where it is in doubt.
//! `names` gathers what the program defines. `walk` follows scopes and hands each use to the `rules`.
//! `reach` works out whether the script can get to a finding, which decides between error and warning.

mod flags;
mod names;
mod reach;
mod rules;
mod scope;
mod survey;
mod tree;
mod walk;

use coupler_content::Strings;
use coupler_diagnostics::{Diagnostic, Place};
use coupler_script_api::{Dialect, ParsedFile, Program, SettingNames};

/// A script, with all that its code can refer to.
pub struct Subject<'a> {
    pub program: Program<'a>,
    /// Whether every file and library that it names was found. If not, any name may be defined there.
    pub is_complete: bool,
    /// The names of the files that only a `require` with a computed path could load.
    pub optional_files: Vec<&'a str>,
    /// Whether it is sure to come to such a `require`.
    pub needs_optional_file: bool,
    /// The Squirrel that gives it the API of its version.
    pub adapters: ParsedFile<'a>,
    pub dialect: Dialect,
    pub main_class: &'a str,
    /// Where `info.nut` names that class.
    pub main_class_place: Place,
    /// The settings that its `info.nut` declares.
    pub settings: Vec<&'a str>,
    pub game_settings: &'a dyn SettingNames,
    pub strings: &'a Strings,
    /// What the root table holds before the API is added.
    pub globals: &'a [String],
    /// The methods that tables, arrays and the other types have by themselves.
    pub builtin_methods: &'a [String],
}

/// The mistakes in a script, in the order of its files and lines.
pub fn lint(subject: &Subject) -> Vec<Diagnostic> {
    let names = survey::survey(subject);
    let flags = flags::Flags::of(&subject.program.own_files);
    let mut walk = walk::Walk::new(subject, &names, &flags);
    subject.program.own_files.iter().for_each(|&file| walk.file(file, false));
    subject.program.library_files.iter().for_each(|&file| walk.file(file, true));
    let (bodies, findings) = walk.finish();
    let mut found = reach::judge(subject, &bodies, findings);
    rules::texts::say_once_that_there_are_no_strings(&mut found);
    found.extend(rules::main_class::unstartable(subject, &names));
    found.extend(rules::saving::save_without_load(subject, &names));
    found.extend(rules::reloading::null_after_reload(subject, &names, &flags));
    found
}
