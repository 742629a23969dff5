//! The scheduler: the world's tick, then the AIs' turns by company, then the Game Scripts' in load order.

use std::ops::Range;

use coupler_diagnostics::{Diagnostic, Severity};
use coupler_world::{Turn, boards, setting};

use super::{Script, Session, announce};
use crate::bind::Env;
use crate::script::{Ending, Runner};
use crate::{Sink, State};

const TICKS_PER_COLLECTION: u64 = 256;
/// The ticks from one turn of the AIs to the next at competitor speed 0. Each step of speed halves them.
const SLOWEST_AI_PACE: u64 = 16;

impl Session {
    /// One tick. Returns what began in the world, or `None` if it was paused.
    pub(super) fn tick(&mut self, sink: &mut dyn Sink) -> Option<Turn> {
        let turn = self.world.tick();
        self.shared.deliver_events(&mut self.world);
        if turn >= Some(Turn::Month) {
            sink.month_began(&self.world);
        }
        self.shared.tick += 1;
        let now = self.shared.tick;
        if turn.is_some() && self.first_ai < self.scripts.len() {
            self.tick_ais(sink);
        }
        if now >= self.next_turn {
            self.next_turn = self.give_turns(0..self.first_ai, now, sink);
        }
        if now.is_multiple_of(TICKS_PER_COLLECTION) {
            self.scripts
                .iter_mut()
                .filter_map(|script| script.runner.as_mut())
                .for_each(Runner::collect_cycles);
            sink.time_passed(&self.world, now);
        }
        turn
    }

    /// AIs stand still with the world, and have a turn in only some of its ticks.
    fn tick_ais(&mut self, sink: &mut dyn Sink) {
        let ais = self.first_ai..self.scripts.len();
        for index in ais.clone() {
            let is_gone = |company| !self.world.companies().contains(company);
            if self.scripts[index].state.company.is_some_and(is_gone) {
                self.with_script(index, sink, |_, env| {
                    let notice = format!("{} has stopped, as its company is bankrupt", env.script.title());
                    env.sink.diagnostic(Diagnostic::new(Severity::Note, "ai-bankrupt", notice));
                    Some(Ending::Finished)
                });
            }
        }
        self.world_ticks += 1;
        let speed = self.world.settings().get(setting!("difficulty.competitor_speed"));
        if self.world_ticks.is_multiple_of(SLOWEST_AI_PACE >> speed.clamp(0, 4)) {
            self.shared.ai_tick += 1;
            self.give_turns(ais, self.shared.ai_tick, sink);
        }
    }

    /// Runs those of these scripts that are awake. Returns the tick of the next turn among them.
    fn give_turns(&mut self, scripts: Range<usize>, now: u64, sink: &mut dyn Sink) -> u64 {
        for index in scripts.clone() {
            if self.scripts[index].state.wake_at <= now {
                self.with_script(index, sink, Runner::take_turn);
            }
        }
        self.scripts[scripts].iter().map(|script| script.state.wake_at).min().unwrap_or(u64::MAX)
    }

    /// Lets a script act if it lives, and clears up after it if that was its end.
    pub(super) fn with_script(
        &mut self,
        index: usize,
        sink: &mut dyn Sink,
        act: impl FnOnce(&mut Runner, &mut Env) -> Option<Ending>,
    ) {
        let Script { state, runner, end, trace, .. } = &mut self.scripts[index];
        let Some(alive) = runner else { return };
        // What the world has done by itself is no script's work.
        self.world.take_effort();
        let mut env =
            Env { world: &mut self.world, script: state, shared: &mut self.shared, api: &self.api, sink };
        let state_now = match act(alive, &mut env) {
            None => return,
            Some(Ending::Finished) => State::Finished,
            Some(Ending::Died(diagnostic)) => {
                sink.diagnostic(diagnostic);
                State::Dead
            }
        };
        state.retire();
        *trace = alive.take_trace();
        (*runner, *end) = (None, Some((state_now, self.shared.tick)));
        self.shared.inboxes[index] = None;
        announce(&mut self.world, state.id(), boards::Command::Pause(false));
    }
}
