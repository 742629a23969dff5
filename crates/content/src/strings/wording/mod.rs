//! A script's language files as material for another's.
//!
//! In the game one bad line can cost a script every string. Among joined scripts it would cost them all, so
//! here a mistake costs only its own line, and what is written out has none.

mod join;
mod phrase;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};

use coupler_diagnostics::{Diagnostic, Place, Source};

use super::codes::{Code, Shows};
use super::file::{CODE, MAX_LINE, is_banned, without_mark};
use super::plural::PluralRule;
use super::template::Template;
use crate::input::from_utf16;
use crate::{File, Package};
pub use join::{Joined, Section};
use phrase::Phrase;

const ENGLISH: &str = "english";
/// Leaves room in a line for every parameter.
const MAX_NAME: usize = 500;

/// A script's strings in all its languages.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    names: Vec<String>,
    /// The English strings as they were parsed.
    templates: Vec<Template>,
    /// By the names that the game gives them. English has every string.
    languages: BTreeMap<String, Translation>,
}

#[derive(Clone, Debug, Default)]
struct Translation {
    rule: PluralRule,
    phrases: BTreeMap<usize, Phrase>,
}

/// The mistakes in one script's files. Only the first is shown.
#[derive(Default)]
struct Faults {
    first: Option<(Place, String)>,
    count: usize,
}

impl Faults {
    fn add(&mut self, place: &Place, cause: impl Into<String>) {
        self.count += 1;
        self.first.get_or_insert_with(|| (place.clone(), cause.into()));
    }

    fn report(self) -> Option<Diagnostic> {
        let (place, cause) = self.first?;
        let warning = Diagnostic::warning(CODE, format!("mistakes in language files: {}", self.count));
        Some(warning.at(place, cause).note("each is mended or left out, and costs no other string"))
    }
}

/// A `NAME :text` line.
struct Line {
    name: String,
    text: String,
    place: Place,
}

impl Wording {
    /// Reads a package's `lang` folder.
    pub fn load(package: &Package) -> (Wording, Vec<Diagnostic>) {
        let (mut files, mut warnings) = (Vec::new(), Vec::new());
        for file in super::folder::read(package).unwrap_or_else(|limit| vec![Err(limit)]) {
            file.map_or_else(|problem| warnings.push(problem), |file| files.push(file));
        }
        let (wording, faults) = Wording::read(&files);
        warnings.extend(faults);
        (wording, warnings)
    }

    /// Reads files whose paths end in `LANGUAGE.txt`. Without `english.txt` there are no strings.
    pub fn read(files: &[File]) -> (Wording, Option<Diagnostic>) {
        let mut wording = Wording::default();
        let is_english = |file: &&File| {
            file.path.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case("english.txt"))
        };
        let Some(english) = files.iter().find(is_english) else { return (wording, None) };
        let mut faults = Faults::default();
        let numbers = wording.add_english(english, &mut faults);
        for file in files {
            if let Some(language) = language_of(&file.path).filter(|it| !wording.languages.contains_key(it)) {
                let translation = wording.translation(file, &numbers, &mut faults);
                if !translation.phrases.is_empty() {
                    wording.languages.insert(language, translation);
                }
            }
        }
        (wording, faults.report())
    }

    /// The strings' names in the order of their numbers.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// For each position in each string: how many parameters it takes, and whether it shows another string.
    pub fn slots(&self) -> impl Iterator<Item = impl Iterator<Item = (u8, bool)>> {
        let describe = |code: &Code| (code.width() as u8, matches!(code.shows, Shows::String(_)));
        self.templates
            .iter()
            .map(move |it| it.slots.iter().map(move |slot| slot.map_or((1, false), describe)))
    }

    /// Whether its first strings have the names, order and parameters of `other`'s, so that a text that was made
    /// with those reads right with these.
    pub fn starts_with(&self, other: &Wording) -> bool {
        self.names.starts_with(&other.names)
            && self.templates.iter().zip(&other.templates).all(|(own, other)| own.slots == other.slots)
    }

    fn add_english(&mut self, file: &File, faults: &mut Faults) -> HashMap<String, usize> {
        let (rule, lines) = read_lines(file, true, faults);
        let (mut numbers, mut phrases) = (HashMap::new(), BTreeMap::new());
        for Line { name, text, place } in lines {
            if name.contains('.') || numbers.contains_key(&name) {
                faults.add(&place, format!("{name} has a case, or is defined twice"));
                continue;
            }
            let template = Template::parse(&text).unwrap_or_else(|cause| {
                faults.add(&place, cause);
                Template::parse(text.split('{').next().unwrap_or_default()).unwrap_or_default()
            });
            let (phrase, fault) = Phrase::new(&template, &template);
            let cut = template.cut_short.as_ref().map(|(cause, _)| cause.clone());
            if let Some(cause) = fault.or(cut).or_else(|| miscount(&phrase, rule)) {
                faults.add(&place, cause);
            }
            numbers.insert(name.clone(), self.names.len());
            phrases.insert(self.names.len(), phrase);
            self.names.push(name);
            self.templates.push(template);
        }
        self.languages.insert(ENGLISH.to_owned(), Translation { rule, phrases });
        numbers
    }

    fn translation(&self, file: &File, numbers: &HashMap<String, usize>, faults: &mut Faults) -> Translation {
        let (rule, lines) = read_lines(file, false, faults);
        let mut phrases = BTreeMap::new();
        for Line { name, text, place } in lines {
            let Some(&number) = numbers.get(name.split('.').next().unwrap_or_default()) else {
                continue;
            };
            let english = &self.templates[number];
            match Template::parse(&text) {
                _ if name.contains('.') || phrases.contains_key(&number) => {
                    faults.add(&place, format!("{name} has a case, or is defined twice"));
                }
                Err(cause) | Ok(Template { cut_short: Some((cause, _)), .. }) => faults.add(&place, cause),
                // The game passes over these too.
                Ok(template) if text.is_empty() || !template.translates(english) => {}
                Ok(template) => match Phrase::new(&template, english) {
                    (_, Some(cause)) => faults.add(&place, cause),
                    (phrase, None) => {
                        miscount(&phrase, rule).into_iter().for_each(|cause| faults.add(&place, cause));
                        phrases.insert(number, phrase);
                    }
                },
            }
        }
        Translation { rule, phrases }
    }
}

