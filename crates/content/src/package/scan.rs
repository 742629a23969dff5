//! Walks folders and tars for packages.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use coupler_diagnostics::Diagnostic;

use super::{Archive, Folder, Kind, Package, Store, path};
use crate::walk::{Walk, visible_names};

#[derive(Default)]
pub struct Scan {
    /// Packages, each with how many folders down it lies. Shallow ones come first within a root.
    pub found: Vec<(usize, Package)>,
    pub problems: Vec<Diagnostic>,
}

impl Scan {
    /// Everything in these folders and tars. With `stop_early`, it goes no deeper than the first script.
    pub fn of(roots: &[PathBuf], stop_early: bool) -> Scan {
        let (mut scan, mut walk, mut last_depth) = (Scan::default(), Walk::default(), usize::MAX);
        for root in roots {
            walk.through(root, |at, depth| {
                let before = scan.found.len();
                let inner = if depth > last_depth { Vec::new() } else { scan.visit(at, depth)? };
                if stop_early && scan.found[before..].iter().any(|(_, package)| package.kind == Kind::Script)
                {
                    last_depth = depth;
                }
                Ok(inner)
            });
        }
        Scan { problems: walk.problems, ..scan }
    }

    /// Takes the packages of one folder or tar, and returns the folders and tars to visit within it.
    fn visit(&mut self, at: &Path, depth: usize) -> Result<Vec<PathBuf>, Diagnostic> {
        if at.is_file() {
            self.add_archive(Archive::open(at)?, depth);
            return Ok(Vec::new());
        }
        let mut inner = Vec::new();
        let mut kinds = BTreeSet::new();
        for name in &visible_names(at)? {
            let entry = at.join(name);
            if entry.is_dir() || (path::without_tar_extension(name) != name && entry.is_file()) {
                inner.push(entry);
            } else {
                kinds.extend(Kind::of_file(name));
            }
        }
        for kind in kinds {
            self.found
                .push((depth, Package::new(kind, &at.to_string_lossy(), Store::Folder(Folder::new(at)))));
        }
        Ok(inner)
    }

    fn add_archive(&mut self, archive: Archive, depth: usize) {
        let archive = Arc::new(archive);
        let mut found = Vec::new();
        for file in archive.paths_under("") {
            let (prefix, name) = file.split_at(file.rfind('/').map_or(0, |slash| slash + 1));
            let Some(kind) = Kind::of_file(name) else { continue };
            let location = format!("{}/{prefix}", archive.path().display());
            let store = Store::Tar { archive: Arc::clone(&archive), prefix: prefix.to_owned() };
            found.push((depth + prefix.matches('/').count(), Package::new(kind, &location, store)));
        }
        found.sort_by_key(|&(depth, _)| depth);
        self.found.extend(found);
    }
}

/// The packages of each kind that lie least deep in a folder or tar. Deeper ones are a script's own
/// examples, build output or copies of libraries.
pub fn nearest(root: &Path) -> Result<Vec<Package>, Diagnostic> {
    let name = root.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let is_entry = Kind::of_file(name).is_some() || name.eq_ignore_ascii_case("main.nut");
    let root = match root.parent() {
        Some(folder) if is_entry && root.is_file() => {
            if folder.as_os_str().is_empty() {
                Path::new(".")
            } else {
                folder
            }
        }
        _ => root,
    };
    let mut scan = Scan::of(&[root.to_owned()], true);
    if scan.found.is_empty() && !scan.problems.is_empty() {
        return Err(scan.problems.remove(0));
    }
    let least = |kind| scan.found.iter().filter(|(_, p)| p.kind == kind).map(|&(depth, _)| depth).min();
    let (scripts, libraries) = (least(Kind::Script), least(Kind::Library));
    let is_nearest = |depth, kind| Some(depth) == if kind == Kind::Script { scripts } else { libraries };
    Ok(scan.found.into_iter().filter(|(depth, p)| is_nearest(*depth, p.kind)).map(|(_, p)| p).collect())
}
