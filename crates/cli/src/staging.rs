//! How every output is written: in a hidden folder beside its place, from which it is moved in whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::signals::Deferral;

/// What is to take a path's place. Dropping it leaves everything as it was.
pub struct Staged {
    target: PathBuf,
    scratch: TempDir,
    /// It ends after the folder has gone.
    deferral: Deferral,
}

impl Staged {
    fn beside(target: &Path) -> io::Result<Self> {
        let (target, deferral) = (std::path::absolute(target)?, Deferral::begin());
        let beside = target.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&target);
        let scratch =
            tempfile::Builder::new().prefix(".coupler-").tempdir_in(beside).map_err(without_path)?;
        Ok(Self { target, scratch, deferral })
    }

    /// Within the scratch folder it gets the usual permissions, which that one has not.
    fn path(&self) -> PathBuf {
        self.scratch.path().join("new")
    }

    /// A file, with the permissions of the one that it replaces.
    pub fn file(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        let staged = Self::beside(target)?;
        let mut file = File::create_new(staged.path())?;
        if let Ok(old) = target.metadata() {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        if !bytes.is_empty() {
            file.sync_all()?;
        }
        Ok(staged)
    }

    /// An empty folder, to [add](Self::add) to.
    pub fn folder(target: &Path) -> io::Result<Self> {
        Self::beside(target).and_then(|staged| fs::create_dir(staged.path()).map(|()| staged))
    }

    pub fn add(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.deferral.check()?;
        write_below(&self.path(), path, bytes)
    }

    pub fn commit(self) -> io::Result<()> {
        let (new, old, target) = (self.path(), self.scratch.path().join("old"), &self.target);
        fs::create_dir_all(target.parent().unwrap_or(target))?;
        if !(target.is_dir() && new.is_dir()) {
            return fs::rename(&new, target);
        }
        // A folder cannot be moved over another.
        fs::rename(target, &old)?;
        fs::rename(&new, target).inspect_err(|_| _ = fs::rename(&old, target))
    }
}

/// Writes a file, and makes the folders that lead to it.
pub fn write_below(folder: &Path, path: &str, bytes: &[u8]) -> io::Result<()> {
    let file = folder.join(path);
    fs::create_dir_all(file.parent().unwrap_or(folder))?;
    fs::write(file, bytes)
}

/// The scratch folder's name would mean nothing to the user.
fn without_path(error: io::Error) -> io::Error {
    error.kind().into()
}
