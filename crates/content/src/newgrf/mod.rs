//! Finds NewGRFs by path, by name, or by the GRFID and checksum that the game records.

mod choice;
mod file;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use coupler_diagnostics::{Diagnostic, suggest};
use coupler_newgrf::{GrfFile, GrfId, Language};

pub use choice::Choice;
use file::{Listing, file_name, key};
pub use file::{SOURCE_EXTENSIONS, Stored};

/// Where the game keeps NewGRFs within each of its folders. `data` is where old versions did.
pub(crate) const NEWGRF_FOLDERS: [&str; 4] =
    ["newgrf", "content_download/newgrf", "data", "content_download/data"];
const BASE_SET_FOLDERS: [&str; 2] = ["baseset", "content_download/baseset"];
/// The file with the sprites of the landscape and of industries in OpenGFX, and in the original game.
const BASE_SET_FILES: [&str; 3] = ["ogfx1_base.grf", "trg1r.grf", "trg1.grf"];
const EXAMPLES: usize = 10;

/// A NewGRF as a savegame records it.
#[derive(Clone, Copy, Debug)]
pub struct Recorded<'a> {
    pub id: GrfId,
    pub md5: [u8; 16],
    pub version: u32,
    pub filename: &'a str,
}

/// What the game's scan learns of a file.
#[derive(Clone, Debug)]
struct Identity {
    id: GrfId,
    md5: [u8; 16],
    version: u32,
    min_version: u32,
    name: String,
}

impl Stored {
    fn identity(&self) -> Result<&Identity, &Diagnostic> {
        self.identity.0.get_or_init(|| identify(self)).as_ref()
    }

    /// Reads the whole NewGRF, but sums it no second time.
    pub fn parse(&self) -> Result<GrfFile, Diagnostic> {
        let file =
            GrfFile::parse(&self.location, self.read()?).map_err(|it| it.diagnostic(&self.location))?;
        Ok(match self.identity.0.get() {
            Some(Ok(identity)) => file.with_md5(identity.md5),
            _ => file,
        })
    }

    fn is(&self, test: impl FnOnce(&Identity) -> bool) -> bool {
        self.identity().is_ok_and(test)
    }

    /// Whether its path ends in these folders and this file name, as either platform writes them.
    fn lies_at(&self, path: &str) -> bool {
        Path::new(&key(&self.location)).ends_with(key(path))
    }
}

/// Reads no images of container 2, which are nearly all of a large file.
fn identify(stored: &Stored) -> Result<Identity, Diagnostic> {
    const HEADER: u64 = 14;
    let bytes = match stored.read_start(HEADER)?[..] {
        [0, 0, _, _, _, _, _, _, _, _, a, b, c, d] => {
            let mut bytes = stored.read_start(HEADER + u64::from(u32::from_le_bytes([a, b, c, d])))?;
            bytes.reserve_exact(4);
            bytes.extend([0; 4]);
            bytes
        }
        _ => stored.read()?,
    };
    let file =
        GrfFile::parse(&stored.location, bytes).map_err(|damage| damage.diagnostic(&stored.location))?;
    let (version, min_version) = (file.info.version, file.info.min_version);
    Ok(Identity { id: file.id, md5: file.md5(), version, min_version, name: file.name(Language::default()) })
}

/// Of equal versions, the first.
fn newest<'a>(candidates: impl IntoIterator<Item = &'a Stored>) -> Option<&'a Stored> {
    candidates.into_iter().min_by_key(|it| Reverse(it.identity().map(|it| it.version).ok()))
}

/// A checksum as the game writes it.
pub fn md5_text(md5: [u8; 16]) -> String {
    format!("{:032X}", u128::from_be_bytes(md5))
}

/// The NewGRFs in a list of folders. The disk is searched only for one that no path leads to.
pub struct NewGrfSearch {
    folders: Vec<PathBuf>,
    found: OnceCell<(Vec<Stored>, Vec<Diagnostic>)>,
}

