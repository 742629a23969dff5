//! From what the user asked for to scripts that are ready to start.

use coupler_content::{Package, Search, Strings};
use coupler_diagnostics::{Diagnostic, Place, Severity, suggest};
use coupler_script_api::{ApiVersion, Policy};
use coupler_world::{SavedScript, ScriptValue, World};

use crate::addon::{Catalog, Files, Info, Program, Values, fit};
use crate::capabilities::{self, Candidate, Capabilities};
use crate::script::{ScriptState, memory_limit};
use crate::session::result_of;
use crate::{ScriptResult, Session, State, Verdict};

/// More scripts than anyone runs, and few enough that comparing every pair is instant.
const MAX_SCRIPTS: usize = 1000;

/// Which scripts to run and how. With none, the savegame's own script runs.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Paths, or names that may end in `@VERSION`, in load order.
    pub scripts: Vec<String>,
    /// Scripts that are open already. They come after the others.
    pub packages: Vec<Package>,
    /// `SCRIPT.KEY=VALUE`, or `KEY=VALUE` if there is one script.
    pub params: Vec<String>,
    /// Like `params`, from the game's own configuration. They yield to `params`, and what does not
    /// apply is ignored.
    pub saved_params: Vec<String>,
    /// What [`Session::save`] returned earlier. It takes the place of the savegame's script data.
    pub saved: Vec<SavedScript>,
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
pub(crate) struct Prepared {
    /// What the user called it, if anything.
    asked_as: Option<String>,
    pub info: Info,
    pub settings: Values,
    pub files: Files,
    pub strings: Strings,
    /// The version that saved, and its data.
    pub to_load: Option<(i32, ScriptValue)>,
    /// Whether it was in the game when that was saved.
    is_resumed: bool,
    /// Where its code names the event of a new company.
    awaits_companies: Option<Place>,
    /// Whether it gets that event for the companies that exist already.
    pub meets_companies: bool,
}

/// The outcome of [`check`].
pub struct Checked {
    pub diagnostics: Vec<Diagnostic>,
    pub verdict: Verdict,
    scripts: Vec<Prepared>,
    capabilities: Capabilities,
    catalog: Catalog,
}

/// Finds and reads the selected scripts and settles their capabilities. Of their code it runs only
/// `info.nut`. It goes on after an error, to report all that it can.
pub fn check(selection: &Selection, search: Search, world: &World) -> Checked {
    let catalog = Catalog::new(search, memory_limit(world));
    let mut checker = Checker {
        catalog: &catalog,
        world,
        scripts: Vec::new(),
        diagnostics: Vec::new(),
        verdict: Verdict::Fine,
    };
    checker.find(selection);
    // Options about a script that is not there would only add noise to that error.
    let is_complete = checker.verdict == Verdict::Fine;
    checker.restore(selection);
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
    let Checker { scripts, diagnostics, verdict, .. } = checker;
    Checked { diagnostics, verdict, scripts, capabilities, catalog }
}

impl Checked {
    /// The scripts that were found, as they stand before their first tick.
    pub fn results(&self) -> Vec<ScriptResult> {
        let result = |(index, script): (usize, &Prepared)| {
            let state =
                ScriptState::new(index, script.info.clone(), script.settings.clone(), Files::default(), 0);
            result_of(&state, State::Running, &self.capabilities)
        };
        self.scripts.iter().enumerate().map(result).collect()
    }

    /// Puts the scripts into the world that they were checked against. Call it only if the verdict is
    /// [`Verdict::Fine`]. `seed` starts the scripts' random numbers and the world's.
    pub fn start(self, world: World, seed: u64) -> Session {
        Session::new(world, self.scripts, self.capabilities, self.catalog, seed)
    }
}

struct Checker<'a> {
    catalog: &'a Catalog,
    world: &'a World,
    scripts: Vec<Prepared>,
    diagnostics: Vec<Diagnostic>,
    verdict: Verdict,
}

