//! From what the user asked for to scripts that are ready to start.

mod checker;
mod code;
mod lints;
mod options;

use std::path::PathBuf;

use coupler_content::{Package, Search, Strings};
use coupler_diagnostics::{Diagnostic, Place};
use coupler_script_api::Policy;
use coupler_world::{Command, Issuer, ScriptId, ScriptValue, World, game};

use crate::addon::{Catalog, Files, Info, Values};
use crate::capabilities::Capabilities;
use crate::script::{ScriptState, memory_limit};
use crate::seating::{Seat, Seating};
use crate::session::result_of;
use crate::{History, ScriptResult, Session, State, Verdict};
pub use code::{Code, SourceFile, Sources};

/// Which scripts to run and how. With no Game Script, those of the run save go on, or else the savegame's
/// own. With no AI, those of the run save go on.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Paths, or names that may end in `@VERSION`, in load order.
    pub scripts: Vec<String>,
    /// Like `scripts`, in the order in which they get their companies.
    pub ais: Vec<String>,
    /// Scripts of either kind that are open already. They come after the others.
    pub packages: Vec<Package>,
    /// `SCRIPT.KEY=VALUE`, or `KEY=VALUE` if there is one script.
    pub params: Vec<String>,
    /// Like `params`, from the game's own configuration. They yield to `params`, and what does not
    /// apply is ignored.
    pub saved_params: Vec<String>,
    /// The run save that the world comes from.
    pub resumed: Option<Resumed>,
    /// Names of capabilities.
    pub share: Vec<String>,
    /// `SCRIPT:CAPABILITY`.
    pub deny: Vec<String>,
    pub assume_defaults: bool,
    /// The world stands for a new game, whose companies are founded after the scripts have started.
    pub is_new_game: bool,
    /// The language file to render texts in, such as `german`. A script without it keeps English.
    pub language: Option<String>,
}

impl Selection {
    /// Whether it leaves the choice of Game Scripts to the world's file.
    pub fn is_empty(&self) -> bool {
        self.scripts.is_empty() && self.packages.is_empty()
    }
}

/// A run to go on with, and where to look for its scripts besides the search.
#[derive(Clone, Debug, Default)]
pub struct Resumed {
    pub history: History,
    /// The folders that a script's earlier path may start from, the likeliest first.
    pub origins: Vec<PathBuf>,
    /// Scripts that are not on the disk.
    pub built_in: Vec<Package>,
}

/// An error, and whose fault it is.
pub(crate) struct Problem(Verdict, Diagnostic);

impl Problem {
    pub fn input(diagnostic: Diagnostic) -> Self {
        Self(Verdict::BadInput, diagnostic)
    }

    pub fn add_on(diagnostic: Diagnostic) -> Self {
        Self(Verdict::AddOnFault, diagnostic)
    }
}

/// A script that has been found and read.
#[derive(Clone)]
pub(crate) struct Prepared {
    /// What the user called it, if anything.
    asked_as: Option<String>,
    pub id: ScriptId,
    /// An AI has one.
    pub seat: Option<Seat>,
    pub info: Info,
    pub settings: Values,
    pub files: Files,
    pub strings: Strings,
    pub edition: u32,
    /// The version that saved, and its data.
    pub to_load: Option<(i32, ScriptValue)>,
    /// Whether a fault keeps its code from loading.
    pub is_broken: bool,
    /// Where its code names the event of a new company.
    awaits_companies: Option<Place>,
}

/// The outcome of [`check`].
#[derive(Clone)]
pub struct Checked {
    pub diagnostics: Vec<Diagnostic>,
    pub verdict: Verdict,
    /// How many of the selected scripts are left out for a fault in their `info.nut`.
    pub rejected: usize,
    is_refused: bool,
    scripts: Vec<Prepared>,
    capabilities: Capabilities,
    catalog: Catalog,
    history: History,
    is_resumed: bool,
}

