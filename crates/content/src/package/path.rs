//! Paths within a package: plain text with `/` between folders, the same on every platform.

/// The form in which two spellings of a path are compared.
pub fn key(path: &str) -> String {
    path.to_lowercase()
}

/// The folder that holds a file; empty at the top.
pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Follows `relative` from the folder of the file `from`. Gives `None` if that climbs out of the package.
///
/// A leading slash does not make a path absolute, since the game only ever appends it to a folder.
pub fn resolve(from: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in parent(from).split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Drops as many leading folders as `prefix` has, however they are spelt.
pub fn without_folders<'a>(path: &'a str, prefix: &str) -> &'a str {
    path.splitn(prefix.matches('/').count() + 1, '/').last().unwrap_or(path)
}

pub fn without_tar_extension(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case("tar") => stem,
        _ => name,
    }
}

/// Whether Windows keeps this lower-case name for a device.
pub fn is_device(name: &str) -> bool {
    let is_port = name.len() == 4 && name.ends_with(|c: char| c.is_ascii_digit());
    matches!(name, "con" | "prn" | "aux" | "nul")
        || is_port && (name.starts_with("com") || name.starts_with("lpt"))
}
