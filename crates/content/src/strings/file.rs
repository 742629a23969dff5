//! Reads `lang/*.txt`.
//!
//! The game survives some mistakes in these files, and for others drops every string of the script,
//! which then dies at its first `GSText.STR_...`. Both are mirrored, with a warning that says which.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Place, Severity, Source};

use super::plural::PluralRule;
use super::template::{Piece, Template};
use super::{Entry, Language, Strings, folder};
use crate::input::from_utf16;
use crate::{File, Package};

pub const CODE: &str = "language-file";
const MARK: &str = "\u{feff}";
const MAX_STRINGS: usize = 65_535;
/// The game takes the rest of a longer line for a line of its own.
pub const MAX_LINE: usize = 2047;
const MAX_WARNINGS: usize = 10;

/// A `NAME :text` line.
struct Line {
    name: String,
    text: String,
    place: Place,
}

impl Line {
    /// The place of some bytes of the string's text.
    fn place_of(&self, bytes: &Range<usize>) -> Place {
        let line = self.place.span.range();
        let start = self.place.source.text()[line.clone()].find(&self.text).map(|at| line.start + at);
        Place::new(&self.place.source, start.map_or(line, |start| start + bytes.start..start + bytes.end))
    }
}

struct LanguageFile {
    language: String,
    rule: PluralRule,
    lines: Vec<Line>,
}

/// Whether the game refuses a string with this character.
pub fn is_banned(c: char) -> bool {
    matches!(c, '\0'..='\u{1f}' | '\u{200b}' | '\u{e000}'..='\u{f8ff}' | '\u{fff0}'..='\u{ffff}')
}

/// Drops a byte order mark, unless that would change the strings' numbers. The game takes the mark for text, and
/// so a comment after it for a string if it has a colon.
pub fn without_mark(bytes: &[u8]) -> &[u8] {
    let is_string = |rest: &[u8]| {
        matches!(rest, [b'#' | b';' | b' ', ..])
            && rest.iter().take_while(|&&it| it != b'\n').any(|&it| it == b':')
    };
    bytes.strip_prefix(MARK.as_bytes()).filter(|rest| !is_string(rest)).unwrap_or(bytes)
}

/// A mistake for which the game loads no strings at all.
fn refusal(place: &Place, cause: impl Into<String>) -> Diagnostic {
    Diagnostic::warning(CODE, cause)
        .at(place.clone(), "")
        .note("because of this the game loads none of the script's strings, and neither does Coupler")
}

pub fn load(package: &Package, warnings: &mut Vec<Diagnostic>) -> Result<Strings, Diagnostic> {
    let mut files = folder::read(package)?.into_iter();
    let Some(english) = files.next() else { return Ok(Strings::default()) };
    let english = LanguageFile::read(&english?, warnings)?;
    let mut numbers = HashMap::new();
    let mut entries = Vec::new();
    let mut pieces = Vec::new();
    for line in &english.lines {
        let refuse = |cause| refusal(&line.place, cause);
        if line.name.contains('.') {
            return Err(refuse(format!("{} has a case, and a script's languages have none", line.name)));
        }
        if numbers.insert(line.name.as_str(), entries.len()).is_some() {
            return Err(refuse(format!("{} is defined twice", line.name)));
        }
        if entries.len() == MAX_STRINGS {
            return Err(refuse(format!("a script has at most {MAX_STRINGS} strings")));
        }
        let template = Template::parse(&line.text).map_err(refuse)?;
        if let Some((cause, bytes)) = template.cut_short.as_ref().filter(|_| warnings.len() < MAX_WARNINGS) {
            warnings.push(Diagnostic::warning(CODE, cause).at(line.place_of(bytes), "the string ends here"));
        }
        pieces.push(template.compile(&template, english.rule, false).map_err(refuse)?);
        entries.push(Entry { name: line.name.clone(), place: line.place.clone(), template });
    }

    let mut languages = vec![Language {
        name: english.language.clone(),
        strings: pieces.into_iter().enumerate().collect(),
        rule: english.rule,
    }];
    let mut stale = Vec::new();
    for file in files {
        let file = LanguageFile::read(&file?, warnings)?;
        let mut misfits = Vec::new();
        let strings = file.translate(&english, &entries, &numbers, &mut stale, &mut misfits)?;
        warnings.extend(misfit_warning(&misfits));
        languages.push(Language { name: file.language, strings, rule: file.rule });
    }
    if let Some(first) = stale.first() {
        let mut files: Vec<_> = stale.iter().map(|place| place.source.name()).collect();
        files.dedup();
        let message =
            format!("the game ignores translated strings: {} in {} of the files", stale.len(), files.len());
        let why = "english.txt has no string of this name";
        warnings.push(Diagnostic::new(Severity::Note, "translation", message).at(first.clone(), why));
    }
    Ok(Strings { entries, languages, ..Strings::default() })
}

/// A translated string whose codes are not those of the English.
struct Misfit<'a> {
    line: &'a Line,
    template: Template,
    english: &'a Entry,
}

