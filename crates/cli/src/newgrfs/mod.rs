//! The NewGRFs of a command: found, loaded, put into the world and reported on.

mod find;
pub mod options;
pub mod params;
mod results;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Severity};
use coupler_newgrf::resources::GrmProfile;
use coupler_newgrf::{
    Climate, Environment, IndustryProfile, Language, Loaded, Selected, Settings, Today, load,
};
use coupler_report as report;
use coupler_world::{Setting, World};

pub use results::{base_data, describe, originals};

#[derive(Default)]
pub struct NewGrfs {
    /// The savegame's own, as it was played with them.
    saved: Vec<Selected>,
    /// Those and the ones that were asked for, in load order.
    selection: Vec<Selected>,
    /// What the game would drop from its list, each with the number of NewGRFs before it.
    refused: Vec<(usize, report::NewGrf)>,
    loaded: Option<Arc<Loaded>>,
    grm: Option<GrmProfile>,
    industries: Option<IndustryProfile>,
    language: Language,
    /// What `openttd.cfg` says about new games, if no savegame is given.
    new_game: BTreeMap<String, String>,
    notices: Vec<Diagnostic>,
    /// The files on the disk that hold them.
    pub files: Vec<PathBuf>,
}

impl NewGrfs {
    pub fn is_empty(&self) -> bool {
        self.selection.is_empty() && self.refused.is_empty()
    }

    fn load(&self, selection: &[Selected], world: Environment) -> Arc<Loaded> {
        let (grm, industries) = (self.grm.unwrap_or(world.grm), self.industries.unwrap_or(world.industries));
        Arc::new(load(selection, &Environment { grm, industries, language: self.language, ..world }))
    }

    /// Loads the savegame's own, without which it cannot be read.
    pub fn load_saved(&mut self, environment: Environment) -> Option<Arc<Loaded>> {
        self.loaded = (!self.saved.is_empty()).then(|| self.load(&self.saved, environment));
        self.loaded.clone()
    }

    /// Gives the world the NewGRFs and parameters that it was not saved with.
    pub fn add_to(&mut self, world: &mut World) {
        if self.selection.iter().map(|it| &it.parameters).ne(self.saved.iter().map(|it| &it.parameters)) {
            let loaded = self.load(&self.selection, world.newgrf_environment());
            world.replace_newgrfs(self.loaded.insert(loaded).clone());
        }
    }

    /// Loads them again as a new game would: one with the settings of `openttd.cfg`, or in another climate.
    /// `set` has the assignments of `--set`, which win over the file's.
    pub fn load_for_new_game(&mut self, climate: Option<Climate>, set: &[String]) {
        let Some(world) = self.loaded.as_ref().map(|it| it.environment.clone()) else { return };
        let mut environment = if self.new_game.is_empty() { world.clone() } else { self.new_game(set) };
        environment.climate = climate.unwrap_or(environment.climate);
        if environment.climate != world.climate {
            let climate = options::climate_name(environment.climate);
            let message = format!("the NewGRFs are checked for a new game in the {climate} climate");
            self.notices.push(Diagnostic::new(Severity::Note, "other-climate", message));
        }
        if environment != world {
            self.loaded = Some(self.load(&self.selection, environment));
        }
    }

    /// Like the game, it takes the default where the file has no value that it can read.
    fn new_game(&self, set: &[String]) -> Environment {
        let from_file = self.new_game.iter().map(|(name, value)| format!("{name}={value}"));
        let assignments =
            from_file.chain(set.iter().cloned()).filter_map(|it| Setting::parse_assignment(&it).ok());
        let values: BTreeMap<_, _> = assignments
            .map(|(setting, value)| (setting.name(), setting.definition().make_valid(value)))
            .collect();
        let value = |name: &str| values.get(name).copied();
        let side = |name| 1 << value(name).unwrap_or(8);
        let settings = Settings::from_fn(value);
        let climate = value("game_creation.landscape").and_then(|it| options::CLIMATES.get(it as usize));
        Environment {
            climate: climate.copied().unwrap_or_default(),
            today: Today::start_of(settings.starting_year as i32),
            map_size: (side("game_creation.map_x"), side("game_creation.map_y")),
            settings,
            ..Environment::default()
        }
    }

    /// A warning if `openttd.cfg` is for another climate than the world that is about to run.
    pub fn other_climate(&self) -> Option<Diagnostic> {
        let (world, wanted) = (self.loaded.as_ref()?.environment.climate, self.new_game(&[]).climate);
        (!self.new_game.is_empty() && wanted != world).then(|| {
            let (world, wanted) = (options::climate_name(world), options::climate_name(wanted));
            let message = format!(
                "the configuration is for the {wanted} climate, and the NewGRFs run in a {world} world"
            );
            Diagnostic::warning("other-climate", message).help("give a savegame of that climate")
        })
    }
}
