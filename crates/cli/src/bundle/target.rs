//! Where a bundle or a savegame goes: checked first, then written beside its place, and moved in at the end.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use coupler_bundle::{Bundle, Game, LOCK_FILE, Lock};
use coupler_content::{Package, has_extension, read_start};
use coupler_diagnostics::Diagnostic;

use super::earlier;
use crate::file_system::{check_names, folded, is_read_only};
use crate::out_file::SAVEGAME_SIGNATURE;
use crate::staging::Staged;

/// What file managers leave in any folder that they show.
const LITTER: [&str; 4] = [".DS_Store", "Thumbs.db", "desktop.ini", ".directory"];

pub struct Target {
    /// As the user wrote it.
    pub shown: PathBuf,
    /// With every link followed, so that a link is written through and not replaced.
    path: PathBuf,
    /// The lock of the bundle that is there now.
    pub earlier: Option<Lock>,
}

fn refusal(path: &Path, why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error("unwritable-output", format!("cannot write {}: {why}", path.display()))
}

/// The absolute form of a path whose last steps may not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let whole = std::path::absolute(path)?;
    let existing = whole.ancestors().find(|it| it.symlink_metadata().is_ok()).unwrap_or(&whole);
    let rest = whole.strip_prefix(existing).unwrap_or(&whole);
    if rest.components().any(|step| step == Component::ParentDir) {
        return Err(io::ErrorKind::NotFound.into());
    }
    Ok(existing.canonicalize()?.components().chain(rest.components()).collect())
}

/// The first thing below `folder` that is not one of `files`.
fn stranger(folder: &Path, within: &str, files: &[String]) -> io::Result<Option<String>> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = format!("{within}{name}");
        let found = match entry.file_type()?.is_dir() {
            true => stranger(&entry.path(), &format!("{path}/"), files)?,
            false => {
                Some(path).filter(|it| !files.contains(it) && it != LOCK_FILE && !LITTER.contains(&&*name))
            }
        };
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

impl Target {
    fn new(path: &Path) -> Result<Target, Diagnostic> {
        check_names(path).map_err(|why| refusal(path, why))?;
        Ok(Target {
            shown: path.to_owned(),
            path: resolve(path).map_err(|why| refusal(path, why))?,
            earlier: None,
        })
    }

    /// A place for a bundle. Nothing may be there but an empty folder, or a bundle as it was written.
    pub fn for_bundle(path: &Path) -> Result<Target, Diagnostic> {
        let mut target = Target::new(path)?;
        let refuse = |why: &str| Err(refusal(path, why).help("choose another place, or move that away"));
        if has_extension(path, &["zip", "gz", "tgz", "xz", "7z", "sav"]) {
            return Err(refusal(path, "the game reads scripts only from folders and from .tar files"));
        }
        if !target.path.exists() {
            return Ok(target);
        }
        if std::env::current_dir()
            .and_then(|it| it.canonicalize())
            .is_ok_and(|it| it.starts_with(&target.path))
        {
            return refuse("the working folder would be replaced");
        }
        let is_right_kind = if target.is_tar() { target.path.is_file() } else { target.path.is_dir() };
        target.earlier = if is_right_kind { earlier::lock_in(path)? } else { None };
        if !is_right_kind || target.is_tar() && target.earlier.is_none() {
            return refuse("something is there that is not a bundle");
        }
        if !target.is_tar() {
            let files = target.earlier.as_ref().map_or(&[][..], |lock| &lock.files);
            if let Some(file) = stranger(&target.path, "", files).map_err(|why| refusal(path, why))? {
                return refuse(&format!("it holds {file}, which is not part of a bundle"));
            }
        }
        Ok(target)
    }

    /// A place for the copy of the savegame `old`.
    pub fn for_savegame(path: &Path, old: &Path) -> Result<Target, Diagnostic> {
        let target = Target::new(path)?;
        let refuse = |why: &str| Err(refusal(path, why).help("give the new savegame another name"));
        if !target.path.exists() {
            return Ok(target);
        }
        if !target.path.is_file() {
            return refuse("it is not a plain file");
        }
        if same_file::is_same_file(path, old).map_err(|why| refusal(path, why))? {
            return refuse("it is the old savegame, which is never changed");
        }
        match &read_start(path, 3).map_err(|why| refusal(path, why))?[..] {
            SAVEGAME_SIGNATURE | [] => Ok(target),
            _ => refuse("a file is there that is not a savegame"),
        }
    }

    pub fn is_tar(&self) -> bool {
        has_extension(&self.shown, &["tar"])
    }

    pub fn is(&self, path: &Path) -> bool {
        resolve(path).is_ok_and(|path| folded(&path) == folded(&self.path))
    }

    /// Refuses two targets of which one would replace the other.
    pub fn keep_clear_of(&self, other: &Target) -> Result<(), Diagnostic> {
        let (own, others) = (folded(&self.path), folded(&other.path));
        match own.starts_with(&others) || others.starts_with(&own) {
            true => Err(refusal(&self.shown, format!("it overlaps {}", other.shown.display()))),
            false => Ok(()),
        }
    }

    /// Refuses a folder within a script's, where the next build would take it for part of that script.
    pub fn keep_out_of(&self, package: &Package) -> Result<(), Diagnostic> {
        let is_inside =
            Path::new(package.location()).canonicalize().is_ok_and(|it| self.path.starts_with(it));
        if is_inside && !self.is_tar() {
            let error = refusal(&self.shown, format!("it lies within the add-on {}", package.location()));
            return Err(error.help("write a .tar, or a folder elsewhere"));
        }
        Ok(())
    }

    pub fn stage_bundle(&self, bundle: &Bundle) -> Result<Staged, Diagnostic> {
        if self.is_tar() {
            let bytes = bundle.tree.to_tar(&bundle.lock.name.folder())?;
            return self.stage(|path| Staged::file(path, &bytes));
        }
        // The game searches hidden folders too, and would list what a killed process left with an `info.nut`.
        let mut files: Vec<_> = bundle.tree.files().collect();
        for (path, _) in &files {
            let unfit =
                |why| refusal(&self.shown.join(path), why).help("write a .tar, which can hold any name");
            check_names(&self.path.join(path)).map_err(unfit)?;
        }
        files.sort_by_key(|&(path, _)| path == "info.nut");
        self.stage(|path| {
            let staged = Staged::folder(path)?;
            files.into_iter().try_for_each(|(path, bytes)| staged.add(path, bytes)).map(|()| staged)
        })
    }

    /// Only what an earlier `--into` wrote is replaced. Any other savegame may be the only copy of a game.
    pub fn stage_savegame(&self, bytes: &[u8]) -> Result<Staged, Diagnostic> {
        let is_spare = |there: Vec<u8>| {
            there.is_empty() || there == bytes || Game::read("", &there).is_ok_and(|it| it.is_unplayed_copy())
        };
        if self.path.exists() && !is_spare(crate::inputs::read_savegame(&self.path)?) {
            let error = refusal(&self.shown, "it is a game that has been played");
            return Err(error.help("give the new savegame another name, or delete that one"));
        }
        self.stage(|path| Staged::file(path, bytes))
    }

    fn stage(&self, write: impl FnOnce(&Path) -> io::Result<Staged>) -> Result<Staged, Diagnostic> {
        if is_read_only(&self.path) {
            return Err(refusal(&self.shown, "it is read-only"));
        }
        write(&self.path).map_err(|why| refusal(&self.shown, why.kind()))
    }

    pub fn commit(&self, staged: Staged) -> Result<(), Diagnostic> {
        staged.commit().map_err(|why| refusal(&self.shown, why))
    }
}
