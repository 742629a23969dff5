//! A package's `lang` folder, and the limits on it.

use coupler_diagnostics::Diagnostic;

use super::file::CODE;
use crate::{File, Package};

/// The game itself has about 70 languages.
const MAX_FILES: usize = 1000;
/// Of all the files together. Real scripts have under a megabyte.
const MAX_BYTES: usize = 32 << 20;
/// Of one file: four for each string that the game takes.
const MAX_LINES: usize = 250_000;

/// Each `lang/*.txt` with `english.txt` first, or none if that is missing. A file that cannot be read is a
/// warning in its place.
pub fn read(package: &Package) -> Result<Vec<Result<File, Diagnostic>>, Diagnostic> {
    let past = |what: &str, limit: String| {
        Err(Diagnostic::error(
            "limit",
            format!("{} has more than the limit of {limit}", package.name_of(what)),
        ))
    };
    let is_english = |path: &String| path.eq_ignore_ascii_case("lang/english.txt");
    let mut paths = package.list("lang");
    paths.retain(|path| path.to_lowercase().ends_with(".txt") && !path.contains("/."));
    paths.sort_by_key(|path| !is_english(path));
    // A folder can hold both `english.txt` and `English.txt`.
    paths.dedup_by(|later, earlier| is_english(later) && is_english(earlier));
    if !paths.first().is_some_and(is_english) {
        return Ok(Vec::new());
    }
    paths[0] = "lang/english.txt".into();
    if paths.len() > MAX_FILES {
        return past("lang", format!("{MAX_FILES} files"));
    }
    let (mut files, mut bytes) = (Vec::new(), 0);
    for path in paths {
        let file = package.read(&path);
        let contents = file.as_ref().map_or(&[][..], |file| &file.bytes);
        bytes += contents.len();
        if bytes > MAX_BYTES {
            return past("lang", format!("{} MiB", MAX_BYTES >> 20));
        }
        if contents.iter().filter(|&&byte| byte == b'\n').count() > MAX_LINES {
            return past(&path, format!("{MAX_LINES} lines"));
        }
        let unreadable = |cause| format!("cannot read {}: {cause}", package.name_of(&path));
        files.push(match file {
            Err(cause @ crate::ReadError::TooLarge) => {
                return Err(Diagnostic::error("limit", unreadable(cause)));
            }
            file => file.map_err(|cause| Diagnostic::warning(CODE, unreadable(cause))),
        });
    }
    Ok(files)
}
