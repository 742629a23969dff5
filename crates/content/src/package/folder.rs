//! Packages that are folders on disk.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::{MAX_ENTRIES, MAX_FILE_SIZE, ReadError, path};

/// The names in a folder, sorted so that nothing depends on the file system's order.
pub fn names(folder: &Path) -> std::io::Result<Vec<String>> {
    let entries = fs::read_dir(folder)?.flatten();
    let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    Ok(names)
}

/// The names in a folder by [`path::key`], each with all its spellings.
type Listing = HashMap<String, Vec<String>>;

pub struct Folder {
    root: PathBuf,
    /// Each folder is listed once, however many files are required from it.
    listings: Mutex<HashMap<PathBuf, Listing>>,
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), listings: Mutex::default() }
    }

    /// How a name is spelt in a folder. The exact spelling wins over others.
    fn spelling(&self, folder: &Path, name: &str) -> Result<String, ReadError> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        if !listings.contains_key(folder) {
            let mut listing = Listing::new();
            names(folder)?
                .into_iter()
                .for_each(|name| listing.entry(path::key(&name)).or_default().push(name));
            listings.insert(folder.to_owned(), listing);
        }
        let alike = listings[folder].get(&path::key(name)).into_iter().flatten();
        alike.min_by_key(|spelling| *spelling != name).cloned().ok_or(ReadError::Missing)
    }

    /// The real spelling of `wanted`, and where it leads.
    ///
    /// Each step is picked from the folder's own listing, so drive letters and device names mean nothing. No step
    /// may leave the package, so a script cannot learn what is outside it either.
    fn find(&self, wanted: &str) -> Result<(String, PathBuf), ReadError> {
        let root = self.root.canonicalize()?;
        let (mut found, mut spelling) = (root.clone(), Vec::new());
        for part in wanted.split_terminator('/') {
            if !found.is_dir() {
                return Err(ReadError::Missing);
            }
            let name = self.spelling(&found, part)?;
            found.push(&name);
            spelling.push(name);
            found = found.canonicalize().ok().filter(|it| it.starts_with(&root)).ok_or(ReadError::Outside)?;
        }
        Ok((spelling.join("/"), found))
    }

    /// The same for a plain file. Opening a pipe would block.
    pub fn find_file(&self, wanted: &str) -> Result<(String, PathBuf), ReadError> {
        Some(self.find(wanted)?).filter(|(_, found)| found.is_file()).ok_or(ReadError::Missing)
    }

    pub fn read(&self, wanted: &str) -> Result<Vec<u8>, ReadError> {
        let (file, mut bytes) = (fs::File::open(self.find_file(wanted)?.1)?, Vec::new());
        if file.metadata()?.len() > MAX_FILE_SIZE {
            return Err(ReadError::TooLarge);
        }
        file.take(MAX_FILE_SIZE).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let Ok((spelling, found)) = self.find(folder) else { return Vec::new() };
        let files = names(&found).unwrap_or_default().into_iter().filter(|name| found.join(name).is_file());
        files.map(|name| if spelling.is_empty() { name } else { format!("{spelling}/{name}") }).collect()
    }

    /// Every file, apart from those in hidden folders such as `.git` and behind links to folders.
    pub fn walk(&self) -> Vec<String> {
        let mut files = Vec::new();
        let mut folders = vec![String::new()];
        let mut seen = 0;
        while let Some(folder) = folders.pop().filter(|_| seen < MAX_ENTRIES) {
            for name in names(&self.root.join(&folder)).unwrap_or_default() {
                let entry = self.root.join(&folder).join(&name);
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
}
