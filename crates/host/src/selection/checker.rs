//! The steps of [`check`](super::check): finding the scripts, reading their code, and noting them in the history.

use coupler_content::Strings;
use coupler_diagnostics::{Diagnostic, Severity};
use coupler_script_api::{ApiVersion, Policy, Role};
use coupler_world::{CompanyId, Id, ScriptId};

use super::{Checker, Prepared, Problem, Selection};
use crate::addon::{Files, Info, Program, Values};
use crate::capabilities::{Candidate, Capabilities};
use crate::run_save::Member;
use crate::{Verdict, resumption};

/// More scripts than anyone runs, and few enough that comparing every pair is instant.
const MAX_SCRIPTS: usize = 1000;
/// How many mistakes in the options are reported.
const MAX_COMPLAINTS: usize = 100;

impl Checker<'_> {
    /// An error keeps every script from starting.
    pub(super) fn report(&mut self, problem: Problem) {
        self.is_refused |= problem.1.is_error();
        self.report_alone(problem);
    }

    /// An error is one script's own.
    fn report_alone(&mut self, Problem(verdict, diagnostic): Problem) {
        let is_first_error = diagnostic.is_error() && self.verdict < verdict;
        if diagnostic.is_error() {
            self.verdict = self.verdict.max(verdict);
        }
        // A generated configuration can have the same mistake on every line.
        if verdict != Verdict::BadInput || self.diagnostics.len() < MAX_COMPLAINTS || is_first_error {
            self.diagnostics.push(diagnostic);
        }
    }

    pub(super) fn find(&mut self, selection: &Selection) {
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
    pub(super) fn record(&mut self, policy: &Policy) {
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
    pub(super) fn plan_introductions(&mut self, is_new_game: bool) {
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

    pub(super) fn select_language(&mut self, language: &str) {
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

    pub(super) fn read_code(&mut self, policy: &Policy) -> Capabilities {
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
