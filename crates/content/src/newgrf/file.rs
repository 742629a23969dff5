//! Where the bytes of a NewGRF lie: in a file of their own, or in a tar.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use coupler_diagnostics::Diagnostic;

use crate::input::has_extension;
use crate::package::archive::Archive;
use crate::package::path;
use crate::walk::{Walk, visible_names};

const MAX_SIZE: u64 = coupler_newgrf::MAX_FILE_SIZE as u64;
/// What the files end in from which NewGRFs are built.
pub const SOURCE_EXTENSIONS: [&str; 4] = ["nml", "pnml", "nfo", "pnfo"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    /// As the user would write it. The path within a tar follows the tar's name.
    pub location: String,
    /// The file on the disk, which may be the tar.
    pub path: PathBuf,
    offset: u64,
    size: u64,
    pub(super) identity: Learnt,
}

/// What has been read of a file, for every copy of its [`Stored`].
#[derive(Clone, Debug, Default)]
pub(super) struct Learnt(pub Arc<OnceLock<Result<super::Identity, Diagnostic>>>);

impl PartialEq for Learnt {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Learnt {}

impl Stored {
    /// The NewGRFs that a path leads to: a file whatever its name, those in a folder or tar, or those below
    /// a path that goes on within a tar. `None` if there is no such path.
    pub fn at(path: &Path) -> Option<Result<Vec<Stored>, Diagnostic>> {
        let on_disk = path.ancestors().find(|outer| outer.exists())?;
        let is_tar = on_disk.is_file() && has_extension(on_disk, &["tar"]);
        if on_disk != path {
            let wanted = key(&path.to_string_lossy());
            let is_wanted = |it: &Stored| Path::new(&key(&it.location)).starts_with(&wanted);
            let within = is_tar.then(|| Stored::in_tar(on_disk))?;
            return Some(within.map(|all| all.into_iter().filter(is_wanted).collect()));
        }
        Some(if is_tar {
            Stored::in_tar(path)
        } else if path.is_dir() {
            let Listing { found, mut problems } = Listing::of(&[path.to_owned()]);
            if found.is_empty() && !problems.is_empty() { Err(problems.remove(0)) } else { Ok(found) }
        } else {
            Stored::loose(path).map(|file| vec![file])
        })
    }

    fn loose(path: &Path) -> Result<Stored, Diagnostic> {
        let found = path.metadata().map_err(|cause| Diagnostic::unreadable(path.display(), cause))?;
        // Opening a pipe would block.
        if !found.is_file() {
            return Err(Diagnostic::unreadable(path.display(), "it is not a plain file"));
        }
        if has_extension(path, &SOURCE_EXTENSIONS) {
            let error = Diagnostic::unreadable(path.display(), "it is the source of a NewGRF");
            return Err(error.help("build it with nmlc or grfcodec, and give the .grf file"));
        }
        Ok(Stored {
            location: path.to_string_lossy().into(),
            path: path.into(),
            offset: 0,
            size: found.len(),
            identity: Learnt::default(),
        })
    }

    fn in_tar(tar: &Path) -> Result<Vec<Stored>, Diagnostic> {
        let archive = Archive::open(tar)?;
        // macOS adds a hidden `._NAME` to a tar for each file.
        let is_newgrf = |name: &str| has_extension(name, &["grf"]) && !file_name(name).starts_with('.');
        let newgrfs =
            archive.extents().filter(|(name, ..)| is_newgrf(name)).map(|(name, offset, size)| Stored {
                location: format!("{}/{name}", tar.display()),
                path: tar.into(),
                offset,
                size,
                identity: Learnt::default(),
            });
        Ok(newgrfs.collect())
    }

    /// The name of the NewGRF's own file, without folders.
    pub fn file_name(&self) -> &str {
        file_name(&self.location)
    }

    pub fn read(&self) -> Result<Vec<u8>, Diagnostic> {
        if self.size > MAX_SIZE {
            let cause = format!("it is larger than the limit of {} GiB", MAX_SIZE >> 30);
            return Err(Diagnostic::unreadable(&self.location, cause));
        }
        self.read_start(self.size)
    }

    /// Up to `length` bytes from the start.
    pub(super) fn read_start(&self, length: u64) -> Result<Vec<u8>, Diagnostic> {
        let length = length.min(self.size).min(MAX_SIZE);
        let read = || -> io::Result<_> {
            let (mut file, mut bytes) = (fs::File::open(&self.path)?, Vec::with_capacity(length as usize));
            file.seek(SeekFrom::Start(self.offset))?;
            file.take(length).read_to_end(&mut bytes).map(|_| bytes)
        };
        read().map_err(|cause| Diagnostic::unreadable(&self.location, cause))
    }
}

/// The form in which a path from any platform is compared with those of this one.
pub(super) fn key(location: &str) -> String {
    path::key(location).replace('\\', "/")
}

pub(super) fn file_name(location: &str) -> &str {
    location.rsplit(['/', '\\']).next().unwrap_or(location)
}

/// The NewGRFs in some folders and tars at any depth: by folder, and within one the shallow ones first.
#[derive(Default)]
pub(super) struct Listing {
    pub found: Vec<Stored>,
    pub problems: Vec<Diagnostic>,
}

impl Listing {
    pub fn of(roots: &[PathBuf]) -> Listing {
        let (mut found, mut walk) = (Vec::new(), Walk::default());
        for root in roots {
            walk.through(root, |at, _| {
                if !at.is_dir() {
                    found.extend(Stored::at(at).transpose()?.into_iter().flatten());
                    return Ok(Vec::new());
                }
                let is_wanted =
                    |name: &String| has_extension(name, &["grf", "tar"]) || at.join(name).is_dir();
                Ok(visible_names(at)?.into_iter().filter(is_wanted).map(|name| at.join(name)).collect())
            });
        }
        Listing { found, problems: walk.problems }
    }
}
