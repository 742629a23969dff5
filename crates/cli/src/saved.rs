//! A savegame or a run save, read as far as the list of the NewGRFs that it needs.

use std::path::{Path, PathBuf};

use coupler_content::has_extension;
use coupler_diagnostics::Diagnostic;
use coupler_host::{History, OpenedRun, Resumed, RunSave};
use coupler_world::newgrfs::NewGrf;
use coupler_world::{Opened, World};

use crate::demo;
use crate::inputs::{quoted, read_savegame, unreadable};
use crate::newgrfs::NewGrfs;

enum Contents {
    Game(Box<Opened>),
    Run(Box<OpenedRun>),
}

pub struct Saved {
    name: String,
    contents: Contents,
    /// The folders that the paths in a run save may start from, the likeliest first.
    pub origins: Vec<PathBuf>,
}

impl Saved {
    /// Tells the two apart by their contents, whatever the file's name.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        if let Some((what, option)) = option_for(path) {
            let help = format!("to {what}, write `{option} {}`", quoted(path));
            return Err(unreadable(path, "it is not a savegame").help(help));
        }
        let bytes = read_savegame(path).map_err(|error| match path.exists() || path.extension().is_some() {
            true => error,
            false => error.help("this argument is the savegame; a script follows --script, in quotes if its name has spaces"),
        })?;
        let name = path.to_string_lossy().into_owned();
        Ok(if RunSave::is_recognised(&bytes) {
            Self {
                contents: Contents::Run(OpenedRun::read(&name, &bytes)?.into()),
                name,
                origins: origins(path),
            }
        } else {
            Self { contents: Contents::Game(Opened::read(&name, &bytes)?.into()), name, origins: Vec::new() }
        })
    }

    pub fn newgrfs(&self) -> &[NewGrf] {
        match &self.contents {
            Contents::Game(game) => game.newgrfs(),
            Contents::Run(run) => run.world.newgrfs(),
        }
    }

    /// The version of OpenTTD's format. `None` for a run save.
    pub fn version(&self) -> Option<u16> {
        match &self.contents {
            Contents::Game(game) => Some(game.version()),
            Contents::Run(_) => None,
        }
    }

    /// `None` for a savegame of OpenTTD.
    pub fn history(&self) -> Option<&History> {
        match &self.contents {
            Contents::Game(_) => None,
            Contents::Run(run) => Some(&run.history),
        }
    }

    /// The content folders of a saved run that still exist.
    pub fn earlier_content(&self) -> impl Iterator<Item = PathBuf> {
        let find = |folder| self.origins.iter().map(|origin| origin.join(folder)).find(|path| path.exists());
        self.history().into_iter().flat_map(|history| &history.content).filter_map(find)
    }

    pub fn into_world(self, newgrfs: &mut NewGrfs) -> Result<(World, Option<Resumed>), Diagnostic> {
        match self.contents {
            Contents::Game(game) => {
                let loaded = newgrfs.load_saved(game.environment());
                Ok((game.into_world(loaded)?, None))
            }
            Contents::Run(run) => {
                let loaded = newgrfs.load_saved(run.world.environment());
                let RunSave { history, world } = run.finish(&self.name, loaded)?;
                Ok((world, Some(Resumed { history, origins: self.origins, built_in: demo::scripts() })))
            }
        }
    }
}

/// What a path was most likely meant for if it is no savegame's, and the option for that.
fn option_for(path: &Path) -> Option<(&'static str, &'static str)> {
    match path {
        _ if path.is_dir() || has_extension(path, &["tar", "nut"]) => Some(("select a script", "--script")),
        _ if has_extension(path, &["grf"]) => Some(("load a NewGRF", "--newgrf")),
        _ if has_extension(path, &["cfg", "toml"]) => Some(("read a configuration", "--config")),
        _ => None,
    }
}

/// A run save has paths as the user wrote them, so that it holds nothing about the machine. They started
/// from a working folder that was most likely this one, or one that the file lies in.
fn origins(run_save: &Path) -> Vec<PathBuf> {
    let file = run_save.canonicalize().unwrap_or_default();
    [Path::new("")].into_iter().chain(file.ancestors().skip(1)).map(Path::to_owned).collect()
}