impl NewGrfSearch {
    /// Searches `content`, then the game's usual folders on this platform.
    pub fn new(content: Vec<PathBuf>) -> Self {
        Self::only([content, crate::search::in_game_folders(&NEWGRF_FOLDERS)].concat())
    }

    pub fn only(folders: Vec<PathBuf>) -> Self {
        Self { folders, found: OnceCell::new() }
    }

    /// The main file of a base graphics set, in `content` or the game's folders.
    pub fn base_set(content: Vec<PathBuf>) -> Option<Stored> {
        let found = Listing::of(&[content, crate::search::in_game_folders(&BASE_SET_FOLDERS)].concat()).found;
        let named = |name: &&str| found.iter().find(|it| it.file_name().eq_ignore_ascii_case(name));
        BASE_SET_FILES.iter().find_map(named).cloned()
    }

    /// The file that a choice means. If its name is a path, that starts from `folder`.
    pub fn find(&self, choice: &Choice, folder: &Path) -> Result<Stored, Diagnostic> {
        let name = choice.name.as_str();
        let at_path = || Stored::at(&folder.join(name)).filter(|_| !name.is_empty());
        let Some(id) = choice.grfid.map(GrfId) else {
            return match at_path() {
                // A folder that merely shares its name with an installed NewGRF does not hide it.
                Some(Ok(found)) if found.is_empty() => self.by_name(name).or_else(|_| the_one(name, found)),
                Some(found) => the_one(name, found?),
                None => self.by_name(name),
            };
        };
        // As in the game: the very file wherever it is, or whatever has its place, or its newest version.
        let exact = self.named_first(name).find(|it| it.is(|it| it.id == id && Some(it.md5) == choice.md5));
        let found = exact
            .or_else(|| self.candidates().iter().find(|it| it.lies_at(name)))
            .or_else(|| newest(self.candidates().iter().filter(|it| it.is(|it| it.id == id))));
        match (found, at_path()) {
            (Some(found), _) => Ok(found.clone()),
            (None, Some(found)) => the_one(name, found?),
            (None, None) => Err(self.missing(format!("cannot find the NewGRF {name} (GRFID {id})"), name)),
        }
    }

    /// The very file that a savegame was played with, or else the newest that says it can load that game.
    /// The files in `likely` are tried before any search.
    pub fn find_recorded(&self, wanted: Recorded<'_>, likely: Vec<Stored>) -> Result<Stored, Diagnostic> {
        let Recorded { id, md5, version, filename } = wanted;
        let is_exact = |it: &&Stored| it.is(|it| it.id == id && it.md5 == md5);
        let is_kin = |it: &&Stored| it.is(|it| it.id == id);
        let is_compatible =
            |it: &&Stored| it.is(|it| it.id == id && (it.min_version..=it.version).contains(&version));
        let found = (likely.iter().find(is_exact))
            .or_else(|| self.named_first(filename).find(is_exact))
            .or_else(|| newest(likely.iter().chain(self.candidates()).filter(is_compatible)));
        found.cloned().ok_or_else(|| {
            let message = format!(
                "cannot find the NewGRF {filename} (GRFID {id}, version {version}, MD5 {}) that the game was saved with",
                md5_text(md5)
            );
            let kin = likely.iter().chain(self.candidates()).filter(is_kin).take(EXAMPLES);
            kin.filter_map(|it| Some((&it.location, it.identity().ok()?.version))).fold(
                self.missing(message, filename),
                |error, (at, version)| error.note(format!("{at} is version {version}, which cannot load this game")),
            )
        })
    }

    /// The GRFID of a file, if it is a NewGRF.
    pub fn id_of(stored: &Stored) -> Option<GrfId> {
        stored.identity().ok().map(|it| it.id)
    }

