//! What is wrong, where, and what to do about it.

use std::fmt;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;
use serde::ser::SerializeStruct;

use crate::Place;

/// Laying out an excerpt takes far longer than reading its line, and a generated file may be a single line.
const LONGEST_EXCERPT: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Note,
    Warning,
    Error,
}

/// A place that a diagnostic points at.
#[derive(Clone, Debug)]
pub struct Label {
    pub place: Place,
    pub message: String,
}

impl Label {
    /// Only the first line of a span is shown: a span may cover a whole function.
    fn excerpt(&self) -> Vec<Element<'_>> {
        let Place { source, span } = &self.place;
        let (number, line) = (self.place.line() as usize, source.line_span(self.place.line()));
        let text = Some(self.message.as_str()).filter(|text| !text.is_empty());
        if line.range().len() > LONGEST_EXCERPT {
            let origin = Origin::path(source.name()).line(number).char_column(self.place.column() as usize);
            return [origin.into()]
                .into_iter()
                .chain(text.map(|it| Level::NOTE.message(it).into()))
                .collect();
        }
        let within = |at: u32| (at.clamp(line.start, line.end) - line.start) as usize;
        let mark = AnnotationKind::Primary.span(within(span.start)..within(span.end)).label(text);
        let snippet = Snippet::source(&source.text()[line.range()]).line_start(number).path(source.name());
        vec![snippet.annotation(mark).into()]
    }
}

impl Serialize for Label {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut label = serializer.serialize_struct("Label", 4)?;
        label.serialize_field("file", self.place.source.name())?;
        label.serialize_field("line", &self.place.line())?;
        label.serialize_field("column", &self.place.column())?;
        label.serialize_field("message", &self.message)?;
        label.end()
    }
}

/// A message for the user. Displays as plain text with source excerpts.
#[derive(Clone, Debug, Serialize)]
pub struct Diagnostic {
    pub severity: Severity,
    /// A stable name in kebab case, such as `syntax-error`.
    pub code: &'static str,
    pub message: String,
    pub labels: Vec<Label>,
    pub notes: Vec<String>,
    pub help: Option<Box<str>>,
}

impl Diagnostic {
    pub fn new(severity: Severity, code: &'static str, message: impl Into<String>) -> Self {
        Self { severity, code, message: message.into(), labels: Vec::new(), notes: Vec::new(), help: None }
    }

    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    /// The error for a file or folder that cannot be read.
    pub fn unreadable(name: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::error("unreadable-input", format!("cannot read {name}: {cause}"))
    }

    /// Points at a place. The label may be empty.
    pub fn at(mut self, place: Place, label: impl Into<String>) -> Self {
        self.labels.push(Label { place, message: label.into() });
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Says what the user can do about it.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into().into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The text for a terminal, without a final line break.
    pub fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let group = Group::with_title(level.primary_title(&self.message).id(self.code))
            .elements(self.labels.iter().flat_map(Label::excerpt))
            .elements(self.notes.iter().map(|note| Level::NOTE.message(note)))
            .elements(self.help.as_deref().map(|help| Level::HELP.message(help)));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;

    #[test]
    fn shows_file_line_and_excerpt() {
        let source = Source::new("main.nut", "local a;\r\nlocal é = ;\r\n");
        let text = Diagnostic::error("syntax-error", "expression expected")
            .at(Place::new(&source, 21..22), "here")
            .help("add a value")
            .to_string();
        for part in
            ["error[syntax-error]: expression expected", "main.nut:2:11", "local é = ;", "add a value"]
        {
            assert!(text.contains(part), "{part} is not in {text}");
        }
    }

    #[test]
    fn a_very_long_line_is_named_and_not_shown() {
        let source = Source::new("map.nut", format!("\n{}?", "é".repeat(LONGEST_EXCERPT)));
        let end = source.text().len();
        let text =
            Diagnostic::error("x", "stray").at(Place::new(&source, end - 1..end), "this one").to_string();
        assert!(text.contains("map.nut:2:10001") && text.contains("this one") && text.len() < 200, "{text}");
    }

    #[test]
    fn points_at_the_end_of_a_file() {
        for (text, line) in [("", 1), ("{", 1), ("{\n", 2)] {
            let place = Place::new(&Source::new("f", text), text.len()..text.len());
            assert_eq!(place.line(), line);
            assert!(Diagnostic::error("x", "cut short").at(place, "").to_string().contains("cut short"));
        }
    }
}
