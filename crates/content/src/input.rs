//! Reads a file that the user has named, up to a limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Place, Source};

/// The largest configuration or bridge file.
pub(crate) const MAX_TEXT_SIZE: u64 = 4 << 20;

/// The bytes of a file or a pipe. `limit` is a whole number of MiB.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let unreadable = |cause: std::io::Error| Diagnostic::unreadable(path.display(), cause);
    let (file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    let stated = file.metadata().map_err(unreadable)?.len();
    if stated <= limit && file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 <= limit {
        return Ok(bytes);
    }
    let limit = if limit >> 30 > 0 { format!("{} GiB", limit >> 30) } else { format!("{} MiB", limit >> 20) };
    Err(Diagnostic::unreadable(path.display(), format!("it is larger than the limit of {limit}")))
}

/// Up to `length` bytes from the start of a file, which say what kind it is.
pub fn read_start(path: &Path, length: u64) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(length).read_to_end(&mut start).map(|_| start)
}

/// Whether a name ends in one of these, in any letter case.
pub fn has_extension(path: impl AsRef<Path>, extensions: &[&str]) -> bool {
    path.as_ref().extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// The text of a TOML file, which must be UTF-8.
pub fn read_toml(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    let bytes = read_limited(path, MAX_TEXT_SIZE)?;
    let source = lossy_text(path, &bytes)?;
    match source.text().find(char::REPLACEMENT_CHARACTER).filter(|_| str::from_utf8(&bytes).is_err()) {
        None => Ok(source),
        Some(at) => Err(misencoded(path, "it is not UTF-8").at(Place::new(&source, at..at), "")),
    }
}

/// UTF-8 without its byte order mark, and with a stand-in for each stray byte.
pub(crate) fn lossy_text(path: &Path, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    if from_utf16(bytes).is_some() {
        return Err(misencoded(path, "it is UTF-16"));
    }
    Ok(Source::new(path.to_string_lossy(), String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}')))
}

/// The text of what Windows saves as "Unicode". `None` for any other file.
pub fn from_utf16(bytes: &[u8]) -> Option<String> {
    let (mark, pairs) = bytes.as_chunks().0.split_first()?;
    let unit = [u16::from_le_bytes, u16::from_be_bytes].into_iter().find(|unit| unit(*mark) == 0xFEFF)?;
    Some(String::from_utf16_lossy(&pairs.iter().copied().map(unit).collect::<Vec<_>>()))
}

fn misencoded(path: &Path, cause: &str) -> Diagnostic {
    Diagnostic::unreadable(path.display(), cause).help("save it as UTF-8")
}
