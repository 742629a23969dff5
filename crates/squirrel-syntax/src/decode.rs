//! Source files as text.

use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Place, Source};

use crate::SYNTAX_ERROR;

/// The most source that one script may have. Generated ones that hold a whole map reach a few megabytes.
pub const MAX_SOURCE_BYTES: usize = 64 << 20;

/// Decodes a file by the game's rule: a byte order mark says UTF-8 or UTF-16, and a file without one is
/// Latin-1. Scripts can see the difference in the length of their strings.
pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    let name = name.into();
    if bytes.len() > MAX_SOURCE_BYTES {
        let limit = MAX_SOURCE_BYTES >> 20;
        return Err(Diagnostic::error("limit", format!("{name} is past the limit of {limit} MiB")));
    }
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => match std::str::from_utf8(rest) {
            Ok(text) => text.to_owned(),
            Err(error) => {
                let at = error.valid_up_to();
                let source = Source::new(name, String::from_utf8_lossy(rest));
                return Err(Diagnostic::error(SYNTAX_ERROR, "Invalid character")
                    .at(Place::new(&source, at..at), "not UTF-8")
                    .help("the file starts with a UTF-8 byte order mark, so save all of it as UTF-8"));
            }
        },
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => bytes.iter().copied().map(char::from).collect(),
    };
    Ok(Source::new(name, text))
}
