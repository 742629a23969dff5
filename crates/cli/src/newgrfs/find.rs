//! From a savegame's list, the configuration and the options to files.

use std::path::{Path, PathBuf};

use coupler_content::newgrf::{Choice, NewGrfSearch, Recorded, Stored};
use coupler_content::{Config, Located};
use coupler_diagnostics::{Diagnostic, Severity};
use coupler_newgrf::{Container, GrfFile, GrfId, Language, Selected};
use coupler_world::newgrfs::NewGrf;

use super::{NewGrfs, results};
use crate::saved::Saved;
use crate::{args, demo};

/// The game loads 255, and says so of any more. This only bounds the reading.
const MAX_LISTED: usize = 1000;

impl NewGrfs {
    /// Reads the files of the savegame's NewGRFs, and then those that are asked for. Asking for one of the
    /// savegame's only says where it is, or changes its parameters.
    pub fn find(
        options: &args::Selection,
        config: &Config,
        content: &[PathBuf],
        saved: Option<&Saved>,
        language: Option<&str>,
    ) -> Result<Self, Diagnostic> {
        let language = language.or(config.new_game.get("misc.language").map(String::as_str));
        let mut newgrfs = Self {
            grm: options.grm.or(config.grm),
            industries: options.industries.or(config.industries),
            language: language.and_then(Language::named).unwrap_or_default(),
            ..Self::default()
        };
        let mut listed = &config.newgrfs[..];
        if options.savegame.is_none() {
            newgrfs.new_game.clone_from(&config.new_game);
        } else if config.is_from_game && !std::mem::take(&mut listed).is_empty() {
            let message =
                "the NewGRFs of openttd.cfg are for new games, so only the savegame's own are loaded";
            newgrfs.notices.push(Diagnostic::new(Severity::Note, "newgrfs-not-loaded", message));
        }
        let search = NewGrfSearch::new([content, &config.newgrf_folders].concat());
        let mut asked = locate(&search, listed, &config.folder, &options.newgrf)?;

        let (recorded, origins) = saved.map(|it| (it.newgrfs(), &it.origins[..])).unwrap_or_default();
        let mut missing = Vec::new();
        for own in recorded {
            let is_meant = |(stored, _): &(Stored, _)| NewGrfSearch::id_of(stored) == Some(own.id());
            let (given, parameters) = asked.iter().position(is_meant).map(|at| asked.remove(at)).unzip();
            if given.is_none() && own.md5 == demo::newgrf().md5() {
                newgrfs.saved.push(own.select(demo::newgrf()));
                newgrfs.selection.extend(newgrfs.saved.last().cloned());
                continue;
            }
            let paths = origins.iter().map(|origin| origin.join(&own.filename)).filter(|path| !path.is_dir());
            let earlier = paths.filter_map(|path| Stored::at(&path)?.ok());
            let wanted =
                Recorded { id: own.id(), md5: own.md5, version: own.version, filename: &own.filename };
            let found = match given {
                Some(given) => NewGrfSearch::only(Vec::new()).find_recorded(wanted, vec![given]),
                None => search.find_recorded(wanted, earlier.flatten().collect()),
            };
            match found {
                Ok(stored) => newgrfs.add_saved(own, &stored, parameters.flatten())?,
                Err(error) => missing.push(error),
            }
        }
        if let Some(error) = joined(missing) {
            return Err(error);
        }
        newgrfs.selection.extend(options.selects_nothing().then(|| Selected::new(demo::newgrf())));
        for (stored, parameters) in asked {
            newgrfs.add(&stored, parameters)?;
        }
        Ok(newgrfs)
    }

    fn add_saved(
        &mut self,
        own: &NewGrf,
        stored: &Stored,
        parameters: Option<Vec<u32>>,
    ) -> Result<(), Diagnostic> {
        let file = stored.parse()?;
        if file.md5() != own.md5 {
            let message = format!(
                "{} (version {}) stands in for {} (version {}), which the game was saved with",
                stored.location, file.info.version, own.filename, own.version
            );
            self.notices.push(Diagnostic::warning("newgrf-substituted", message));
        }
        let saved = own.select(file.without_images());
        self.selection
            .push(Selected { parameters: parameters.or(saved.parameters.clone()), ..saved.clone() });
        self.saved.push(saved);
        self.files.push(stored.path.clone());
        Ok(())
    }

    /// A whole GRF file that is no NewGRF is left out, as in the game. A damaged one is an error.
    fn add(&mut self, stored: &Stored, parameters: Option<Vec<u32>>) -> Result<(), Diagnostic> {
        let path = &stored.location;
        let refused = match GrfFile::parse(path, stored.read()?) {
            Ok(file) if file.id.is_system() => {
                let reason = "its GRFID starts with FF, so the game takes it only as part of a base set";
                Some(results::refused(path, file.id, file.name(self.language), reason.into()))
            }
            Ok(file) => {
                self.selection.push(Selected { parameters, ..Selected::new(file.without_images()) });
                None
            }
            Err(damage) if Container::parse(stored.read()?).is_ok_and(|it| it.sprite_count() > 0) => {
                Some(results::refused(path, GrfId::default(), stored.file_name().into(), damage.to_string()))
            }
            Err(damage) => return Err(damage.diagnostic(path)),
        };
        self.refused.extend(refused.map(|it| (self.selection.len(), it)));
        self.files.push(stored.path.clone());
        Ok(())
    }
}

/// A file, and its parameters unless it is to have its defaults.
type Asked = (Stored, Option<Vec<u32>>);

/// The configuration's NewGRFs, whose paths start from `folder`, and then those of the options.
fn locate(
    search: &NewGrfSearch,
    listed: &[Located<Choice>],
    folder: &Path,
    given: &[String],
) -> Result<Vec<Asked>, Diagnostic> {
    if listed.len() + given.len() > MAX_LISTED {
        return Err(Diagnostic::error("limit", format!("more than {MAX_LISTED} NewGRFs are selected")));
    }
    let given =
        given.iter().map(|text| Choice::parse(text).map(Located::from)).collect::<Result<Vec<_>, _>>()?;
    let choices = listed.iter().map(|it| (it, folder)).chain(given.iter().map(|it| (it, Path::new(""))));
    let (mut found, mut missing) = (Vec::new(), Vec::new());
    for (choice, folder) in choices {
        match search.find(&choice.value, folder) {
            Ok(stored) => found.push((stored, choice.value.parameters.clone())),
            Err(error) => missing.push(choice.blame(error)),
        }
    }
    joined(missing).map_or(Ok(found), Err)
}

/// The first error, with the others as notes, so that one attempt shows all that is missing.
fn joined(errors: Vec<Diagnostic>) -> Option<Diagnostic> {
    errors.into_iter().reduce(|first, other| first.note(format!("also: {}", other.message)))
}