impl Checker<'_> {
    fn report(&mut self, Problem(verdict, diagnostic): Problem) {
        if diagnostic.is_error() {
            self.verdict = self.verdict.max(verdict);
        }
        self.diagnostics.push(diagnostic);
    }

    fn find(&mut self, selection: &Selection) {
        if selection.scripts.len() + selection.packages.len() > MAX_SCRIPTS {
            let message = format!("more than the limit of {MAX_SCRIPTS} scripts are selected");
            return self.report(Problem::input(Diagnostic::error("too-many-scripts", message)));
        }
        for wanted in &selection.scripts {
            self.add(Some(wanted), self.catalog.script(wanted));
        }
        for package in &selection.packages {
            self.add(None, self.catalog.describe(package));
        }
        if selection.scripts.is_empty()
            && selection.packages.is_empty()
            && let Some(saved) = self.world.saved_script()
        {
            self.add(None, self.catalog.saved_script(&saved.name, saved.version));
        }
    }

    fn add(&mut self, asked_as: Option<&String>, found: Result<Info, Problem>) {
        let info = match found {
            Ok(info) => info,
            Err(problem) => return self.report(problem),
        };
        if let Some(twin) = self.scripts.iter().find(|other| other.info.name.eq_ignore_ascii_case(&info.name))
        {
            let error = Diagnostic::error("duplicate-script", format!("{} is selected twice", info.name))
                .note(format!("as {} and as {}", twin.info.package.location(), info.package.location()))
                .help("scripts are told apart by GetName(), so each name can run only once");
            return self.report(Problem::input(error));
        }
        self.scripts.push(Prepared {
            asked_as: asked_as.cloned(),
            settings: Values::defaults(&info.settings),
            info,
            files: Files::default(),
            strings: Strings::default(),
            to_load: None,
            is_resumed: false,
            awaits_companies: None,
            meets_companies: false,
        });
    }

    /// Gives saved settings and data to the script whose name they were saved under.
    fn restore(&mut self, selection: &Selection) {
        let from_savegame = self.world.saved_script().filter(|_| selection.saved.is_empty());
        for saved in selection.saved.iter().chain(from_savegame) {
            let Some(script) =
                self.scripts.iter_mut().find(|it| it.info.name.eq_ignore_ascii_case(&saved.name))
            else {
                continue;
            };
            script.is_resumed = true;
            saved.settings.iter().for_each(|(name, value)| script.settings.restore(name, (*value).into()));
            let (Some(version), Some(data)) = (saved.version, &saved.data) else { continue };
            if script.info.can_load(version) {
                script.to_load = Some((version, data.clone()));
                continue;
            }
            let Info { name, version: own, oldest_loadable, .. } = &script.info;
            let message = format!("{name} starts without its saved data, which is from version {version}");
            let note = format!("version {own} loads the data of versions {oldest_loadable} to {own}");
            self.diagnostics
                .push(Diagnostic::new(Severity::Warning, "saved-data-dropped", message).note(note));
        }
    }

    /// The script that `name` fits best.
    fn script_named(&self, name: &str) -> Option<usize> {
        let rank = |script: &Prepared| match &script.asked_as {
            Some(asked) if asked == name => Some(0),
            _ => fit(name, &script.info).map(|rank| rank + 1),
        };
        self.scripts
            .iter()
            .enumerate()
            .filter_map(|(index, script)| Some((rank(script)?, index)))
            .min()
            .map(|it| it.1)
    }

    /// Splits `SCRIPT{separator}REST`. Names may hold the separator too, so the longest name wins.
    fn split<'t>(&self, text: &'t str, separator: char) -> Option<(usize, &'t str)> {
        text.rmatch_indices(separator)
            .find_map(|(at, _)| Some((self.script_named(&text[..at])?, &text[at + 1..])))
    }

    fn names_no_script(&self, option: &str, text: &str, separator: char, form: &str) -> Diagnostic {
        let names: Vec<_> = self.scripts.iter().map(|script| script.info.name.as_str()).collect();
        let given = text.split(separator).next().unwrap_or_default();
        let note = match suggest(given, names.iter().copied()) {
            Some(close) => format!("did you mean `{close}`?"),
            None if names.is_empty() => "no script is selected".to_owned(),
            None => format!("the selected scripts are {}", names.join(", ")),
        };
        Diagnostic::error("unknown-script", format!("{option} `{text}` names none of the selected scripts"))
            .note(note)
            .help(format!("write {form}, with the script's name, short name or folder"))
    }

    fn apply_params(&mut self, selection: &Selection) {
        for param in &selection.saved_params {
            drop(self.apply_param(param));
        }
        for param in &selection.params {
            if let Some(diagnostic) = self.apply_param(param).unwrap_or_else(Some) {
                self.report(Problem::input(diagnostic));
            }
        }
    }

    fn apply_param(&mut self, param: &str) -> Result<Option<Diagnostic>, Diagnostic> {
        let Some((target, value)) = param.split_once('=') else {
            let error = Diagnostic::error("bad-parameter", format!("--param `{param}` has no value"));
            return Err(error.help("write SCRIPT.KEY=VALUE"));
        };
        let target = target.trim();
        let is_bare = |script: &Prepared| !target.contains('.') || script.settings.get(target).is_some();
        let (index, key) = match &self.scripts[..] {
            [only] if is_bare(only) => (0, target),
            _ => self
                .split(target, '.')
                .ok_or_else(|| self.names_no_script("--param", param, '.', "SCRIPT.KEY=VALUE"))?,
        };
        let script = &mut self.scripts[index];
        let quote =
            |it: Diagnostic| Diagnostic { message: format!("--param `{param}`: {}", it.message), ..it };
        script
            .settings
            .set(&script.info.name, key, value.trim())
            .map(|warning| warning.map(quote))
            .map_err(quote)
    }

    fn read_policy(&mut self, selection: &Selection, policy: &mut Policy) {
        for name in &selection.share {
            match capabilities::parse(name) {
                Ok(capability) => policy.share.push(capability),
                Err(error) => self.report(Problem::input(*error)),
            }
        }
        for denial in &selection.deny {
            let parsed = match self.split(denial, ':') {
                Some((script, name)) => capabilities::parse(name).map(|it| (script, it)).map_err(|it| *it),
                None => Err(self.names_no_script("--deny", denial, ':', "SCRIPT:CAPABILITY")),
            };
            match parsed {
                Ok(denial) => policy.deny.push(denial),
                Err(error) => self.report(Problem::input(error)),
            }
        }
    }

    /// The game tells a script of a company only at its founding, so one that joins later and waits for
    /// that event never finds a player. Where there is no such behaviour of the game to match, it is told.
    fn plan_introductions(&mut self, is_new_game: bool) {
        let may_introduce = is_new_game || self.scripts.len() > 1;
        for script in self.scripts.iter_mut().filter(|script| !script.is_resumed) {
            let Some(place) = script.awaits_companies.take() else { continue };
            script.meets_companies = may_introduce;
            if !may_introduce {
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
            let (mut strings, warnings) = Strings::load(&script.info.package);
            if script.info.api_version > ApiVersion::BASE {
                strings.allow_many_params();
            }
            found.extend(program.diagnostics.drain(..).chain(warnings));
            (script.strings, script.files) = (strings, std::mem::take(&mut program.files));
            script.awaits_companies = program.awaits_companies.take();
            programs.push(program);
        }
        let candidates: Vec<_> = self
            .scripts
            .iter()
            .zip(&programs)
            .map(|(script, program)| Candidate { info: &script.info, program })
            .collect();
        let (capabilities, conflicts) = Capabilities::settle(&candidates, policy);
        found.into_iter().chain(conflicts).for_each(|diagnostic| self.report(Problem::add_on(diagnostic)));
        capabilities
    }
}
