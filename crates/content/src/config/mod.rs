//! A selection of scripts and settings, read from `coupler.toml` or the game's `openttd.cfg`.

mod coupler_toml;
pub mod flows;
mod openttd_cfg;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use coupler_diagnostics::{Diagnostic, Place};
use coupler_newgrf::IndustryProfile;
use coupler_newgrf::resources::GrmProfile;

use crate::input::{MAX_TEXT_SIZE, has_extension, lossy_text, read_limited, read_toml};
use crate::newgrf::Choice;

/// A value, with the place that gave it unless that was the command line.
#[derive(Clone, Debug)]
pub struct Located<T> {
    pub value: T,
    pub place: Option<Place>,
}

impl<T> Located<T> {
    /// Points a diagnostic about this value at its place.
    pub fn blame(&self, diagnostic: Diagnostic) -> Diagnostic {
        match &self.place {
            Some(place) => diagnostic.at(place.clone(), ""),
            None => diagnostic,
        }
    }
}

impl<T> From<T> for Located<T> {
    fn from(value: T) -> Self {
        Located { value, place: None }
    }
}

/// A name and the value given to it. The value stays text until it is known what the name stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub name: String,
    pub value: String,
}

/// What a configuration file selects. Each list has the form of the option of the same name.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// The folder that relative paths in `scripts`, `ais` and `newgrfs` start from.
    pub folder: PathBuf,
    /// What a bundle of the scripts is called.
    pub name: Option<Located<String>>,
    pub scripts: Vec<Located<String>>,
    pub ais: Vec<Located<String>>,
    /// Script settings, each named `SCRIPT.KEY`.
    pub params: Vec<Located<Assignment>>,
    /// Whether the game wrote `params`. It keeps settings that a script has since dropped.
    pub is_from_game: bool,
    pub content: Vec<Located<PathBuf>>,
    pub share: Vec<Located<String>>,
    /// Each as `SCRIPT:CAPABILITY`.
    pub deny: Vec<Located<String>>,
    pub assume_defaults: bool,
    pub set: Vec<Located<Assignment>>,
    pub seed: Option<u64>,
    /// `None` where the file does not say, as for `estimate_flows`.
    pub flows: Option<Vec<flows::Flow>>,
    pub estimate_flows: Option<bool>,
    pub deliveries: Vec<flows::Delivery>,
    pub newgrfs: Vec<Located<Choice>>,
    /// Folders with NewGRFs that the game would search for this file.
    pub newgrf_folders: Vec<PathBuf>,
    pub grm: Option<GrmProfile>,
    pub industries: Option<IndustryProfile>,
    /// What the game's own file says about new games, as `SECTION.KEY`. NewGRFs can read some of it.
    pub new_game: BTreeMap<String, String>,
}

impl Config {
    /// Reads a file whose name ends in `.cfg` as the game's, and any other as TOML.
    pub fn read(path: &Path) -> Result<Config, Diagnostic> {
        let folder = path.parent().unwrap_or(Path::new(""));
        if has_extension(path, &["cfg"]) {
            // The game passes over bytes that are not UTF-8, as in a name typed into an old editor.
            openttd_cfg::parse(&lossy_text(path, &read_limited(path, MAX_TEXT_SIZE)?)?, folder)
        } else {
            coupler_toml::parse(&read_toml(path)?, folder)
        }
    }
}
