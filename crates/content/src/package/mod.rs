//! A script or library, wherever its files are kept.

pub(crate) mod archive;
pub(crate) mod folder;
pub(crate) mod path;
pub(crate) mod scan;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use coupler_diagnostics::Diagnostic;

use archive::Archive;
use folder::Folder;

/// The largest file that a package may give out. The largest real sources are under 1 MiB.
pub const MAX_FILE_SIZE: u64 = 16 << 20;

/// The most files and folders that are listed in one package.
const MAX_ENTRIES: usize = 100_000;

/// The longest path in a package. The game's tar reader takes 255 bytes.
const MAX_PATH: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Script,
    Library,
}

impl Kind {
    /// The file that marks a folder as this kind of package, and describes it.
    pub fn entry(self) -> &'static str {
        match self {
            Kind::Script => "info.nut",
            Kind::Library => "library.nut",
        }
    }

    fn of_file(name: &str) -> Option<Kind> {
        [Kind::Script, Kind::Library].into_iter().find(|kind| name.eq_ignore_ascii_case(kind.entry()))
    }
}

/// A file read from a package.
#[derive(Clone, Debug)]
pub struct File {
    /// The path within the package, spelt as it is stored, with `/` between folders.
    pub path: String,
    /// The path that users know the file by, for messages.
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("there is no such file in the package")]
    Missing,
    #[error("the path leads out of the package")]
    Outside,
    #[error("the file is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20)]
    TooLarge,
    #[error("the path is longer than the limit of {MAX_PATH} bytes")]
    LongPath,
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

enum Store {
    Folder(Folder),
    /// The part of an archive below `prefix`, which is empty or ends in `/`.
    Tar {
        archive: Arc<Archive>,
        prefix: String,
    },
    /// Files by [`path::key`], each with its real spelling.
    Memory(BTreeMap<String, (String, Vec<u8>)>),
}

/// The files beside and below one `info.nut` or `library.nut`.
///
/// Scripts are written on Windows and shipped in tars, where the game ignores letter case and takes
/// backslashes. Every kind of package does the same here, so a script behaves alike in all of them.
#[derive(Clone)]
pub struct Package {
    kind: Kind,
    location: Arc<str>,
    store: Arc<Store>,
}

impl Package {
    /// Opens the one script that a folder or tar holds, at its top or in a folder within. A path to
    /// its `info.nut` or `main.nut` also serves. Where there is no script, a single library is opened.
    pub fn open(path: &Path) -> Result<Package, Diagnostic> {
        let shown = path.display();
        let mut found = scan::nearest(path)?;
        if found.iter().any(|package| package.kind == Kind::Script) {
            found.retain(|package| package.kind == Kind::Script);
        }
        match found.len() {
            0 => {
                // Notepad adds `.txt`, and Explorer hides it.
                let help = match Package::of_folder(path).find_beside("", "info.nut.txt") {
                    Ok(misnamed) => format!("rename {misnamed} to info.nut"),
                    Err(_) => {
                        "name the folder or tar file that has the script's info.nut and main.nut".into()
                    }
                };
                Err(Diagnostic::error("not-a-script", format!("{shown} holds no info.nut")).help(help))
            }
            1 => Ok(found.remove(0)),
            count => {
                let error = Diagnostic::error("ambiguous-script", format!("{shown} holds {count} add-ons"));
                Err(found
                    .iter()
                    .take(10)
                    .fold(error, |error, package| error.note(package.location()))
                    .help(format!("pass `--content {shown}` and select one by name with --script")))
            }
        }
    }

    /// A package of files held in memory. It is a library if it has a `library.nut` and no `info.nut`.
    pub fn from_memory(location: &str, files: &[(&str, &[u8])]) -> Package {
        let kind = files.iter().filter_map(|(name, _)| Kind::of_file(name)).min().unwrap_or(Kind::Script);
        let files = files.iter().map(|&(name, bytes)| (path::key(name), (name.to_owned(), bytes.to_vec())));
        Package::new(kind, location, Store::Memory(files.collect()))
    }

