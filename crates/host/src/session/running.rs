//! Running for a number of ticks, or for a span of the world's time.

use coupler_diagnostics::{Diagnostic, Severity};
use coupler_world::{Command, Issuer, TICKS_PER_DAY, Turn, World, boards, game};

use super::{Session, announce};
use crate::script::Runner;
use crate::{Sink, Verdict};

/// How long scripts may hold the pause in a run that counts the world's time.
const LONGEST_PAUSE: u64 = 365 * TICKS_PER_DAY as u64;
/// Each tick in which the world moves makes up for this many paused ones. So pauses never add up over the years,
/// and lifting one for a moment does not start the count afresh.
const PAUSE_FORGIVEN_PER_TICK: u64 = 10;

/// How long to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// The scripts' ticks, which go on during a pause.
    Ticks(u64),
    /// The world's days, each of 74 ticks in which it is not paused.
    Days(u32),
    /// The world's months, up to the same day of the month.
    Months(u32),
    /// The world's years, up to the same day of the same month.
    Years(u32),
}

impl Session {
    /// Runs on from where the session stands. The verdict covers every death so far.
    pub fn run(&mut self, length: Length, sink: &mut dyn Sink) -> Verdict {
        if !std::mem::replace(&mut self.is_loaded, true) {
            for index in 0..self.scripts.len() {
                let load = if self.scripts[index].is_broken { Runner::give_up } else { Runner::load };
                self.with_script(index, sink, load);
            }
        }
        let is_complete = match length {
            Length::Ticks(ticks) => {
                (0..ticks).for_each(|_| _ = self.tick(sink));
                if self.first_ai < self.scripts.len() && self.shared.ai_tick == 0 && self.world.is_paused() {
                    let notice = "no AI has had a turn, as the game is paused";
                    let notice = Diagnostic::new(Severity::Note, "ais-not-run", notice);
                    sink.diagnostic(notice.help("--years lifts a savegame's pause"));
                }
                true
            }
            Length::Days(days) => {
                let mut ticks_left = u64::from(days) * u64::from(TICKS_PER_DAY);
                self.run_world(sink, |_, turn| {
                    ticks_left -= u64::from(turn.is_some());
                    ticks_left == 0
                })
            }
            Length::Months(months) => self.run_months(months.into(), sink),
            Length::Years(years) => self.run_months(u64::from(years) * 12, sink),
        };
        if is_complete { self.verdict() } else { Verdict::AddOnFault }
    }

    fn run_months(&mut self, months: u64, sink: &mut dyn Sink) -> bool {
        let (start, mut months_begun) = (self.world.clock().economy.ymd().day, 0);
        self.run_world(sink, |world, turn| {
            months_begun += u64::from(turn >= Some(Turn::Month));
            turn != Some(Turn::Tick) && (months_begun, world.clock().economy.ymd().day) >= (months, start)
        })
    }

    /// Runs until `is_done`, which is asked at the start, and then told what began in each tick in which the
    /// world moved. Returns false if a pause kept the time from passing.
    fn run_world(
        &mut self,
        sink: &mut dyn Sink,
        mut is_done: impl FnMut(&World, Option<Turn>) -> bool,
    ) -> bool {
        self.lift_saved_pause(sink);
        let (mut turn, mut paused) = (None, 0_u64);
        while !is_done(&self.world, turn) {
            turn = self.tick(sink);
            while turn.is_none() {
                paused += 1;
                if paused >= LONGEST_PAUSE && self.world.is_paused() {
                    sink.diagnostic(self.endless_pause());
                    return false;
                }
                turn = self.tick(sink);
            }
            paused = paused.saturating_sub(PAUSE_FORGIVEN_PER_TICK);
        }
        true
    }

    fn lift_saved_pause(&mut self, sink: &mut dyn Sink) {
        let was_paused = self.world.is_paused();
        // Before the first turn, every script's pause is one that was saved.
        if self.shared.tick == 0 {
            for holder in self.world.boards().pause_holders().collect::<Vec<_>>() {
                announce(&mut self.world, holder, boards::Command::Pause(false));
            }
        }
        let lifted = self.apply(Issuer::USER, &Command::Game(game::Command::LiftSavedPause));
        if was_paused && lifted.is_ok() && !self.world.is_paused() {
            let notice = "the savegame was paused, and runs anyway so that the years can pass";
            sink.diagnostic(Diagnostic::new(Severity::Note, "pause-lifted", notice));
        }
    }

    fn endless_pause(&self) -> Diagnostic {
        let holders =
            self.world.boards().pause_holders().filter_map(|id| self.scripts.get(self.shared.index_of(id)?));
        let names: Vec<_> = holders.map(|script| script.state.info.name.as_str()).collect();
        let message = format!("{} kept the game paused for a year's worth of ticks", names.join(" and "));
        Diagnostic::error("endless-pause", message)
            .help("it may be waiting for a player; --ticks runs through a pause")
    }
}
