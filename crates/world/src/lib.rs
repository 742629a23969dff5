//! The state, clock and commands of a game: the part of OpenTTD that add-ons see.
//!
//! A [`World`] comes from a savegame and changes only through [`World::apply`] and [`World::tick`].
//! A second world given the same commands on the same ticks reaches the same state.

pub mod boards;
pub mod bridge;
mod clock;
mod command;
pub mod company;
mod data;
mod date;
pub mod economy;
mod effort;
mod event;
pub mod game;
mod hash;
mod ids;
mod journal;
pub mod landscape;
mod load;
mod map;
mod names;
pub mod newgrfs;
mod pool;
mod prices;
mod random;
mod saved_ais;
mod saved_script;
mod settings;
mod stored;
mod text;
pub mod transport;

pub use clock::{Clock, Dial, TICKS_PER_DAY, Turn};
pub use command::{Command, Cost, ErrorCode, Issuer, Outcome, Refusal};
pub use company::{Company, Expense};
pub use coupler_savegame::ScriptValue;
pub use date::{Calendar, Date, MAX_YEAR, Ymd};
pub use event::Event;
pub use hash::StateHash;
pub use ids::*;
pub use journal::{Given, Journal};
pub use load::{BUILTIN_SAVEGAME, Opened};
pub use map::*;
pub use names::MAX_NAME_CHARS;
pub use pool::Pool;
pub use prices::{LOAN_STEP, Market, Price};
pub use random::Random;
pub use saved_ais::{AiRandom, SavedAis};
pub use saved_script::SavedScript;
pub use settings::{Climate, Definition, Setting, Settings};
pub use stored::Dormant;
pub use text::{Param, Text};

use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct World {
    map: Map,
    clock: Clock,
    settings: Settings,
    newgrfs: newgrfs::Roster,
    random: Random,
    market: Market,
    companies: Pool<CompanyId, Company>,
    transport: transport::Transport,
    saved_script: Option<SavedScript>,
    saved_ais: SavedAis,
    economy: economy::Economy,
    boards: boards::Boards,
    #[serde(default, skip_serializing_if = "bridge::Board::is_empty")]
    board: bridge::Board,
    #[serde(skip)]
    last_verdicts: bridge::LastVerdicts,
    #[serde(skip)]
    data: Arc<economy::BaseData>,
    #[serde(skip)]
    notices: newgrfs::Notices,
    #[serde(skip)]
    effort: effort::Effort,
    #[serde(skip)]
    events: Vec<Event>,
    #[serde(skip)]
    journal: Option<Journal>,
}

impl World {
    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn market(&self) -> &Market {
        &self.market
    }

    pub fn companies(&self) -> &Pool<CompanyId, Company> {
        &self.companies
    }

    pub fn transport(&self) -> &transport::Transport {
        &self.transport
    }

    pub fn saved_script(&self) -> Option<&SavedScript> {
        self.saved_script.as_ref()
    }

    pub fn saved_ais(&self) -> &SavedAis {
        &self.saved_ais
    }

    pub fn economy(&self) -> &economy::Economy {
        &self.economy
    }

    pub fn boards(&self) -> &boards::Boards {
        &self.boards
    }

    /// Whether the savegame's pause or a script's stops time.
    pub fn is_paused(&self) -> bool {
        self.clock.saved_pause || self.boards.is_paused()
    }

    /// Hands over what has happened since the last call, oldest first.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Runs one tick. Returns what began on the economy's clock, or `None` while paused.
    pub fn tick(&mut self) -> Option<Turn> {
        self.note_tick();
        landscape::refill(self);
        if self.is_paused() {
            return None;
        }
        economy::animate(self);
        let minutes_per_year = self.settings.get(setting!("economy.minutes_per_calendar_year"));
        let (calendar, turn) = self.clock.advance(minutes_per_year as u32);
        if calendar >= Turn::Month && self.settings.is_on(setting!("economy.inflation")) {
            self.market.inflate_for_a_month(self.clock.calendar.ymd().year);
        }
        if calendar >= Turn::Month {
            transport::age_engines(self);
        }
        economy::flows::tick(self, turn);
        if turn >= Turn::Month {
            company::close_month(self);
            self.market
                .cycle_for_a_month(self.settings.is_on(setting!("difficulty.economy")), &mut self.random);
        }
        economy::tick(self, turn);
        boards::tick(self, turn);
        Some(turn)
    }
}
