//! Where scripts and libraries are looked up by name.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use coupler_diagnostics::{Diagnostic, Severity};

use crate::package::scan::Scan;
use crate::{Kind, Package};

/// Replaces the game's usual folders: a list like `PATH`, which may be empty.
pub const GAME_FOLDERS_VARIABLE: &str = "COUPLER_OPENTTD_DIRS";

/// Where the game keeps scripts and their libraries, within each of its folders.
pub(crate) const SCRIPT_FOLDERS: [&str; 4] = ["game", "content_download/game", "ai", "content_download/ai"];

/// Folders of Windows that can be moved and renamed, as OneDrive does. No real variable holds them.
const DOCUMENTS: &str = "Documents";
const PUBLIC_DOCUMENTS: &str = "PublicDocuments";

/// The packages in a list of folders. The disk is not touched until one is asked for.
#[derive(Clone)]
pub struct Search {
    folders: Vec<PathBuf>,
    found: OnceLock<(Vec<Package>, Vec<Diagnostic>)>,
}

impl Search {
    /// Searches `content`, then the game's usual folders on this platform.
    pub fn new(mut content: Vec<PathBuf>) -> Search {
        content.extend(in_game_folders(&SCRIPT_FOLDERS));
        Search::only(content)
    }

    /// Searches these folders and no others.
    pub fn only(folders: Vec<PathBuf>) -> Search {
        Search { folders, found: OnceLock::new() }
    }

    /// A search that finds just these packages.
    pub fn of(packages: Vec<Package>) -> Search {
        Search { folders: Vec::new(), found: OnceLock::from((packages, Vec::new())) }
    }

    /// The folder in which the game keeps the user's own files, or will once it has run.
    pub fn own_game_folder() -> Option<PathBuf> {
        let is_personal = |name: &str| !matches!(name, PUBLIC_DOCUMENTS | "ProgramFiles");
        let own = game_folders(std::env::consts::OS, |name| variable(name).filter(|_| is_personal(name)));
        let shared = game_folders(std::env::consts::OS, |_| None);
        let own: Vec<_> = own.into_iter().filter(|folder| !shared.contains(folder)).collect();
        own.iter().find(|folder| folder.is_dir()).or(own.first()).cloned()
    }

    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// Packages with an `info.nut`, in search order.
    pub fn scripts(&self) -> impl Iterator<Item = &Package> {
        self.found().0.iter().filter(|package| package.kind() == Kind::Script)
    }

    /// Packages with a `library.nut`, in search order.
    pub fn libraries(&self) -> impl Iterator<Item = &Package> {
        self.found().0.iter().filter(|package| package.kind() == Kind::Library)
    }

    /// Warnings about what could not be searched. They matter only when something was not found.
    pub fn problems(&self) -> &[Diagnostic] {
        &self.found().1
    }

    fn found(&self) -> &(Vec<Package>, Vec<Diagnostic>) {
        self.found.get_or_init(|| {
            let mut scan = Scan::of(&self.folders, false);
            for problem in &mut scan.problems {
                problem.severity = Severity::Warning;
            }
            (scan.found.into_iter().map(|(_, package)| package).collect(), scan.problems)
        })
    }
}

/// Those of these folders that exist within the game's own.
pub(crate) fn in_game_folders(names: &[&str]) -> Vec<PathBuf> {
    let roots = game_folders(std::env::consts::OS, variable);
    let folders = roots.iter().flat_map(|root| names.iter().map(|name| below(root, name)));
    // `XDG_DATA_HOME` often names the default.
    let mut seen = std::collections::BTreeSet::new();
    folders.filter(|folder| folder.is_dir() && seen.insert(folder.clone())).collect()
}

/// Joins them with the platform's separator.
fn below(folder: &Path, rest: &str) -> PathBuf {
    rest.split('/').fold(folder.to_owned(), |path, step| path.join(step))
}

fn variable(name: &str) -> Option<OsString> {
    #[cfg(windows)]
    use known_folders::{KnownFolder, get_known_folder_path};
    match name {
        #[cfg(windows)]
        DOCUMENTS => get_known_folder_path(KnownFolder::Documents).map(Into::into),
        #[cfg(windows)]
        PUBLIC_DOCUMENTS => get_known_folder_path(KnownFolder::PublicDocuments).map(Into::into),
        _ => std::env::var_os(name),
    }
}

/// The folders in which OpenTTD keeps its data, the user's own before the shared ones. Each is given
/// as the environment variable that it starts with, if any, and the rest of its path.
fn game_folders(platform: &str, variable: impl Fn(&str) -> Option<OsString>) -> Vec<PathBuf> {
    if let Some(list) = variable(GAME_FOLDERS_VARIABLE) {
        return std::env::split_paths(&list).filter(|folder| !folder.as_os_str().is_empty()).collect();
    }
    let usual: &[(Option<&str>, &str)] = match platform {
        "windows" => &[
            (Some(DOCUMENTS), "OpenTTD"),
            (Some(PUBLIC_DOCUMENTS), "OpenTTD"),
            (Some("ProgramFiles"), "OpenTTD"),
        ],
        "macos" => &[(Some("HOME"), "Documents/OpenTTD"), (None, "/Library/Application Support/OpenTTD")],
        _ => &[
            (Some("XDG_DATA_HOME"), "openttd"),
            (Some("HOME"), ".local/share/openttd"),
            (Some("HOME"), ".openttd"),
            (Some("HOME"), ".var/app/org.openttd.OpenTTD/data/openttd"),
            (Some("HOME"), "snap/openttd/current/.local/share/openttd"),
            (None, "/usr/local/share/games/openttd"),
            (None, "/usr/share/games/openttd"),
        ],
    };
    let locate = |&(start, rest): &(Option<&str>, &str)| match start {
        Some(name) => variable(name).filter(|value| !value.is_empty()).map(|at| below(at.as_ref(), rest)),
        None => Some(PathBuf::from(rest)),
    };
    usual.iter().filter_map(locate).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starts_with_the_users_own_folder_on_each_platform() {
        let variable = |name: &str| matches!(name, "HOME" | DOCUMENTS).then(|| "me".into());
        for (platform, first) in [
            ("linux", "me/.local/share/openttd"),
            ("macos", "me/Documents/OpenTTD"),
            ("windows", "me/OpenTTD"),
        ] {
            assert_eq!(game_folders(platform, variable)[0], PathBuf::from(first));
        }
    }

    #[test]
    fn an_empty_override_leaves_no_folder() {
        assert_eq!(game_folders("linux", |_| Some("".into())), Vec::<PathBuf>::new());
    }
}
