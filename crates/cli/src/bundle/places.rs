//! Decides where the results of `coupler bundle` go, and which earlier builds it follows.

use std::path::{Path, PathBuf};

use coupler_bundle::{Bundle, Lock, Name, Script};
use coupler_content::{Config, Search, has_extension};
use coupler_diagnostics::Diagnostic;
use coupler_report::{self as report, Packed};

use super::Options;
use super::earlier::{self, Earlier};
use super::target::Target;

pub struct Places {
    name: Name,
    output: Option<Target>,
    install: Option<Target>,
    savegame: Option<Target>,
    /// The builds that this one follows, with the one that counts most first.
    earlier: Vec<Earlier>,
    /// Installed bundles of the same name that stay.
    namesakes: Vec<Earlier>,
}

impl Places {
    pub fn find(options: &Options, config: &Config) -> Result<Places, Diagnostic> {
        let mut output = options.output.as_deref().map(Target::for_bundle).transpose()?;
        let given = options.lock.as_deref().map(earlier::given).transpose()?;
        let at = |target: &Target| {
            Some(Earlier { location: target.shown.display().to_string(), lock: target.earlier.clone()? })
        };
        let mut nearby: Vec<_> = output.iter().filter_map(at).collect();
        if let Some(recipe) =
            options.selection.config.as_deref().filter(|_| !config.is_from_game && !options.fresh)
        {
            let location = recipe.display().to_string();
            nearby.extend(earlier::lock_in(&config.folder)?.map(|lock| Earlier { location, lock }));
        }
        let name = match (&options.name, &config.name) {
            (Some(name), _) => Name::new(name)?,
            (None, Some(name)) => Name::new(&name.value).map_err(|error| name.blame(error))?,
            (None, None) => {
                given.iter().chain(&nearby).next().map(|it| it.lock.name.clone()).unwrap_or_default()
            }
        };
        nearby.retain(|earlier| earlier.lock.name == name);

        let install =
            options.install.then(|| Target::for_bundle(&game_folder()?.join(name.folder()))).transpose()?;
        output.take_if(|output| install.as_ref().is_some_and(|install| install.is(&output.shown)));
        let is_replaced = |it: &Earlier| {
            let mut places = Path::new(&it.location).ancestors();
            places.any(|place| output.iter().chain(&install).any(|target| target.is(place)))
        };
        let (replaced, namesakes): (Vec<_>, _) = earlier::installed(&name).into_iter().partition(is_replaced);
        // Games are played with what is installed, so that counts for more than a copy elsewhere.
        let played = namesakes.iter().filter(|_| options.install).cloned();
        let earlier = given.into_iter().chain(replaced).chain(played).chain(nearby).collect();
        let savegame = options.savegames().map(|(old, new)| Target::for_savegame(&new, &old)).transpose()?;
        Ok(Places { name, output, install, savegame, earlier, namesakes })
    }

    fn bundles(&self) -> impl Iterator<Item = &Target> {
        self.output.iter().chain(&self.install)
    }

    pub fn suit(&self, scripts: &[Script]) -> Result<(), Diagnostic> {
        let targets: Vec<_> = self.bundles().chain(&self.savegame).collect();
        for (at, target) in targets.iter().enumerate() {
            targets[..at].iter().try_for_each(|other| target.keep_clear_of(other))?;
        }
        for work in scripts.iter().flat_map(Script::works) {
            self.bundles().try_for_each(|target| target.keep_out_of(&work.package))?;
        }
        if scripts.iter().any(|script| script.work.name.eq_ignore_ascii_case(self.name.as_str())) {
            let message = format!("the game could not tell the bundle from its member {}", self.name);
            return Err(Diagnostic::error("bad-name", message).help("give it another --name"));
        }
        Ok(())
    }

    pub fn lock(&self, options: &Options) -> Lock {
        earlier::combine(self.name.clone(), if options.fresh { &[] } else { &self.earlier })
    }

    pub fn write(&self, bundle: &Bundle) -> Result<(), Diagnostic> {
        let savegame =
            self.savegame.iter().zip(&bundle.savegame).map(|(target, bytes)| target.stage_savegame(bytes));
        let staged = self.bundles().map(|target| target.stage_bundle(bundle)).chain(savegame);
        let staged = staged.collect::<Result<Vec<_>, _>>()?;
        self.bundles()
            .chain(&self.savegame)
            .zip(staged)
            .try_for_each(|(target, staged)| target.commit(staged))
    }

    pub fn warnings(&self, options: &Options, bundle: &Bundle) -> Vec<Diagnostic> {
        // No game is saved with a bundle that is only tried.
        if self.bundles().next().is_none() {
            return Vec::new();
        }
        let unasked = self.namesakes.iter().filter(|_| !options.install);
        let builds = self.earlier.iter().chain(unasked).filter(|_| !options.fresh);
        let mut warnings: Vec<_> =
            builds.filter(|it| !bundle.lock.serves(&it.lock)).map(earlier::not_served).collect();
        for other in self.namesakes.iter().filter(|_| options.install) {
            let message = format!("{} has the same name, and the game may take either", other.location);
            warnings.push(Diagnostic::warning("duplicate-script", message).help("delete that one"));
        }
        if let Some(savegame) = self.savegame.as_ref().filter(|it| !has_extension(&it.shown, &["sav", "scn"]))
        {
            let message = format!("the game will not list {}", savegame.shown.display());
            warnings.push(Diagnostic::warning("bad-name", message).help("add .sav to its name"));
        }
        warnings
    }

    pub fn summary(&self, bundle: &Bundle, members: Vec<report::Member>) -> Packed {
        let shown = |target: &Option<Target>| target.as_ref().map(|it| it.shown.display().to_string());
        let before =
            self.bundles().find_map(|target| target.earlier.as_ref()).map_or(&[][..], |lock| &lock.members);
        Packed {
            name: self.name.to_string(),
            oldest_game: bundle.oldest_game,
            members,
            removed: before.iter().filter(|name| !bundle.lock.members.contains(name)).cloned().collect(),
            output: shown(&self.output),
            installed: shown(&self.install),
            savegame: shown(&self.savegame),
        }
    }
}

fn game_folder() -> Result<PathBuf, Diagnostic> {
    Search::own_game_folder().map(|folder| folder.join("game")).ok_or_else(|| {
        Diagnostic::error("game-not-found", "--install cannot tell where OpenTTD keeps your files")
            .help(format!("set {} to that folder", coupler_content::GAME_FOLDERS_VARIABLE))
    })
}
