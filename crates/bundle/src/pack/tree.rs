//! The files of a bundle, to be written as a folder or a tar.

use std::collections::{BTreeMap, BTreeSet};

use coupler_content::Kind;
use coupler_diagnostics::Diagnostic;

/// Paths are relative, and no two differ only in letter case, which the game ignores within a tar.
#[derive(Default)]
pub struct Tree {
    files: BTreeMap<String, Vec<u8>>,
    folded: BTreeSet<String>,
}

fn unfit(path: &str, why: &str) -> Diagnostic {
    Diagnostic::error("bad-file-name", format!("cannot pack {path:?}: {why}")).help("rename that file")
}

impl Tree {
    pub(super) fn add(&mut self, path: String, bytes: Vec<u8>) -> Result<(), Diagnostic> {
        let is_step = |step: &str| !matches!(step, "" | "." | "..") && !step.contains(['\\', ':', '\0']);
        let folded = path.to_lowercase();
        let describes = |kind: Kind| folded.ends_with(&format!("/{}", kind.entry()));
        if !path.split('/').all(is_step) {
            return Err(unfit(&path, "it is not a plain path on every platform"));
        }
        if describes(Kind::Script) || describes(Kind::Library) {
            return Err(unfit(&path, "the game would list it as an add-on"));
        }
        if !self.folded.insert(folded) {
            return Err(unfit(&path, "another file has the same name in other letter case"));
        }
        self.files.insert(path, bytes);
        Ok(())
    }

    /// In the order of their paths.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
    }

    /// An archive with everything in the folder `top`. The game reads no extensions of the ustar format.
    pub fn to_tar(&self, top: &str) -> Result<Vec<u8>, Diagnostic> {
        let mut archive = tar::Builder::new(Vec::new());
        for (path, bytes) in self.files() {
            let mut header = tar::Header::new_ustar();
            header
                .set_path(format!("{top}/{path}"))
                .map_err(|_| unfit(path, "it is too long for a tar file"))?;
            header.set_entry_type(tar::EntryType::Regular);
            header.set_size(bytes.len() as u64);
            header.set_mode(0o644);
            header.set_uid(0);
            header.set_gid(0);
            header.set_mtime(0);
            header.set_cksum();
            archive.append(&header, bytes).expect("writing to memory does not fail");
        }
        Ok(archive.into_inner().expect("writing to memory does not fail"))
    }
}