    /// Tries the ways to name a NewGRF in turn, those that need no file to be read first.
    fn by_name(&self, name: &str) -> Result<Stored, Diagnostic> {
        let (wanted, id) = (name.to_lowercase(), choice::hex(name).map(GrfId));
        let is_in_tar = |it: &Stored, tar: &str| key(file_name(&it.path.to_string_lossy())) == tar;
        let ways: [&dyn Fn(&Stored) -> bool; 6] = [
            &|it| it.lies_at(name) || it.lies_at(&format!("{name}.grf")),
            &|it| is_in_tar(it, &wanted) || is_in_tar(it, &format!("{wanted}.tar")),
            // A path of another machine, as its `openttd.cfg` has it.
            &|it| name.contains('\\') && it.lies_at(file_name(name)),
            &|it| id.is_some() && it.is(|it| Some(it.id) == id),
            &|it| it.is(|it| it.name.to_lowercase() == wanted),
            &|it| it.is(|it| it.name.to_lowercase().starts_with(&format!("{wanted} "))),
        ];
        let matching = |way: &&dyn Fn(&Stored) -> bool| {
            Some(self.candidates().iter().filter(|it| way(it)).collect::<Vec<_>>())
                .filter(|it| !it.is_empty())
        };
        let Some(found) = ways.iter().filter(|_| !name.is_empty()).find_map(matching) else {
            return Err(self.missing(format!("cannot find the NewGRF `{name}`"), name));
        };
        let id = |it: &Stored| it.identity().ok().map(|it| it.id);
        match newest(found.iter().copied()) {
            Some(best) if found.iter().all(|it| id(it).is_none() || id(it) == id(best)) => Ok(best.clone()),
            _ => the_one(name, found.into_iter().cloned().collect()),
        }
    }

    /// Every file, and first those with this file's name, so that as a rule only one is read.
    fn named_first(&self, path: &str) -> impl Iterator<Item = &Stored> {
        self.candidates().iter().filter(move |it| it.lies_at(file_name(path))).chain(self.candidates())
    }

    fn missing(&self, message: String, name: &str) -> Diagnostic {
        let (candidates, problems) = self.found();
        let namesakes = candidates.iter().filter(|it| !name.is_empty() && it.lies_at(file_name(name)));
        let faults = namesakes.filter_map(|it| it.identity().err()).chain(problems).take(EXAMPLES);
        let folders: Vec<_> = self.folders.iter().map(|folder| folder.to_string_lossy()).collect();
        let mut error = Diagnostic::error("newgrf-not-found", message);
        error.notes.extend((!folders.is_empty()).then(|| format!("searched {}", folders.join(", "))));
        error.notes.extend(faults.map(|fault| fault.message.clone()));
        let names = candidates.iter().map(|it| it.file_name());
        let names = names.flat_map(|name| [name, name.rsplit_once('.').map_or(name, |(stem, _)| stem)]);
        match suggest(name, names).filter(|known| !known.eq_ignore_ascii_case(name)) {
            Some(known) => error.help(format!("did you mean `{known}`?")),
            None => error.help("name its folder with --content, or its file with --newgrf"),
        }
    }

    fn candidates(&self) -> &[Stored] {
        &self.found().0
    }

    fn found(&self) -> &(Vec<Stored>, Vec<Diagnostic>) {
        self.found.get_or_init(|| {
            let Listing { found, problems, .. } = Listing::of(&self.folders);
            (found, problems)
        })
    }
}

fn the_one(name: &str, mut found: Vec<Stored>) -> Result<Stored, Diagnostic> {
    match found.len() {
        0 => Err(Diagnostic::error("newgrf-not-found", format!("{name} holds no .grf file"))),
        1 => Ok(found.remove(0)),
        count => {
            let error = Diagnostic::error("ambiguous-newgrf", format!("`{name}` could mean {count} NewGRFs"));
            let error = found.iter().take(EXAMPLES).fold(error, |error, it| error.note(&it.location));
            Err(error.help("give one of these paths"))
        }
    }
}