    /// The files of a folder, whether or not they are a script.
    pub fn of_folder(path: &Path) -> Package {
        Package::new(Kind::Script, &path.to_string_lossy(), Store::Folder(Folder::new(path)))
    }

    fn new(kind: Kind, location: &str, store: Store) -> Package {
        let location = location.trim_end_matches(std::path::is_separator);
        Package { kind, location: location.into(), store: Arc::new(store) }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The path of the file that describes the package.
    pub fn entry(&self) -> &'static str {
        self.kind.entry()
    }

    /// Where the package is, as the user wrote it. Folders inside a tar follow the tar's name.
    pub fn location(&self) -> &str {
        &self.location
    }

    /// The name of the innermost folder, or of the tar without its extension.
    pub fn folder_name(&self) -> &str {
        path::without_tar_extension(self.location.rsplit(std::path::is_separator).next().unwrap_or_default())
    }

    /// Whether the package's own folder or the tar that holds it has this name, in any letter case.
    pub fn is_stored_as(&self, name: &str) -> bool {
        let wanted = path::key(path::without_tar_extension(name));
        let tar = match &*self.store {
            Store::Tar { archive, .. } => archive.path().file_stem().and_then(|stem| stem.to_str()),
            _ => None,
        };
        tar.into_iter().chain([self.folder_name()]).any(|own| path::key(own) == wanted)
    }

    /// Reads a file by its path from the top of the package.
    pub fn read(&self, path: &str) -> Result<File, ReadError> {
        let path = self.find_beside("", path)?;
        let bytes = match &*self.store {
            Store::Folder(root) => root.read(&path)?,
            Store::Tar { archive, prefix } => archive.read(&format!("{prefix}{path}"))?,
            Store::Memory(files) => files.get(&path::key(&path)).ok_or(ReadError::Missing)?.1.clone(),
        };
        Ok(File { name: self.name_of(&path), path, bytes })
    }

    /// The [path](File::path) of the file that `require(path)` means in the file `from`.
    pub fn find_beside(&self, from: &str, path: &str) -> Result<String, ReadError> {
        if path.len() > MAX_PATH {
            return Err(ReadError::LongPath);
        }
        let wanted = path::resolve(from, path).ok_or(ReadError::Outside)?;
        let found = match &*self.store {
            Store::Folder(root) => Some(root.find_file(&wanted)?.0),
            Store::Tar { archive, prefix } => archive
                .find(&format!("{prefix}{wanted}"))
                .map(|full| path::without_folders(full, prefix).into()),
            Store::Memory(files) => files.get(&path::key(&wanted)).map(|(path, _)| path.clone()),
        };
        found.ok_or(ReadError::Missing)
    }

    /// The [name](File::name) of the file at this path.
    pub fn name_of(&self, path: &str) -> String {
        format!("{}/{path}", self.location)
    }

    /// The paths of the files directly in a folder of the package, sorted without regard to case.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let Some(folder) = path::resolve("", folder) else { return Vec::new() };
        let is_inside = |file: &String| path::key(path::parent(file)) == path::key(&folder);
        match &*self.store {
            Store::Folder(root) => sorted(root.list(&folder)),
            _ => self.files().into_iter().filter(is_inside).collect(),
        }
    }

    /// The paths of the package's files at any depth, sorted without regard to case.
    pub fn files(&self) -> Vec<String> {
        sorted(match &*self.store {
            Store::Folder(root) => root.walk(),
            Store::Tar { archive, prefix } => {
                archive.paths_under(prefix).map(|full| path::without_folders(full, prefix).into()).collect()
            }
            Store::Memory(files) => files.values().map(|(path, _)| path.clone()).collect(),
        })
    }
}

fn sorted(mut paths: Vec<String>) -> Vec<String> {
    paths.sort_by_cached_key(|file| (path::key(file), file.clone()));
    paths
}

impl fmt::Debug for Package {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.location)
    }
}
