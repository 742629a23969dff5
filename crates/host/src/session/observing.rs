//! Looking on at a session without changing what its scripts do.

use coupler_content::Strings;
use coupler_diagnostics::{Diagnostic, Severity};
use coupler_squirrel_vm::Trace;

use super::Session;
use crate::api::core::events::Inbox;
use crate::bind::Env;
use crate::script::ScriptState;
use crate::{Info, LogLine, Profile, Sink};

/// Passes diagnostics on, and drops the log.
struct Unlogged<'a>(&'a mut dyn Sink);

impl Sink for Unlogged<'_> {
    fn log(&mut self, _: LogLine<'_>) {}

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        self.0.diagnostic(diagnostic);
    }
}

impl Session {
    /// Counts where each script spends its operations. Call it before the first [`Self::run`].
    pub fn start_profiling(&mut self) {
        self.scripts.iter_mut().filter_map(|it| it.runner.as_mut()).for_each(|it| it.start_tracing());
    }

    /// Ends the profiling. The answer has an entry for each script.
    pub fn take_profiles(&mut self) -> Vec<Profile> {
        self.take_traces().iter().map(Profile::of).collect()
    }

    pub(crate) fn take_traces(&mut self) -> Vec<Trace> {
        let scripts = self.scripts.iter_mut();
        scripts
            .map(|it| it.trace.take().or_else(|| it.runner.as_mut()?.take_trace()).unwrap_or_default())
            .collect()
    }

    /// Ends the session with a call of each living script's `Save()`, only to warn of what saving would do.
    pub fn rehearse_saving(mut self, sink: &mut dyn Sink) {
        for index in 0..self.scripts.len() {
            self.with_script(index, &mut Unlogged(sink), |runner, env| {
                let death = runner.save(env).err()?;
                let cause = death.message.split_once(&format!("tick {}: ", env.shared.tick)).map(|it| it.1);
                let (script, cause) = (env.script.title(), cause.unwrap_or(&death.message));
                let message = format!("{script} would die if the game were saved now: {cause}");
                env.sink.diagnostic(Diagnostic {
                    severity: Severity::Warning,
                    code: "save-fails",
                    message,
                    ..death
                });
                None
            });
        }
    }

    /// What messages call each script.
    pub fn titles(&self) -> Vec<String> {
        self.states().map(ScriptState::title).collect()
    }

    /// The scripts in their order, with their states.
    pub(crate) fn states(&self) -> impl Iterator<Item = &ScriptState> {
        self.scripts.iter().map(|script| &script.state)
    }

    /// Changes one of a script's own settings, as a player would.
    pub(crate) fn change_setting(&mut self, index: usize, name: &str, value: &str) -> Result<(), Diagnostic> {
        let state = &mut self.scripts[index].state;
        let clamped = state.settings.set(&state.info.name, name, value)?;
        let values = state.settings.iter().map(|(name, value)| (name.to_owned(), value));
        self.shared.history.member_mut(state.id()).settings = values.collect();
        clamped.map_or(Ok(()), Err)
    }

    /// Makes room for a test, which calls the API as a script does but has no turns.
    pub(crate) fn admit_observer(&mut self, info: &Info) -> ScriptState {
        self.shared.strings.push(Strings::default());
        self.shared.inboxes.push(Some(Inbox::new(info.dialect())));
        ScriptState::observer(self.scripts.len(), info, self.shared.history.seed)
    }

    pub(crate) fn env_of<'a>(&'a mut self, observer: &'a mut ScriptState, sink: &'a mut dyn Sink) -> Env<'a> {
        self.world.take_effort();
        Env { world: &mut self.world, script: observer, shared: &mut self.shared, api: &self.api, sink }
    }
}
