//! From what the user asked for to scripts that are ready to start.

mod code;
mod lints;
mod options;

use std::path::PathBuf;

use coupler_content::{Package, Search, Strings};
use coupler_diagnostics::{Diagnostic, Place, Severity};
use coupler_script_api::{ApiVersion, Policy, Role};
use coupler_world::{Command, CompanyId, Id, Issuer, ScriptId, ScriptValue, World, game};

use crate::addon::{Catalog, Files, Info, Program, Values};
use crate::capabilities::{Candidate, Capabilities};
use crate::run_save::Member;
use crate::script::{ScriptState, memory_limit};
use crate::seating::{Seat, Seating};
use crate::session::result_of;
use crate::{History, ScriptResult, Session, State, Verdict, resumption};
pub use code::{Code, SourceFile, Sources};

/// More scripts than anyone runs, and few enough that comparing every pair is instant.
const MAX_SCRIPTS: usize = 1000;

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

impl Checker<'_> {
    /// An error keeps every script from starting.
    fn report(&mut self, problem: Problem) {
        self.is_refused |= problem.1.is_error();
        self.report_alone(problem);
    }

    /// An error is one script's own.
    fn report_alone(&mut self, Problem(verdict, diagnostic): Problem) {
        if diagnostic.is_error() {
            self.verdict = self.verdict.max(verdict);
        }
        self.diagnostics.push(diagnostic);
    }

    fn find(&mut self, selection: &Selection) {
        let goes_on = |member: &&Member| match member.company {
            None => selection.is_empty(),
            Some(_) => selection.ais.is_empty() && selection.packages.is_empty(),
        };
        let earlier = selection.resumed.iter().flat_map(|it| {
            it.history.order.iter().map(|&id| it.history.member(id)).filter(goes_on).map(move |own| (own, it))
        });
        let selected = selection.scripts.len() + selection.ais.len() + selection.packages.len();
        if selected + earlier.clone().count() > MAX_SCRIPTS {
            let message = format!("more than the limit of {MAX_SCRIPTS} scripts are selected");
            return self.report(Problem::input(Diagnostic::error("too-many-scripts", message)));
        }
        for (role, names) in [(Role::GameScript, &selection.scripts), (Role::Ai, &selection.ais)] {
            names.iter().for_each(|wanted| self.add(Some(wanted), self.catalog.script(role, wanted), None));
        }
        for package in &selection.packages {
            self.add(None, self.catalog.describe(package), None);
        }
        for (member, resumed) in earlier {
            // An AI does not outlive its company.
            if self.seating.company_of(member) == member.company {
                self.add(None, self.catalog.resumed_script(member, resumed), member.company);
            }
        }
        if selection.resumed.is_none() {
            if let Some(saved) = self.world.saved_script().filter(|_| selection.is_empty()) {
                let mut found = self.catalog.saved_script(&saved.name, saved.version);
                // A run that is for AIs can do without it, as the game would.
                if let Err(Problem(_, missing)) = &mut found
                    && !selection.ais.is_empty()
                {
                    missing.severity = Severity::Warning;
                }
                self.add(None, found, None);
            }
            self.diagnostics.extend(self.seating.note_on_idle_ais());
        }
        self.scripts.sort_by_key(|script| script.seat.map(|seat| seat.company));
    }

    /// `company` is that of an AI that goes on with it.
    fn add(&mut self, asked_as: Option<&String>, found: Result<Info, Problem>, company: Option<CompanyId>) {
        match found.and_then(|info| self.prepare(asked_as, info, company)) {
            Ok(()) => {}
            // One that a run save brings along would drop out of that run unasked.
            Err(problem @ Problem(Verdict::AddOnFault, _)) if asked_as.is_some() => {
                self.rejected += 1;
                self.report_alone(problem);
            }
            Err(problem) => self.report(problem),
        }
    }

    fn prepare(
        &mut self,
        asked_as: Option<&String>,
        info: Info,
        company: Option<CompanyId>,
    ) -> Result<(), Problem> {
        let seat = match (info.role, company) {
            (Role::GameScript, _) => None,
            (Role::Ai, Some(company)) => Some(self.seating.take(company)),
            (Role::Ai, None) => {
                Some(self.seating.seat(&info.name, &mut self.history).map_err(Problem::input)?)
            }
        };
        let is_twin =
            |other: &&Prepared| other.seat.is_none() && other.info.name.eq_ignore_ascii_case(&info.name);
        if let Some(twin) = self.scripts.iter().find(is_twin).filter(|_| seat.is_none()) {
            let error = Diagnostic::error("duplicate-script", format!("{} is selected twice", info.name))
                .note(format!("as {} and as {}", twin.info.package.location(), info.package.location()))
                .help("scripts are told apart by GetName(), so each name can run only once");
            return Err(Problem::input(error));
        }
        let company = seat.map(|seat| seat.company);
        let in_savegame = company.map_or(self.world.saved_script(), |company| self.seating.saved_ai(company));
        let Some(id) = self.history.enrol(&info.name, company, in_savegame) else {
            let message = format!("the run has had its limit of {} different scripts", ScriptId::LIMIT);
            return Err(Problem::input(Diagnostic::error("too-many-scripts", message)));
        };
        let mut script = Prepared {
            id,
            seat,
            asked_as: asked_as.cloned(),
            settings: Values::defaults(&info.settings),
            info,
            files: Files::default(),
            strings: Strings::default(),
            to_load: None,
            is_broken: false,
            edition: 0,
            awaits_companies: None,
        };
        self.diagnostics.extend(resumption::restore(&mut script, self.history.member_mut(id)));
        self.scripts.push(script);
        Ok(())
    }

    /// Writes this selection into the run's history.
    fn record(&mut self, policy: &Policy) {
        self.history.order = self.scripts.iter().map(|script| script.id).collect();
        self.history.share = policy.share.iter().map(ToString::to_string).collect();
        self.history.assume_defaults = policy.assume_defaults;
        for (index, script) in self.scripts.iter_mut().enumerate() {
            let member = self.history.member_mut(script.id);
            let denied = policy.deny.iter().filter(|(other, _)| *other == index);
            member.denied = denied.map(|(_, capability)| capability.to_string()).collect();
            self.diagnostics.extend(resumption::record(script, member));
        }
    }

    /// The game tells a script of a company only at its founding, so one that joins later and waits for
    /// that event never finds a player. Where there is no such behaviour of the game to match, it is told.
    fn plan_introductions(&mut self, is_new_game: bool) {
        let game_scripts = self.scripts.partition_point(|script| script.seat.is_none());
        let may_introduce = is_new_game || game_scripts > 1;
        for script in &mut self.scripts[..game_scripts] {
            let member = self.history.member_mut(script.id);
            let Some(place) = script.awaits_companies.take().filter(|_| !member.has_started) else {
                continue;
            };
            member.meets_companies |= may_introduce;
            if !member.meets_companies {
                let message =
                    format!("{} is not told of the savegame's companies, as in the game", script.info.name);
                let notice = Diagnostic::new(Severity::Note, "companies-not-announced", message)
                    .at(place, "this event comes only when a company is founded")
                    .note("a script that finds companies in no other way stays idle");
                self.diagnostics.push(
                    notice.help("they are announced in the built-in world, and when several scripts run"),
                );
            }
        }
    }

    fn select_language(&mut self, language: &str) {
        for script in &mut self.scripts {
            if script.strings.languages().next().is_some() && !script.strings.select(language) {
                let message =
                    format!("{} has no language `{language}`, so its texts stay English", script.info.name);
                let known = script.strings.languages().collect::<Vec<_>>().join(", ");
                self.diagnostics
                    .push(Diagnostic::warning("missing-language", message).note(format!("it has {known}")));
            }
        }
    }

    fn read_code(&mut self, policy: &Policy) -> Capabilities {
        let mut found = Vec::new();
        let mut programs = Vec::new();
        for script in &mut self.scripts {
            let mut program = Program::load(&script.info, self.catalog);
            // An AI has no texts.
            let (mut strings, warnings) =
                if script.seat.is_none() { Strings::load(&script.info.package) } else { Default::default() };
            if script.info.api_version > ApiVersion::BASE {
                strings.allow_many_params();
            }
            script.is_broken = program.diagnostics.iter().chain(&warnings).any(Diagnostic::is_error);
            found.extend(program.diagnostics.drain(..).chain(warnings));
            (script.strings, script.files) = (strings, std::mem::take(&mut program.files));
            script.awaits_companies = program.awaits_companies.take();
            programs.push(program);
        }
        let candidates: Vec<_> = self
            .scripts
            .iter()
            .zip(&programs)
            .filter(|(script, _)| script.seat.is_none())
            .map(|(script, program)| Candidate {
                info: &script.info,
                program,
                member: self.history.member(script.id),
            })
            .collect();
        let (capabilities, conflicts) = Capabilities::settle(&candidates, policy);
        found.into_iter().for_each(|diagnostic| self.report_alone(Problem::add_on(diagnostic)));
        // A misspelt option may be the very one that was to settle a conflict.
        if self.verdict != Verdict::BadInput {
            conflicts.into_iter().for_each(|diagnostic| self.report(Problem::add_on(diagnostic)));
        }
        capabilities
    }
}