/// Finds and reads the selected scripts and settles their capabilities. Of their code it runs only
/// `info.nut`. It goes on after an error, to report all that it can.
pub fn check(selection: &Selection, search: Search, world: &World) -> Checked {
    let catalog = Catalog::new(search, memory_limit(world));
    let mut checker = Checker {
        catalog: &catalog,
        world,
        history: selection.resumed.as_ref().map(|it| it.history.clone()).unwrap_or_default(),
        seating: Seating::new(world),
        scripts: Vec::new(),
        diagnostics: Vec::new(),
        verdict: Verdict::Fine,
        rejected: 0,
        is_refused: false,
    };
    checker.find(selection);
    // Options about a script that is not there would only add noise to that error.
    let is_complete = !checker.is_refused;
    let mut policy = Policy { assume_defaults: selection.assume_defaults, ..Policy::default() };
    if is_complete {
        checker.apply_params(selection);
        checker.read_policy(selection, &mut policy);
    }
    let capabilities = checker.read_code(&policy);
    checker.plan_introductions(selection.is_new_game);
    if let Some(language) = &selection.language {
        checker.select_language(language);
    }
    checker.record(&policy);
    let Checker { scripts, diagnostics, verdict, rejected, is_refused, history, .. } = checker;
    let is_resumed = selection.resumed.is_some();
    Checked {
        diagnostics,
        verdict,
        rejected,
        is_refused,
        scripts,
        capabilities,
        catalog,
        history,
        is_resumed,
    }
}

impl Checked {
    /// A script's own fault keeps only that script from starting. Any other error stops them all.
    pub fn can_start(&self) -> bool {
        self.verdict == Verdict::Fine || !self.is_refused && self.scripts.iter().any(|it| !it.is_broken)
    }

    /// The scripts that were found, as they stand before their first tick. Those that will not start are dead.
    pub fn results(&self) -> Vec<ScriptResult> {
        let result = |(index, script): (usize, &Prepared)| {
            let state = if self.is_refused || script.is_broken { State::Dead } else { State::Running };
            result_of(&ScriptState::new(index, script, &self.history), state, &self.capabilities)
        };
        self.scripts.iter().enumerate().map(result).collect()
    }

    /// Puts the scripts into the world that they were checked against. Call it only if they
    /// [can start](Self::can_start). `seed` starts the scripts' random numbers and the world's. In a saved run that
    /// had the same seed, they go on instead.
    pub fn start(mut self, mut world: World, seed: u64) -> Session {
        if !self.is_resumed || seed != self.history.seed {
            self.history.seed = seed;
            self.history.members.iter_mut().for_each(|member| member.random = None);
            let outcome = world.apply(Issuer::USER, &Command::Game(game::Command::Seed(seed)));
            debug_assert!(outcome.is_ok(), "{outcome:?}");
        }
        Session::new(world, self.scripts, self.capabilities, self.catalog, self.history)
    }

    pub(crate) fn infos(&self) -> impl Iterator<Item = &Info> {
        self.scripts.iter().map(|script| &script.info)
    }

    /// The files that the scripts may load, without those of their libraries.
    pub(crate) fn own_sources(&self) -> Vec<std::sync::Arc<coupler_diagnostics::Source>> {
        self.scripts.iter().flat_map(|script| script.files.sources_in(&script.info.package)).collect()
    }

    /// Every add-on that a run may read: the selected scripts, and all that the search finds.
    pub fn packages(&self) -> Vec<&Package> {
        self.scripts.iter().map(|script| &script.info.package).chain(self.catalog.packages()).collect()
    }
}

struct Checker<'a> {
    catalog: &'a Catalog,
    world: &'a World,
    history: History,
    seating: Seating<'a>,
    /// Once all are found: the Game Scripts in load order, then the AIs by company.
    scripts: Vec<Prepared>,
    diagnostics: Vec<Diagnostic>,
    verdict: Verdict,
    rejected: usize,
    is_refused: bool,
}
