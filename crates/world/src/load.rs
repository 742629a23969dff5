//! Builds a world from a savegame.

use coupler_diagnostics::Diagnostic;
use coupler_savegame::{Error, Result, Savegame};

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

    /// Loads the bytes of a savegame file. `name` is what messages call it.
    pub fn load(name: &str, file: &[u8]) -> std::result::Result<Self, Diagnostic> {
        let unreadable =
            |error: Error| Diagnostic::error(error.code(), format!("{name} {error}")).help(error.help());
        let save = Savegame::read(file).map_err(unreadable)?;
        let newgrfs = newgrfs(&save).map_err(unreadable)?;
        if !newgrfs.is_empty() {
            let message = format!("{name} uses NewGRFs, which Coupler cannot load yet");
            let error =
                newgrfs.into_iter().fold(Diagnostic::error("savegame-newgrfs", message), Diagnostic::note);
            return Err(error.help("use a game that was started without NewGRFs"));
        }
        read(&save).map_err(unreadable)
    }
}

/// Describes each NewGRF of a savegame, up to the game's limit of 255.
fn newgrfs(save: &Savegame) -> Result<Vec<String>> {
    let describe = |record: Result<coupler_savegame::Record>| {
        let record = record?;
        // The ID is stored as a little-endian number, and written for people in file order.
        let id = record.int::<u32>("ident.grfid")?.swap_bytes();
        Ok(format!("it needs {} (GRF ID {id:08X})", record.text("filename")?.replace(char::is_control, "?")))
    };
    save.records("NGRF")?.take(255).map(describe).collect()
}

fn read(save: &Savegame) -> Result<World> {
    let mut settings = Settings::load(save)?;
    let (map, clock) = (Map::load(save)?, Clock::load(save, &settings)?);
    // Savegames leave these two out, and a script in a new game would find the map's size in them.
    settings.set(setting!("game_creation.map_x"), map.width().ilog2().into());
    settings.set(setting!("game_creation.map_y"), map.height().ilog2().into());
    let mut world = World {
        transport: Transport::load(save, &map, clock.calendar.date())?,
        data: economy::BaseData::of(settings.climate()).into(),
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
        events: Vec::new(),
        journal: None,
    };
    world.saved_ais = SavedAis::load(save, &world.companies)?;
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