fn miscount(phrase: &Phrase, rule: PluralRule) -> Option<String> {
    let words = phrase.plurals().find(|&words| words != rule.forms())?;
    Some(format!("{{P}} needs {} words in this language, and has {words}", rule.forms()))
}

/// The language of a file, spelt as the game spells its own, such as `english_US`. No other would be chosen.
fn language_of(path: &str) -> Option<String> {
    let name = path.rsplit('/').next()?.split('.').next()?.to_ascii_lowercase();
    let is_plain = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    match name.rsplit_once('_') {
        _ if !is_plain || !(3..=40).contains(&name.len()) => None,
        Some((language, country)) if country.len() == 2 => {
            Some(format!("{language}_{}", country.to_ascii_uppercase()))
        }
        _ => Some(name),
    }
}

/// A file's plural rule and strings. An English line is kept if at all possible, since code names it.
fn read_lines(file: &File, is_english: bool, faults: &mut Faults) -> (PluralRule, Vec<Line>) {
    let decoded = from_utf16(&file.bytes);
    let bytes = decoded.as_ref().map_or(without_mark(&file.bytes), String::as_bytes);
    let source = Source::new(&file.name, String::from_utf8_lossy(bytes));
    if decoded.is_some() {
        faults.add(&Place::new(&source, 0..0), "the file is in UTF-16");
    }
    let (mut rule, mut lines) = (PluralRule::default(), Vec::new());
    for (bytes, number) in bytes.split(|&byte| byte == b'\n').zip(1..) {
        let place = Place::new(&source, source.line_span(number));
        let unicode = std::str::from_utf8(bytes).ok();
        let line = unicode.map_or_else(|| bytes.iter().copied().map(char::from).collect(), str::to_owned);
        let line = line.trim_end_matches(['\r', ' ']);
        if let Some(pragma) = line.strip_prefix("##").filter(|rest| !rest.starts_with('#')) {
            match PluralRule::from_pragma(pragma) {
                Ok(stated) => rule = stated,
                Err(cause) => faults.add(&place, cause),
            }
            continue;
        }
        if line.is_empty() || line.starts_with(['#', ';', ' ']) {
            continue;
        }
        let parts = line.split_once(':').map(|(name, text)| (name.trim_end_matches([' ', '\t']), text));
        let Some((name, text)) = parts.filter(|(name, _)| name.len() <= MAX_NAME) else {
            faults.add(&place, "the line does not start with a string's name and a colon");
            continue;
        };
        if unicode.is_none() {
            faults.add(&place, "the line is not in UTF-8");
        } else if line.len() > MAX_LINE {
            faults.add(&place, format!("the line is longer than {MAX_LINE} bytes"));
        } else if let Some(banned) = text.chars().find(|&c| is_banned(c)) {
            faults.add(&place, format!("a string may not contain the character U+{:04X}", banned as u32));
        }
        if unicode.is_some() || is_english {
            let text = text.replace('\t', " ").replace(is_banned, "");
            lines.push(Line { name: name.replace(is_banned, "_"), text, place });
        }
    }
    (rule, lines)
}