/// One warning for all of a file's misfits, which explains the first.
fn misfit_warning(misfits: &[Misfit]) -> Option<Diagnostic> {
    let (Misfit { line, template, english }, others) = misfits.split_first()?;
    let message = format!("this translation of {} has other codes than the English", english.name);
    let mut warning = Diagnostic::warning("translation", message)
        .at(line.place.clone(), format!("has {}", template.list_codes(false)))
        .at(english.place.clone(), format!("asks for {}", english.template.list_codes(true)))
        .note("the game shows the English in its place");
    if !others.is_empty() {
        let lines: Vec<_> =
            others.iter().take(MAX_WARNINGS).map(|it| it.line.place.line().to_string()).collect();
        let more = if others.len() > lines.len() { ", ..." } else { "" };
        warning =
            warning.note(format!("the same goes for {} more: line {}{more}", others.len(), lines.join(", ")));
    }
    Some(warning)
}

impl LanguageFile {
    fn read(file: &File, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let bytes = without_mark(&file.bytes);
        let source: Arc<Source> = Source::new(&file.name, String::from_utf8_lossy(bytes));
        if from_utf16(bytes).is_some() {
            return Err(refusal(&Place::new(&source, 0..0), "the file is in UTF-16").help("save it as UTF-8"));
        }
        if file.bytes.starts_with(MARK.as_bytes()) {
            let effect = match bytes.len() < file.bytes.len() {
                true => "Coupler skips it; the game takes it for part of the first line",
                false => "so the comment on the first line counts as a string, here as in the game",
            };
            warnings.push(
                Diagnostic::warning(CODE, format!("{} starts with a byte order mark", file.name))
                    .note(effect)
                    .help("save the file as UTF-8 without a byte order mark"),
            );
        }
        let name = file.path.rsplit('/').next().and_then(|name| name.split('.').next());
        let language = name.unwrap_or_default().to_lowercase();
        let mut read = LanguageFile { language, rule: PluralRule::default(), lines: Vec::new() };
        for (whole, number) in bytes.split(|&byte| byte == b'\n').zip(1..) {
            let place = Place::new(&source, source.line_span(number));
            for line in whole.chunks(MAX_LINE) {
                read.add(line, &place).map_err(|cause| refusal(&place, cause))?;
            }
        }
        Ok(read)
    }

    fn add(&mut self, bytes: &[u8], place: &Place) -> Result<(), String> {
        let text = String::from_utf8_lossy(bytes);
        let line = text.trim_end_matches(['\r', ' ']);
        if let Some(pragma) = line.strip_prefix("##").filter(|rest| !rest.starts_with('#')) {
            self.rule = PluralRule::from_pragma(pragma)?;
            return Ok(());
        }
        if line.is_empty() || line.starts_with(['#', ';', ' ']) {
            return Ok(());
        }
        if std::str::from_utf8(bytes).is_err() {
            return Err("the file is not in UTF-8".into());
        }
        let (name, text) = line.split_once(':').ok_or("the line has no colon after the string's name")?;
        if let Some(banned) = text.chars().find(|&c| is_banned(c)) {
            return Err(format!("a string may not contain the character U+{:04X}", banned as u32));
        }
        let name = name.trim_end_matches([' ', '\t']).to_owned();
        self.lines.push(Line { name, text: text.to_owned(), place: place.clone() });
        Ok(())
    }

    /// The strings that this file translates, by number. Lines that the game passes over go to `stale`
    /// if the English lacks them, and else to `misfits`.
    fn translate<'a>(
        &'a self,
        english: &LanguageFile,
        entries: &'a [Entry],
        numbers: &HashMap<&str, usize>,
        stale: &mut Vec<Place>,
        misfits: &mut Vec<Misfit<'a>>,
    ) -> Result<HashMap<usize, Vec<Piece>>, Diagnostic> {
        let mut strings = HashMap::new();
        for line in &self.lines {
            let refuse = |cause| refusal(&line.place, cause);
            let (name, case) = line.name.split_once('.').map_or((&*line.name, None), |(a, b)| (a, Some(b)));
            let Some(&number) = numbers.get(name) else {
                stale.push(line.place.clone());
                continue;
            };
            if case.is_none() && strings.contains_key(&number) {
                return Err(refuse(format!("{name} is defined twice")));
            }
            let original = &entries[number].template;
            let template = Template::parse(&line.text).map_err(refuse)?;
            // A bad code is survived only in a string that nobody has translated.
            for (template, line) in [(original, &english.lines[number]), (&template, line)] {
                if let Some((cause, bytes)) =
                    template.cut_short.as_ref().filter(|_| self.language != "english")
                {
                    return Err(refusal(&line.place_of(bytes), format!("{cause} in a translated string")));
                }
            }
            if !template.translates(original) {
                misfits.push(Misfit { line, template, english: &entries[number] });
            } else if case.is_some() {
                return Err(refuse(format!("{} has a case, and a script's languages have none", line.name)));
            } else if !line.text.is_empty() {
                strings.insert(number, template.compile(original, self.rule, false).map_err(refuse)?);
            }
        }
        Ok(strings)
    }
}
