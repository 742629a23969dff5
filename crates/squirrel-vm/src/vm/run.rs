//! The outer loop, and the script's thread.

use super::{Host, Vm, machine};
use crate::{Error, Fatal, Result, Value};

/// Why [`Vm::resume`] returned.
#[derive(Debug)]
pub enum Step {
    Finished(Value),
    /// The budget is spent, or went to repay a debt.
    OutOfOps,
    /// A native function returned [`Error::Suspend`].
    Suspended,
}

/// How a VM runs code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tier {
    /// Each operation by itself, idle loops too. The others are tested against this.
    Plain,
    /// Fused instructions. This stands in for the next two where there can be no machine code.
    Fused,
    /// Machine code for the functions that run often. This is the default.
    Machine,
    /// Machine code for all that runs more than once, which is for tests.
    EagerMachine,
}

impl Tier {
    pub(super) fn or_fallback(self) -> Self {
        if machine::IS_SUPPORTED || self == Self::Plain { self } else { Self::Fused }
    }
}

/// What happens when the budget runs out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bound {
    /// The loop returns, and the frames stay.
    Thread,
    /// The call fails.
    Budget,
    /// The call goes on, and the thread repays it.
    None,
}

/// A debt that marks the thread's first turn, whose overspending the game forgives.
const FIRST_TURN: i64 = i64::MIN;

impl Vm {
    /// Makes a call of a script function the thread. Nothing runs until [`Self::resume`].
    pub fn start(&mut self, function: &Value, this: &Value, args: &[Value]) -> Result<()> {
        if !self.frames.is_empty() || self.depth > 0 {
            return Err(Error::fatal("the script is already running"));
        }
        let Value::Closure(closure) = function else {
            return Err(
                self.error(format!("cannot start a {} that is no script function", function.type_name()))
            );
        };
        self.budget.debt = FIRST_TURN;
        let args = self.push_args(this, args.iter().cloned())?;
        self.enter(closure, args, args.base)
    }

    /// Runs the thread for one turn. What it overspent in earlier turns comes out of `budget` first. After an
    /// error the thread is gone.
    pub fn resume(&mut self, host: &mut dyn Host, budget: i64) -> Result<Step> {
        if self.depth > 0 {
            return Err(Error::fatal("the script is already running"));
        }
        let debt = std::mem::take(&mut self.budget.debt);
        if debt >= budget {
            self.budget.debt = debt - budget;
            return Ok(Step::OutOfOps);
        }
        self.budget.refill(budget - debt.max(0));
        self.budget.spent_aside = 0;
        self.awaiting = None;
        self.unwound.clear();

        self.on_thread = true;
        let result = self.run(host, 0, Bound::Thread);
        self.on_thread = false;
        match result {
            Ok(()) if self.frames.is_empty() => {
                Ok(Step::Finished(self.stack.first_mut().map(std::mem::take).unwrap_or_default()))
            }
            Ok(()) => {
                self.watch.ran_out();
                self.budget.debt = if debt == FIRST_TURN { 0 } else { -self.budget.left };
                Ok(Step::OutOfOps)
            }
            Err(Error::Suspend) => Ok(Step::Suspended),
            Err(error) => Err(error),
        }
    }

    /// Says what the native function that suspended the thread evaluates to. Without this its register keeps
    /// what it held, as in the game.
    pub fn set_result(&mut self, value: Value) {
        if let Some(index) = self.awaiting.filter(|_| self.depth == 0) {
            self.store(index, value);
        }
    }

    /// Runs until only `floor` frames are left, or the thread stops.
    #[inline(always)]
    pub(super) fn run(&mut self, host: &mut dyn Host, floor: usize, bound: Bound) -> Result<()> {
        // Frames from here on stand above the arguments of any native function that is running.
        let outer_top = std::mem::take(&mut self.native_top);
        self.depth += 1;
        let result = loop {
            match self.run_until_error(host, floor, bound) {
                Ok(()) => break Ok(()),
                Err(Error::Suspend) if bound == Bound::Thread => break Err(Error::Suspend),
                Err(error) => match self.unwind(error, floor) {
                    Ok(()) => {}
                    error => break error,
                },
            }
        };
        self.depth -= 1;
        self.native_top = outer_top;
        result
    }

    #[inline(always)]
    fn run_until_error(&mut self, host: &mut dyn Host, floor: usize, bound: Bound) -> Result<()> {
        if bound == Bound::Thread && self.tier != Tier::Plain && !self.skip_idle_loop(host)? {
            return Ok(());
        }
        match self.tier {
            Tier::Plain => self.run_plain(host, floor, bound),
            Tier::Fused => self.run_mostly_fused(host, floor, bound),
            Tier::Machine | Tier::EagerMachine => self.run_machine(host, floor, bound),
        }
    }

    #[inline(never)]
    fn run_mostly_fused(&mut self, host: &mut dyn Host, floor: usize, bound: Bound) -> Result<()> {
        while self.frames.len() > floor {
            self.run_fused(host, floor, bound != Bound::None)?;
            if self.frames.len() == floor || !self.pay_and_step(host, bound)? {
                break;
            }
        }
        Ok(())
    }

    /// Runs one operation. Returns false if the thread has to stop before it.
    #[inline(always)]
    pub(super) fn pay_and_step(&mut self, host: &mut dyn Host, bound: Bound) -> Result<bool> {
        // The operation that finds the budget empty is paid for now, and again when it runs.
        self.budget.left -= 1;
        match bound {
            Bound::Thread if self.budget.left <= 0 => return Ok(false),
            Bound::Budget if self.budget.left <= 0 => return Err(Fatal::OutOfOps.into()),
            _ => self.check_ops()?,
        }
        self.step(host)?;
        self.heap.ensure_room(0).map(|()| true)
    }
}
