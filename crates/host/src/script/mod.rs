//! One running script: its state, its VM and the stages of its life.

pub(crate) mod classes;
pub(crate) mod compat;
mod headroom;
pub(crate) mod libraries;
mod runner;
mod saved;

use std::collections::BTreeMap;
use std::rc::Rc;

use coupler_script_api::Method;
use coupler_squirrel_vm::{Class, Error, Result, Value};
use coupler_world::{CompanyId, ScriptId};

pub(crate) use self::runner::{Ending, Runner, memory_limit};
use crate::addon::{Files, Info, Values};
use crate::api::core::modes::Modes;
use crate::api::core::random::Random;
use crate::bridge::{Announced, LastKeys};
use crate::results::Calls;
use crate::run_save::History;
use crate::selection::Prepared;

/// Everything that a script has for itself, apart from its VM.
pub(crate) struct ScriptState {
    /// Its place in the load order.
    pub index: usize,
    id: ScriptId,
    /// The numbering of its strings that its new texts follow.
    pub edition: u32,
    pub info: Info,
    /// The company that an AI plays.
    pub company: Option<CompanyId>,
    /// What tells its log lines from those of the others.
    pub log_name: String,
    pub settings: Values,
    pub files: Files,
    pub classes: classes::Classes,
    /// The class that holds each imported library, by name and version.
    pub libraries: BTreeMap<String, Class>,
    pub libraries_begun: u32,
    pub modes: Rc<Modes>,
    pub last_error: u32,
    pub command_delay: u32,
    pub random: Random,
    /// What `GSRoad.SetCurrentRoadType` and `GSRail.SetCurrentRailType` chose.
    pub road_type: Option<u8>,
    pub rail_type: Option<u8>,
    /// The company whose story book it has opened. As in the game, no window outlasts a reload.
    pub open_story_book: Option<CompanyId>,
    /// The tick of its next turn, on the clock of its kind.
    pub wake_at: u64,
    /// What the command in which it sleeps will return.
    pub pending_result: Option<Value>,
    pub announced: Announced,
    pub last_keys: LastKeys,
    pub figures: Figures,
}

impl ScriptState {
    /// The state before its files load.
    pub fn new(index: usize, script: &Prepared, history: &History) -> Self {
        let (company, stream) = script.seat.map(|seat| (seat.company, seat.random)).unzip();
        Self {
            id: script.id,
            edition: script.edition,
            random: Random::new(history.seed, &script.info.name, stream, history.member(script.id).random),
            company,
            settings: script.settings.clone(),
            modes: Rc::new(Modes::new(company)),
            ..Self::observer(index, &script.info, history.seed)
        }
    }

    /// The state of a test, which calls the API without being a script of the run.
    pub fn observer(index: usize, info: &Info, seed: u64) -> Self {
        Self {
            index,
            id: ScriptId::OBSERVER,
            edition: 0,
            random: Random::new(seed, &info.name, None, None),
            company: None,
            log_name: info.short_name.clone(),
            info: info.clone(),
            settings: Values::defaults(&[]),
            files: Files::default(),
            classes: classes::Classes::default(),
            libraries: BTreeMap::new(),
            libraries_begun: 0,
            modes: Rc::new(Modes::new(None)),
            last_error: 0,
            command_delay: 1,
            road_type: None,
            rail_type: None,
            open_story_book: None,
            wake_at: 0,
            pending_result: None,
            announced: Announced::default(),
            last_keys: LastKeys::default(),
            figures: Figures::default(),
        }
    }

    /// What the world knows it by.
    pub fn id(&self) -> ScriptId {
        self.id
    }

    /// What messages call it.
    pub fn title(&self) -> String {
        match self.company {
            Some(company) => format!("{} (company {company})", self.info.name),
            None => self.info.name.clone(),
        }
    }

    /// Lets go of everything in the script's VM, and of its turns.
    pub fn retire(&mut self) {
        self.classes.clear();
        self.libraries.clear();
        self.pending_result = None;
        self.last_keys = LastKeys::default();
        self.wake_at = u64::MAX;
    }

    /// A mode object cannot raise an error while it is being freed, so the next API call does.
    #[inline]
    pub fn check_modes(&self) -> Result<()> {
        match self.modes.misnested.get() {
            None => Ok(()),
            Some(class) => {
                let class = self.info.role.spell(class);
                Err(Error::fatal(format!("a {class} ended while a mode that began after it still lived")))
            }
        }
    }
}

/// What a script has cost so far.
#[derive(Default)]
pub(crate) struct Figures {
    pub operations: u64,
    /// The part of them that `require` and `import` have spent.
    pub operations_in_files: u64,
    /// The ticks in which it ran at all.
    pub busy_ticks: u64,
    pub peak_memory: usize,
    pub log_lines: u64,
    /// By the ID of the method.
    pub calls: BTreeMap<u32, Calls>,
}

impl Figures {
    pub fn calls(&mut self, method: &Method) -> &mut Calls {
        self.calls.entry(method.id).or_default()
    }
}
