//! Changes to a source text that leave everything else as it is, on the same lines.

use coupler_diagnostics::Span;

struct Edit {
    /// The node that the change belongs to. A piece of the text has the change only if it has all of that node.
    node: Span,
    replaced: Span,
    text: String,
}

/// Changes at one position apply in the order in which they were made.
pub struct Edits<'a> {
    source: &'a str,
    edits: Vec<Edit>,
}

impl<'a> Edits<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, edits: Vec::new() }
    }

    pub fn replace(&mut self, node: Span, replaced: Span, text: impl Into<String>) {
        let lines = self.source[replaced.range()].matches('\n').count();
        self.edits.push(Edit { node, replaced, text: text.into() + &"\n".repeat(lines) });
    }

    pub fn insert(&mut self, node: Span, at: u32, text: impl Into<String>) {
        self.replace(node, Span { start: at, end: at }, text);
    }

    pub fn finish(mut self) -> Edited<'a> {
        self.edits.sort_by_key(|edit| edit.replaced.start);
        Edited(self)
    }
}

pub struct Edited<'a>(Edits<'a>);

impl Edited<'_> {
    pub fn whole(&self) -> String {
        self.piece((0..self.0.source.len()).into())
    }

    pub fn piece(&self, span: Span) -> String {
        self.piece_with(span, &[])
    }

    /// A piece in which some nodes, given in the order of the source, have other texts.
    pub fn piece_with(&self, span: Span, nodes: &[(Span, String)]) -> String {
        let Edits { source, edits } = &self.0;
        let contains = |outer: Span, inner: Span| outer.start <= inner.start && inner.end <= outer.end;
        let first = edits.partition_point(|edit| edit.replaced.start < span.start);
        let edits = edits[first..].iter().take_while(|edit| edit.replaced.start <= span.end);
        let is_taken_over = |edit: &Edit| {
            let before = nodes.partition_point(|(node, _)| node.start <= edit.node.start);
            nodes[..before].last().is_some_and(|(node, _)| contains(*node, edit.node))
        };
        let mut changes: Vec<_> = edits
            .filter(|edit| contains(span, edit.node) && !is_taken_over(edit))
            .map(|edit| (edit.replaced, &edit.text))
            .chain(nodes.iter().map(|(node, text)| (*node, text)))
            .collect();
        changes.sort_by_key(|(replaced, _)| replaced.start);

        let (mut piece, mut at) = (String::new(), span.start as usize);
        for (replaced, text) in changes {
            piece += &source[at..replaced.start as usize];
            piece += text;
            at = replaced.end as usize;
        }
        piece + &source[at..span.end as usize]
    }
}
