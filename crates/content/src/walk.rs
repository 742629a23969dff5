//! Goes through folders, the shallow ones first.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use coupler_diagnostics::Diagnostic;

/// Stops a search that was pointed at a whole disk.
const MAX_FOLDERS: usize = 100_000;

#[derive(Default)]
pub struct Walk {
    pub problems: Vec<Diagnostic>,
    /// Links can form loops, and roots can overlap.
    visited: BTreeSet<PathBuf>,
}

impl Walk {
    /// `visit` gets each path once, with how many folders down it lies, and returns those to visit within it.
    pub fn through(
        &mut self,
        root: &Path,
        mut visit: impl FnMut(&Path, usize) -> Result<Vec<PathBuf>, Diagnostic>,
    ) {
        let mut queue = VecDeque::from([(0, root.to_owned())]);
        while let Some((depth, next)) = queue.pop_front() {
            if self.visited.len() == MAX_FOLDERS {
                let message = format!("stopped searching {} after {MAX_FOLDERS} folders", root.display());
                return self.problems.push(Diagnostic::error("limit", message).help("name a smaller folder"));
            }
            let inner = match next.canonicalize().map(|real| self.visited.insert(real)) {
                Ok(true) => visit(&next, depth),
                Ok(false) => continue,
                Err(cause) => Err(Diagnostic::unreadable(next.display(), cause)),
            };
            match inner {
                Ok(inner) => queue.extend(inner.into_iter().map(|path| (depth + 1, path))),
                Err(problem) => self.problems.push(problem),
            }
        }
    }
}

/// The names in a folder, without those that are hidden.
pub fn visible_names(folder: &Path) -> Result<Vec<String>, Diagnostic> {
    let names = crate::package::folder::names(folder)
        .map_err(|cause| Diagnostic::unreadable(folder.display(), cause))?;
    Ok(names.into_iter().filter(|name| !name.starts_with('.')).collect())
}
