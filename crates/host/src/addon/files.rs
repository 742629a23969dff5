//! The source files that one script has opened, and the packages that they came from.

use std::collections::BTreeMap;
use std::sync::Arc;

use coupler_content::{Package, ReadError};
use coupler_diagnostics::{Diagnostic, Source};
use coupler_squirrel_syntax::MAX_SOURCE_BYTES;
use coupler_squirrel_vm::{Error, Vm};

/// Loading takes long and costs no operations, so those would end a loop of it only after hours.
const MAX_LOADS: u32 = 10_000;

pub(crate) enum OpenError {
    Read(ReadError),
    /// It is there, but cannot be decoded or is past a limit.
    Unfit(Diagnostic),
}

#[derive(Clone)]
struct Origin {
    package: Package,
    path: String,
    source: Arc<Source>,
}

/// Each file is decoded once, so that the same file is always the same [`Source`].
#[derive(Clone, Default)]
pub(crate) struct Files {
    by_name: BTreeMap<String, Origin>,
    /// How many were loaded in this turn at places where the script cannot be suspended.
    loads: u32,
    bytes_read: usize,
}

impl Files {
    /// Counts a `require` or an `import` towards [`MAX_LOADS`].
    pub fn count_load(&mut self, vm: &Vm) -> Result<(), Error> {
        self.loads += u32::from(!vm.can_suspend());
        if self.loads <= MAX_LOADS {
            return Ok(());
        }
        Err(Error::fatal(format!("past the limit of {MAX_LOADS} files loaded at a stretch")))
    }

    pub fn forget_loads(&mut self) {
        self.loads = 0;
    }

    pub fn open(&mut self, package: &Package, path: &str) -> Result<Arc<Source>, OpenError> {
        self.open_from(package, "", path)
    }

    /// Opens `path` as `require` does when `caller` calls it: relative to that file, in its package.
    pub fn open_beside(&mut self, caller: &Source, path: &str) -> Result<Arc<Source>, OpenError> {
        let origin = self.by_name.get(caller.name()).ok_or(OpenError::Read(ReadError::Missing))?;
        self.open_from(&origin.package.clone(), &origin.path.clone(), path)
    }

    /// The add-on that a file is part of. The host's own Squirrel has none.
    pub fn package_of(&self, source: &Source) -> Option<&Package> {
        self.by_name.get(source.name()).map(|origin| &origin.package)
    }

    /// The add-on that a file is part of, and its path there.
    pub fn origin(&self, source: &Source) -> Option<(&Package, &str)> {
        self.by_name.get(source.name()).map(|origin| (&origin.package, origin.path.as_str()))
    }

    /// Those of one add-on.
    pub fn sources_in(&self, package: &Package) -> impl Iterator<Item = Arc<Source>> {
        let own = self.by_name.values().filter(|origin| origin.package.location() == package.location());
        own.map(|origin| Arc::clone(&origin.source))
    }

    fn open_from(&mut self, package: &Package, from: &str, path: &str) -> Result<Arc<Source>, OpenError> {
        let path = package.find_beside(from, path).map_err(OpenError::Read)?;
        if let Some(origin) = self.by_name.get(&package.name_of(&path)) {
            return Ok(Arc::clone(&origin.source));
        }
        let file = package.read(&path).map_err(OpenError::Read)?;
        self.bytes_read += file.bytes.len();
        if self.bytes_read > MAX_SOURCE_BYTES {
            let limit = format!("{} MiB of source", MAX_SOURCE_BYTES >> 20);
            return Err(OpenError::Unfit(past_limit(&file.name, &limit)));
        }
        let source = coupler_squirrel_syntax::decode(&file.name, &file.bytes).map_err(OpenError::Unfit)?;
        super::encoding::refuse_wide(&source).map_err(OpenError::Unfit)?;
        let origin = Origin { package: package.clone(), path: file.path, source: Arc::clone(&source) };
        self.by_name.insert(file.name, origin);
        Ok(source)
    }

    /// Opens a file that every package of its kind must have.
    pub fn open_required(&mut self, package: &Package, path: &str) -> Result<Arc<Source>, Diagnostic> {
        self.open(package, path).map_err(|error| match error {
            OpenError::Unfit(diagnostic) => diagnostic,
            OpenError::Read(why) => {
                Diagnostic::error("missing-file", format!("cannot read {}/{path}: {why}", package.location()))
            }
        })
    }
}

/// The error for the file with which a script and its libraries pass a limit.
pub(super) fn past_limit(file: &str, limit: &str) -> Diagnostic {
    Diagnostic::error("limit", format!("{file} takes its script past the limit of {limit}"))
}
