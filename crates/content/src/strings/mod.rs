//! A script's language files, and its texts as the game would show them.

mod codes;
mod file;
mod flatten;
mod folder;
mod numbers;
mod plural;
mod render;
mod signature;
mod template;
#[cfg(test)]
mod tests;
mod units;
mod wording;

use std::borrow::Cow;
use std::collections::HashMap;

use coupler_diagnostics::{Diagnostic, Place};

use crate::Package;
use flatten::Flattened;
use plural::PluralRule;
use render::Renderer;
pub use signature::{Signature, Takes};
use template::{Piece, Template};
pub use wording::{Joined, Section, Wording};

/// A string by its number, with parameters: what a `GSText` holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub string: u32,
    pub params: Vec<Param>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Param {
    Int(i64),
    Raw(String),
    Text(Text),
}

/// A line that the game writes to a script's log when parameters do not fit a string's codes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Complaint {
    /// Logged as an error rather than a warning. Neither stops the script.
    pub is_error: bool,
    pub message: String,
}

/// The kinds of thing that a text can name by ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Town,
    Industry,
    Company,
    President,
    Station,
    Waypoint,
    Vehicle,
    Engine,
    Group,
    Sign,
    Depot,
}

/// What a text is rendered for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// To be read, without colours and fonts.
    Plain,
    /// To name a sign, a town or the like. Each colour, font, symbol and line break becomes a `?`.
    Name,
}

/// How texts speak of a cargo.
#[derive(Clone, Debug)]
pub struct Cargo {
    /// `Coal`
    pub name: String,
    /// A language string that takes the amount: `{WEIGHT_LONG} of coal`.
    pub long: String,
    /// The same without the cargo's name: `{WEIGHT_LONG}`.
    pub short: String,
}

/// What rendering needs to know of the world.
pub trait Names {
    /// `None` if there is no such thing.
    fn name(&self, named: Named, id: i64) -> Option<String>;
    fn is_human(&self, company: i64) -> bool;
    /// A game setting, such as `locale.currency`. `None` selects the game's default.
    fn setting(&self, name: &str) -> Option<i64>;
    fn cargo(&self, id: i64) -> Option<Cargo>;
}

#[derive(Clone, Debug)]
struct Entry {
    name: String,
    place: Place,
    template: Template,
}

#[derive(Clone, Debug)]
struct Language {
    name: String,
    rule: PluralRule,
    /// By string number. A translation may lack some.
    strings: HashMap<usize, Vec<Piece>>,
}

/// The strings of one script, numbered in the order of `lang/english.txt`.
#[derive(Clone, Debug, Default)]
pub struct Strings {
    entries: Vec<Entry>,
    /// English first.
    languages: Vec<Language>,
    selected: usize,
    has_many_params: bool,
    is_refused: bool,
}

impl Strings {
    /// Reads a package's `lang` folder. Only passing a limit is an error: where the game would load no
    /// strings, the table is empty and a warning gives the cause.
    pub fn load(package: &Package) -> (Strings, Vec<Diagnostic>) {
        let mut warnings = Vec::new();
        let strings = file::load(package, &mut warnings).unwrap_or_else(|refusal| {
            warnings.push(refusal);
            Strings { is_refused: true, ..Strings::default() }
        });
        (strings, warnings)
    }

    /// Whether a mistake in a language file is why there are no strings.
    pub fn is_refused(&self) -> bool {
        self.is_refused
    }

    /// The strings' names in the order of their numbers.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    pub fn name(&self, string: u32) -> &str {
        self.entries.get(string as usize).map_or("STR_UNDEFINED", |entry| &entry.name)
    }

    /// The languages by their file names, English first.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.languages.iter().map(|language| language.name.as_str())
    }

    /// Renders in this language from now on, if the script has it.
    pub fn select(&mut self, language: &str) -> bool {
        let found = self.languages().position(|name| name.eq_ignore_ascii_case(language));
        found.map(|index| self.selected = index).is_some()
    }

    /// Follows API 15, under which a text may have more than 20 parameters, and may lack none.
    pub fn allow_many_params(&mut self) {
        self.has_many_params = true;
    }

    fn fixed_row(&self) -> Option<usize> {
        (!self.has_many_params).then_some(flatten::FIXED_ROW)
    }

    /// What the game logs each time that a script hands it this text. An error kills the script.
    pub fn check(&self, text: &Text) -> Result<Vec<Complaint>, String> {
        Flattened::new(self, text).map(|flat| flat.complaints)
    }

    /// The text as the game shows it, without colours and fonts.
    pub fn render(&self, text: &Text, names: &dyn Names) -> String {
        self.render_counting(Form::Plain, text, names).0
    }

    /// Also gives how many pieces of strings that went through, which a short text may hide.
    pub fn render_counting(&self, form: Form, text: &Text, names: &dyn Names) -> (String, usize) {
        match Flattened::new(self, text) {
            Ok(flat) => {
                let mut renderer = Renderer::new(self, names, &flat.row, form);
                renderer.string(text.string, 0);
                renderer.finish()
            }
            Err(cause) => (format!("({cause})"), 0),
        }
    }

    /// A string in the selected language. English stands in, under that language's plural rule.
    fn pieces(&self, string: u32) -> Option<Cow<'_, [Piece]>> {
        let english = &self.entries.get(string as usize)?.template;
        let language = &self.languages[self.selected];
        match language.strings.get(&(string as usize)) {
            Some(pieces) => Some(pieces.into()),
            None => english.compile(english, language.rule, true).ok().map(Cow::Owned),
        }
    }
}
