//! Text files and positions in them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A decoded text file, under the name that users know it by.
pub struct Source {
    name: String,
    text: String,
    line_starts: Vec<u32>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        let text = text.into();
        let after_breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(after_breaks).collect();
        Arc::new(Self { name: name.into(), text, line_starts })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line that holds a byte offset, counted from 1.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// The span of a line, counted from 1, without its line break.
    pub fn line_span(&self, line: u32) -> Span {
        let start_of =
            |index: u32| self.line_starts.get(index as usize).map_or(self.text.len(), |&at| at as usize);
        let start = start_of(line.max(1) - 1);
        let whole = &self.text[start..start_of(line.max(1))];
        let text = whole.strip_suffix("\r\n").or(whole.strip_suffix('\n')).unwrap_or(whole);
        Span::from(start..start + text.len())
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Span { start: range.start as u32, end: range.end as u32 }
    }
}

/// A span together with its file. Displays as `file:line`.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Span,
}

impl Place {
    pub fn new(source: &Arc<Source>, span: impl Into<Span>) -> Self {
        Self { source: Arc::clone(source), span: span.into() }
    }

    pub fn line(&self) -> u32 {
        self.source.line_of(self.span.start)
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> u32 {
        let line = self.source.line_span(self.line());
        let before = self.source.text.get(line.start as usize..self.span.start as usize);
        before.map_or(0, |text| text.chars().count() as u32) + 1
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line())
    }
}
