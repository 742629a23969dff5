//! Packages that are folders on disk.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{MAX_ENTRIES, MAX_FILE_SIZE, ReadError, path};

/// The names in a folder, sorted so that nothing depends on the file system's order.
pub fn names(folder: &Path) -> std::io::Result<Vec<String>> {
    let entries = fs::read_dir(folder)?.flatten();
    let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    Ok(names)
}

/// Finds `wanted` below `root` and gives its real spelling too. The exact spelling wins over others.
///
/// Each step is picked from the folder's own listing, so drive letters and device names mean nothing.
fn find(root: &Path, wanted: &str) -> Result<(String, PathBuf), ReadError> {
    let mut found = root.to_owned();
    let mut spelling = Vec::new();
    for part in wanted.split_terminator('/') {
        if !found.is_dir() {
            return Err(ReadError::Missing);
        }
        let key = path::key(part);
        let alike = names(&found)?.into_iter().filter(|name| path::key(name) == key);
        let name = alike.min_by_key(|name| name != part).ok_or(ReadError::Missing)?;
        found.push(&name);
        spelling.push(name);
    }
    let found = found.canonicalize()?;
    if !found.starts_with(root.canonicalize()?) {
        return Err(ReadError::Outside);
    }
    Ok((spelling.join("/"), found))
}

pub fn read(root: &Path, wanted: &str) -> Result<(String, Vec<u8>), ReadError> {
    let (spelling, found) = find(root, wanted)?;
    // Opening a pipe would block.
    if !found.is_file() {
        return Err(ReadError::Missing);
    }
    let mut bytes = Vec::new();
    fs::File::open(found)?.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_SIZE {
        return Err(ReadError::TooLarge);
    }
    Ok((spelling, bytes))
}

pub fn list(root: &Path, folder: &str) -> Vec<String> {
    let Ok((spelling, found)) = find(root, folder) else { return Vec::new() };
    let files = names(&found).unwrap_or_default().into_iter().filter(|name| found.join(name).is_file());
    files.map(|name| if spelling.is_empty() { name } else { format!("{spelling}/{name}") }).collect()
}

/// Every file below `root`, apart from those in hidden folders such as `.git` and behind links to folders.
pub fn walk(root: &Path) -> Vec<String> {
    let mut files = Vec::new();
    let mut folders = vec![String::new()];
    let mut seen = 0;
    while let Some(folder) = folders.pop().filter(|_| seen < MAX_ENTRIES) {
        for name in names(&root.join(&folder)).unwrap_or_default() {
            let entry = root.join(&folder).join(&name);
            seen += 1;
            if entry.is_file() {
                files.push(format!("{folder}{name}"));
            } else if !entry.is_symlink() && !name.starts_with('.') {
                folders.push(format!("{folder}{name}/"));
            }
        }
    }
    files
}
