//! Giving commands: who acts, the modes, the delay and what it all costs.

use coupler_squirrel_vm::{Error, Value};
use coupler_world::{Command, CompanyId, Issuer, Outcome, Refusal};

use super::{Answer, Ctx, Stop};
use crate::api::core::modes::Actor;

/// What a command costs in `GSAsyncMode`, where it takes no time.
const ASYNC_COMMAND_OPS: i64 = 100;

impl Ctx<'_> {
    /// Whether the script is outside any `GSCompanyMode`.
    pub fn is_deity(&self) -> bool {
        self.script.modes.actor.get() == Actor::Deity
    }

    /// The company of the current `GSCompanyMode`, if there is such a mode and such a company.
    pub fn company(&self) -> Option<CompanyId> {
        match self.script.modes.actor.get() {
            Actor::Company(company) if self.world.companies().contains(company) => Some(company),
            _ => None,
        }
    }

    pub fn require_deity(&self) -> Answer<()> {
        if self.is_deity() { Ok(()) } else { Err(Stop::INVALID_COMPANY) }
    }

    pub fn require_company(&self) -> Answer<CompanyId> {
        self.company().ok_or(Stop::INVALID_COMPANY)
    }

    /// The acting company, or `None` for the deity. Refuses the mode of a company that does not exist.
    pub fn require_deity_or_company(&self) -> Answer<Option<CompanyId>> {
        if self.is_deity() { Ok(None) } else { self.require_company().map(Some) }
    }

    pub fn is_test_mode(&self) -> bool {
        self.script.modes.is_test()
    }

    /// To the world, an AI is a player.
    pub fn issuer(&self) -> Issuer {
        Issuer { script: self.script.company.is_none().then(|| self.id()), company: self.company() }
    }

    /// Gives a command for a method that returns whether it worked. Return the answer at once: the
    /// script usually sleeps before it gets it.
    pub fn command(&mut self, command: Command) -> Answer<bool> {
        self.give(&command)?;
        self.finish_command(Value::Bool(true)).map(|()| true)
    }

    /// Gives a command for a method that returns the ID of what it creates, or 0 in test mode.
    pub fn command_id(&mut self, command: Command) -> Answer<i64> {
        let id = self.give(&command)?.new_id.map_or(0, i64::from);
        self.finish_command(Value::Int(id)).map(|()| id)
    }

    /// Ends the script's turn.
    pub fn suspend(&mut self, ticks: u32) -> Stop {
        self.script.wake_at = self.shared.tick_of(self.script.info.role) + u64::from(ticks);
        Stop::Vm(Error::Suspend)
    }

    /// Carries a command out, or tests it, without ending the turn.
    pub fn give(&mut self, command: &Command) -> Answer<Outcome> {
        if !self.vm.can_suspend() {
            let places =
                "while a file loads, in a constructor, Save(), Load() or a valuator, or under call()";
            return Err(Error::fatal(format!(
                "{} gives a command, which is not allowed {places}",
                self.method_name()
            ))
            .into());
        }
        self.require_deity_or_company()?;
        let issuer = self.issuer();
        let outcome = if self.is_test_mode() {
            self.world.test(issuer, command)
        } else {
            self.world.apply(issuer, command)
        };
        self.shared.deliver_events(self.world);
        let outcome = outcome.map_err(|refusal| match refusal {
            Refusal::Error(code) => Stop::Refused(code.number() as u32),
            Refusal::Unsupported(what) => self.unsupported(&format!("Coupler does not model {what}")),
        })?;
        self.script.last_error = 0;
        let costs = &self.script.modes.costs;
        costs.set(costs.get().saturating_add(outcome.cost));
        Ok(outcome)
    }

    /// Ends a command that takes at least this many ticks, even in `GSAsyncMode`.
    pub fn finish_paced(&mut self, result: Value, ticks: u32) -> Answer<()> {
        if self.is_test_mode() {
            return self.finish_command(result);
        }
        self.script.figures.calls(self.method).done += 1;
        self.script.pending_result = Some(result);
        Err(self.suspend(self.script.command_delay.max(ticks)))
    }

    fn finish_command(&mut self, result: Value) -> Answer<()> {
        if self.is_test_mode() {
            self.script.figures.calls(self.method).tested += 1;
            return Ok(());
        }
        self.script.figures.calls(self.method).done += 1;
        if self.script.modes.is_async() {
            self.vm.charge(ASYNC_COMMAND_OPS);
            return Ok(());
        }
        self.script.pending_result = Some(result);
        Err(self.suspend(self.script.command_delay))
    }
}
