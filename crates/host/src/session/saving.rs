//! Putting a run aside, with what each script's `Save()` returns.

use coupler_diagnostics::Diagnostic;

use super::{Script, Session};
use crate::run_save::{History, RunSave, SavedData};
use crate::script::Ending;
use crate::{Sink, State};

impl Session {
    /// Calls each living script's `Save()`, and copies the run as it then stands. A script whose `Save()`
    /// fails dies, and keeps the data that it had before.
    pub fn save(&mut self, sink: &mut dyn Sink) -> RunSave {
        (0..self.scripts.len()).for_each(|index| self.save_script(index, sink));
        let newgrfs = self.world.newgrfs().iter().map(|it| it.filename.clone()).collect();
        let history = History { ticks: self.shared.ticks_in_all(), newgrfs, ..self.shared.history.clone() };
        RunSave { history, world: self.world.clone() }
    }

    fn save_script(&mut self, index: usize, sink: &mut dyn Sink) {
        let mut data = None;
        self.with_script(index, sink, |runner, env| {
            runner.save(env).map(|saved| data = saved).err().map(Ending::Died)
        });
        let Script { state, end, .. } = &self.scripts[index];
        let member = self.shared.history.member_mut(state.id());
        let has_run = state.figures.busy_ticks > 0;
        member.random = Some(state.random.position());
        member.acquired = self.shared.capabilities.acquired(index);
        member.has_started |= has_run;
        member.meets_companies &= !has_run;
        if let Some(value) = data {
            member.data = Some(SavedData { version: state.info.version, value });
            return;
        }
        let reason = match end {
            _ if state.company.is_some_and(|company| !self.world.companies().contains(company)) => return,
            Some((State::Dead, _)) => "it is dead",
            Some(_) if member.data.is_some() => "it has finished",
            None if member.data.is_some() && has_run => "it has no Save()",
            _ => return,
        };
        let outcome = match &member.data {
            Some(earlier) => {
                format!("the run save keeps the data that version {} saved earlier", earlier.version)
            }
            None => "it will start without data when the run goes on".to_owned(),
        };
        let message = format!("{} saved nothing, as {reason}", state.title());
        sink.diagnostic(Diagnostic::warning("not-saved", message).note(outcome));
    }
}
