//! Builds a world from a savegame.

use std::sync::Arc;

use coupler_diagnostics::Diagnostic;
use coupler_newgrf::{Environment, Loaded};
use coupler_savegame::{Error, Result, Savegame};

use crate::newgrfs::{self, NewGrf, Roster};
use crate::transport::Transport;
use crate::{
    Clock, Company, Map, Market, Pool, Random, SavedAis, SavedScript, Settings, World, boards, company,
    economy, setting,
};

/// The savegame of the built-in world.
pub const BUILTIN_SAVEGAME: &[u8] = include_bytes!("../data/builtin.sav");

impl World {
    /// A temperate 256 x 256 game of January 1950, with towns, industries and company 0.
    pub fn builtin() -> Self {
        Self::load("the built-in world", BUILTIN_SAVEGAME).expect("the built-in savegame is valid")
    }

    /// Loads the bytes of a savegame that has no NewGRFs. `name` is what messages call it.
    pub fn load(name: &str, file: &[u8]) -> std::result::Result<Self, Diagnostic> {
        Opened::read(name, file)?.into_world(None)
    }
}

/// A savegame that is read far enough to say which NewGRFs it needs.
pub struct Opened {
    name: String,
    save: Savegame,
    settings: Settings,
    map: Map,
    clock: Clock,
    roster: Roster,
}

fn unreadable(name: &str, error: Error) -> Diagnostic {
    Diagnostic::error(error.code(), format!("{name} {error}")).help(error.help())
}

impl Opened {
    /// `name` is what messages call the file.
    pub fn read(name: &str, file: &[u8]) -> std::result::Result<Self, Diagnostic> {
        let open = |(map, save): (Map, Savegame)| {
            let mut settings = Settings::load(&save)?;
            let clock = Clock::load(&save, &settings)?;
            // Savegames leave these two out, and a script in a new game would find the map's size in them.
            settings.set(setting!("game_creation.map_x"), map.width().ilog2().into());
            settings.set(setting!("game_creation.map_y"), map.height().ilog2().into());
            Ok(Self { name: name.to_owned(), roster: Roster::load(&save)?, save, settings, map, clock })
        };
        Map::read(file).and_then(open).map_err(|error| unreadable(name, error))
    }

    /// The version of the savegame's format.
    pub fn version(&self) -> u16 {
        self.save.version()
    }

    /// In load order.
    pub fn newgrfs(&self) -> &[NewGrf] {
        &self.roster.list
    }

    /// What they see as they load.
    pub fn environment(&self) -> Environment {
        newgrfs::environment(&self.settings, &self.clock, (self.map.width(), self.map.height()))
    }

    /// Builds the world, given its NewGRFs. [`World::replace_newgrfs`] adds others afterwards.
    pub fn into_world(mut self, loaded: Option<Arc<Loaded>>) -> std::result::Result<World, Diagnostic> {
        self.roster.require(&self.name, loaded.as_deref())?;
        let data = Arc::new(self.roster.adopt(self.settings.climate(), loaded));
        self.check_industries(&data)?;
        let name = self.name.clone();
        read(self, data).map_err(|error| unreadable(&name, error))
    }

    /// The game would put an original in the place of a type that is no longer defined, and play something else.
    fn check_industries(&self, data: &economy::BaseData) -> std::result::Result<(), Diagnostic> {
        let records = self.save.records("INDY").into_iter().flatten();
        let types = records.map_while(|record| record.ok()?.int("type").ok());
        self.roster.require_industry_types(&self.name, data, types)
    }
}

fn read(opened: Opened, data: Arc<economy::BaseData>) -> Result<World> {
    let Opened { ref save, settings, map, clock, roster, .. } = opened;
    let mut world = World {
        transport: Transport::load(save, &map, clock.calendar.date())?,
        data,
        newgrfs: roster,
        notices: Default::default(),
        effort: Default::default(),
        map,
        clock,
        settings,
        random: Random::default(),
        market: Market::load(save)?,
        companies: Pool::load(save, "PLYR", |record| Company::load(record).map(Some))?,
        saved_script: SavedScript::load(save)?,
        saved_ais: SavedAis::default(),
        economy: economy::Economy::default(),
        boards: boards::Boards::default(),
        board: Default::default(),
        last_verdicts: Default::default(),
        events: Vec::new(),
        journal: None,
    };
    world.saved_ais = SavedAis::load(save, &world.companies)?;
    crate::transport::add_missing_engines(&mut world);
    crate::transport::block_platforms(&mut world, save)?;
    company::seat_a_player(&mut world);
    economy::load(&mut world, save)?;
    crate::landscape::load(&mut world, save)?;
    boards::load(&mut world, save)?;
    economy::flows::estimate(&mut world);
    Ok(world)
}

/// A name that a player typed. The field is empty where the game makes the name.
pub(crate) fn custom_name(record: &coupler_savegame::Record, field: &str) -> Result<Option<String>> {
    Ok(Some(record.text(field)?).filter(|name| !name.is_empty()))
}
