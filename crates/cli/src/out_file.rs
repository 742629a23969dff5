//! The files that options such as `--save` name: checked before the run, and then written whole or not at all.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use coupler_content::{Package, read_start};
use coupler_diagnostics::Diagnostic;
use coupler_host::RunSave;
use coupler_report::{JUNIT_START, LCOV_START, PAGE_START};

use crate::file_system::{check_names, folded, is_read_only};
use crate::staging::Staged;

/// What OpenTTD's savegames begin with, whatever their compression.
pub const SAVEGAME_SIGNATURE: &[u8] = b"OTT";

/// What an option writes.
#[derive(Clone, Copy)]
pub struct Kind {
    option: &'static str,
    /// Tells by a file's path and its first bytes whether an earlier run wrote it. Such a file is no part of a
    /// script, even in its folder.
    is_earlier: fn(&Path, &[u8]) -> bool,
}

pub const RUN_SAVE: Kind = Kind { option: "--save", is_earlier: |_, start| RunSave::is_recognised(start) };
pub const NEWGRF: Kind = Kind { option: "-o", is_earlier: |_, _| false };
pub const PNG: Kind = Kind { option: "--png", is_earlier: |_, _| false };
pub const JUNIT: Kind =
    Kind { option: "--junit", is_earlier: |_, start| start.starts_with(JUNIT_START.as_bytes()) };
pub const LCOV: Kind =
    Kind { option: "--lcov", is_earlier: |_, start| start.starts_with(LCOV_START.as_bytes()) };
pub const PAGE: Kind =
    Kind { option: "--report", is_earlier: |_, start| start.starts_with(PAGE_START.as_bytes()) };
/// Folded stacks begin with nothing of their own.
pub const FOLDED: Kind =
    Kind { option: "--folded", is_earlier: |path, _| path.extension().is_some_and(|it| it == "folded") };

pub struct OutFile {
    kind: Kind,
    /// As the user wrote it.
    shown: PathBuf,
    /// With every link followed, so that a link is written through and not replaced.
    path: PathBuf,
}

impl OutFile {
    /// [Prepares](Self::prepare) each file that is wanted, and refuses two that are one.
    pub fn prepare_all<'a, const N: usize>(
        wanted: [(&Option<PathBuf>, Kind); N],
        inputs: &[PathBuf],
        add_ons: impl Fn() -> Vec<&'a Package>,
    ) -> Result<[Option<Self>; N], Diagnostic> {
        let mut files = [const { None::<Self> }; N];
        for (index, (path, kind)) in wanted.into_iter().enumerate() {
            let Some(path) = path else { continue };
            let file = Self::prepare(path, kind, inputs, &add_ons)?;
            if let Some(other) =
                files.iter().flatten().find(|other| folded(&other.path) == folded(&file.path))
            {
                return Err(refusal(path, format!("both {} and {} name it", other.kind.option, kind.option)));
            }
            files[index] = Some(file);
        }
        Ok(files)
    }

    /// Refuses a path that cannot be written, or whose file is one of `inputs` or part of an add-on.
    fn prepare<'a>(
        path: &Path,
        kind: Kind,
        inputs: &[PathBuf],
        add_ons: impl FnOnce() -> Vec<&'a Package>,
    ) -> Result<Self, Diagnostic> {
        let target =
            Self { kind, shown: path.to_owned(), path: resolve(path).map_err(|why| refusal(path, why))? };
        if target.path.exists() {
            target.may_replace(inputs, add_ons)?;
        }
        Staged::file(&target.path, &[]).map_err(|cause| refusal(path, cause.kind()))?;
        Ok(target)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Diagnostic> {
        Staged::file(&self.path, bytes)
            .and_then(Staged::commit)
            .map_err(|cause| refusal(&self.shown, cause.kind()))
    }

    fn may_replace<'a>(
        &self,
        inputs: &[PathBuf],
        add_ons: impl FnOnce() -> Vec<&'a Package>,
    ) -> Result<(), Diagnostic> {
        let refuse = |why: &str| {
            Err(refusal(&self.shown, why).help(format!("give {} another name", self.kind.option)))
        };
        // Opening anything but a plain file could wait for ever.
        let is_target =
            |other: &Path| other.is_file() && same_file::is_same_file(other, &self.path).unwrap_or(false);
        if let Some(input) = inputs.iter().find(|input| is_target(input)) {
            return refuse(&format!("that would replace {}, which this run reads", input.display()));
        }
        let start = read_start(&self.path, 64).map_err(|cause| refusal(&self.shown, cause))?;
        if start.starts_with(SAVEGAME_SIGNATURE) {
            return refuse("it is a savegame of OpenTTD, which cannot open what Coupler writes");
        }
        if !(self.kind.is_earlier)(&self.path, &start)
            && let Some(add_on) =
                add_ons().into_iter().find(|it| stored_in(it).iter().any(|it| is_target(it)))
        {
            return refuse(&format!("that would replace a file of the add-on {}", add_on.location()));
        }
        if is_read_only(&self.path) {
            return refuse("it is read-only");
        }
        Ok(())
    }
}

/// The files on the disk that hold a package: those of its folder, or its tar.
fn stored_in(package: &Package) -> Vec<PathBuf> {
    let location = Path::new(package.location());
    match location.ancestors().find(|outer| outer.is_file()) {
        Some(tar) => vec![tar.to_owned()],
        None => package.files().iter().map(|file| location.join(file)).collect(),
    }
}

fn resolve(path: &Path) -> Result<PathBuf, String> {
    check_names(path)?;
    match fs::metadata(path) {
        Ok(found) if found.is_file() => path.canonicalize().map_err(|cause| cause.to_string()),
        Ok(found) if found.is_dir() => Err("it is a folder".into()),
        Ok(_) => Err("it is not a plain file".into()),
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(cause.to_string()),
        Err(_) if path.is_symlink() => Err("it is a link to nothing".into()),
        Err(_) => {
            // `file_name` passes over a final slash or dot.
            let is_last = |name: &&std::ffi::OsStr| {
                path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes())
            };
            let name = path.file_name().filter(is_last).ok_or("it does not name a file")?;
            let folder = Path::new(".").join(path.parent().unwrap_or(path)).canonicalize();
            Ok(folder.map_err(|_| "its folder does not exist")?.join(name))
        }
    }
}

pub fn refusal(path: &Path, why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error("unwritable-output", format!("cannot save to {}: {why}", path.display()))
}
