//! Tar files, read in place: only the headers are loaded until a file is asked for.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use coupler_diagnostics::Diagnostic;

use super::{MAX_ENTRIES, MAX_FILE_SIZE, MAX_PATH, ReadError, path};

struct Entry {
    path: String,
    offset: u64,
    size: u64,
}

pub struct Archive {
    path: PathBuf,
    /// Plain files by [`path::key`]. Links and entries that climb out of the archive are left out.
    entries: BTreeMap<String, Entry>,
}

impl Archive {
    pub fn open(file: &Path) -> Result<Archive, Diagnostic> {
        let entries = index(file).map_err(|cause| {
            let cause = match crate::read_start(file, 2).as_deref() {
                Ok(b"PK") => "it is a zip file, which the game does not read either".to_owned(),
                Ok([0x1F, 0x8B]) => "it is compressed with gzip, which the game does not read either".into(),
                // The tar crate quotes the bytes that it took for a header.
                _ => cause.to_string().chars().take_while(|c| matches!(c, ' '..='~')).take(80).collect(),
            };
            Diagnostic::error("bad-archive", format!("cannot read {} as a tar file", file.display()))
                .note(cause)
                .help("give a folder or a whole, uncompressed .tar; unpack a .zip or .tar.gz first")
        })?;
        Ok(Archive { path: file.to_owned(), entries })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The stored paths that start with `prefix`, in any letter case.
    pub fn paths_under(&self, prefix: &str) -> impl Iterator<Item = &str> {
        let prefix = path::key(prefix);
        let from_prefix = self.entries.range(prefix.clone()..);
        from_prefix.take_while(move |(key, _)| key.starts_with(&prefix)).map(|(_, entry)| entry.path.as_str())
    }

    /// Each file's stored path, and its offset and size in the archive.
    pub fn extents(&self) -> impl Iterator<Item = (&str, u64, u64)> {
        self.entries.values().map(|entry| (entry.path.as_str(), entry.offset, entry.size))
    }

    /// A file's stored path.
    pub fn find(&self, wanted: &str) -> Option<&str> {
        self.entries.get(&path::key(wanted)).map(|entry| entry.path.as_str())
    }

    pub fn read(&self, wanted: &str) -> Result<Vec<u8>, ReadError> {
        let entry = self.entries.get(&path::key(wanted)).ok_or(ReadError::Missing)?;
        if entry.size > MAX_FILE_SIZE {
            return Err(ReadError::TooLarge);
        }
        let mut file = fs::File::open(&self.path)?;
        file.seek(SeekFrom::Start(entry.offset))?;
        let mut bytes = vec![0; entry.size as usize];
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

fn index(file: &Path) -> io::Result<BTreeMap<String, Entry>> {
    let file = fs::File::open(file)?;
    let length = file.metadata()?.len();
    let mut entries = BTreeMap::new();
    for (count, entry) in tar::Archive::new(file).entries_with_seek()?.enumerate() {
        let entry = entry?;
        if count == MAX_ENTRIES {
            return Err(io::Error::other(format!("it has more than the limit of {MAX_ENTRIES} entries")));
        }
        let (offset, size) = (entry.raw_file_position(), entry.size());
        if !entry.header().entry_type().is_file() {
            continue;
        }
        if offset.saturating_add(size) > length {
            return Err(io::Error::other("it is cut short"));
        }
        if entry.path_bytes().len() > MAX_PATH {
            return Err(io::Error::other(format!(
                "a path in it is longer than the limit of {MAX_PATH} bytes"
            )));
        }
        if let Some(path) = path::resolve("", &String::from_utf8_lossy(&entry.path_bytes())) {
            // As in the game, the first of two entries with one name counts.
            entries.entry(path::key(&path)).or_insert(Entry { path, offset, size });
        }
    }
    Ok(entries)
}
