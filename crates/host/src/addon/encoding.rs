//! Names the cause where the way that a source file was saved makes the game misread it.

use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Place, Source};

const CODE: &str = "source-encoding";

/// The game stops reading at a zero byte, and every ASCII character of such a file has one.
pub(super) fn refuse_wide(source: &Source) -> Result<(), Diagnostic> {
    if source.text().chars().take(2).all(|it| it != '\0') {
        return Ok(());
    }
    let message = format!(
        "{} is UTF-32, or UTF-16 without a byte order mark, which the game cannot read",
        source.name()
    );
    Err(Diagnostic::error(CODE, message).help("save it as UTF-8"))
}

/// A warning if a comment swallows the rest of a file whose lines end as on a classic Mac.
pub(super) fn lone_carriage_returns(source: &Arc<Source>) -> Option<Diagnostic> {
    let text = source.text().trim_end();
    let comment = text.find("//").filter(|&at| !text.contains('\n') && text[at..].contains('\r'))?;
    let message = format!(
        "the lines of {} end in a carriage return alone, and the game takes them for one",
        source.name()
    );
    let warning = Diagnostic::warning(CODE, message)
        .at(Place::new(source, comment..comment + 2), "all the rest is a comment");
    Some(warning.help("save it with the line ends of Windows or Unix"))
}

/// Adds help to a syntax error at a character that is not ASCII.
pub(super) fn explain_stray(error: Diagnostic) -> Diagnostic {
    let is_stray = |Place { source, span }: &Place| {
        source
            .text()
            .get(span.start as usize..)
            .is_some_and(|rest| rest.starts_with(|it: char| !it.is_ascii()))
    };
    if error.help.is_none() && error.labels.iter().any(|label| is_stray(&label.place)) {
        return error.help("this is not ASCII: retype any curly quote or no-break space from a web page");
    }
    error
}

/// Adds help to the error for a path that has been decoded twice.
pub(super) fn explain_path(error: Diagnostic, path: &str) -> Diagnostic {
    let bytes: Option<Vec<u8>> = path.chars().map(|it| it.try_into().ok()).collect();
    if !path.is_ascii() && bytes.is_some_and(|bytes| str::from_utf8(&bytes).is_ok()) {
        return error.help("the game reads a file as UTF-8 only if it starts with a byte order mark");
    }
    error
}
