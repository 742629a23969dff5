//! Finds the earlier builds of a bundle, whose saved games the new one must serve.

use std::path::Path;

use coupler_bundle::{LOCK_FILE, Lock, Name};
use coupler_content::{Package, Search, has_extension, read_limited};
use coupler_diagnostics::Diagnostic;

use crate::inputs::unreadable;

/// The texts of the most strings that the game takes, in several languages.
const MAX_LOCK_SIZE: u64 = 256 << 20;

/// A lock, and where it was found.
#[derive(Clone)]
pub struct Earlier {
    pub location: String,
    pub lock: Lock,
}

fn read(file: &Path) -> Result<Lock, Diagnostic> {
    Lock::read(&file.to_string_lossy(), &read_limited(file, MAX_LOCK_SIZE)?)
}

fn lock_of(package: &Package) -> Option<Result<Lock, Diagnostic>> {
    package.read(LOCK_FILE).ok().map(|file| Lock::read(&file.name, &file.bytes))
}

/// The lock at the top of a folder or a tar, if there is one.
pub fn lock_in(place: &Path) -> Result<Option<Lock>, Diagnostic> {
    if place.is_file() {
        return Package::open(place).ok().as_ref().and_then(lock_of).transpose();
    }
    let file = place.join(LOCK_FILE);
    file.is_file().then(|| read(&file)).transpose()
}

/// What `--lock` names.
pub fn given(path: &Path) -> Result<Earlier, Diagnostic> {
    let is_bundle = path.is_dir() || has_extension(path, &["tar"]);
    let lock = match is_bundle {
        true => lock_in(path)?.ok_or_else(|| unreadable(path, format!("it has no {LOCK_FILE}")))?,
        false => read(path)?,
    };
    Ok(Earlier { location: path.display().to_string(), lock })
}

/// The bundles of this name in the game's folders.
pub fn installed(name: &Name) -> Vec<Earlier> {
    let search = Search::new(Vec::new());
    let found = |package: &Package| {
        let lock = lock_of(package)?.ok().filter(|lock| lock.name == *name)?;
        Some(Earlier { location: package.location().to_owned(), lock })
    };
    search.scripts().filter_map(found).collect()
}

/// A lock that serves the games of them all. Where they have parted ways, the first counts.
pub fn combine(name: Name, builds: &[Earlier]) -> Lock {
    let mut lock = Lock::new(name);
    builds.iter().for_each(|earlier| _ = lock.absorb(&earlier.lock));
    lock
}

pub fn not_served(earlier: &Earlier) -> Diagnostic {
    let message =
        format!("games that were saved with {} may show wrong texts with this build", earlier.location);
    Diagnostic::warning("lock-conflict", message)
        .note("the two have the same name, and number their strings differently")
        .help("build on that one with --lock, or give this one another --name")
}
