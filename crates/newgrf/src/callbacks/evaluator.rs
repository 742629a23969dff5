//! Running callbacks.

use super::environment::{FIRST_SHARED, LAST_VALUE, REGISTERS, SLOTS};
use super::program::Undo;
use super::walk::Frame;
use super::{Call, Environment, GroupId, Groups, Outcome, RANDOM_TRIGGER, Registers, Reseed, Runaway};
use super::{Trace, exchanges_registers};

/// The working memory of callbacks. It allocates only while its two lists grow to the size that chains need.
#[derive(Clone, Debug)]
pub struct Evaluator {
    pub(super) registers: Registers,
    pub(super) callers: Vec<Frame>,
    pub(super) undo: Vec<Undo>,
    pub(super) waiting: u8,
    pub(super) reseed: Reseed,
    /// Registers and their values at the start of the next call.
    given: Vec<(u16, u32)>,
    /// Present from a request for a trace until it is taken.
    trace: Option<Box<Trace>>,
}

impl Default for Evaluator {
    fn default() -> Self {
        Self {
            registers: Registers([0; SLOTS]),
            callers: Vec::new(),
            undo: Vec::new(),
            waiting: 0,
            reseed: Reseed::default(),
            given: Vec::new(),
            trace: None,
        }
    }
}

impl Evaluator {
    #[inline]
    pub fn run<'a>(
        &mut self,
        groups: &'a Groups,
        root: GroupId,
        call: Call,
        environment: &mut impl Environment,
    ) -> Result<Outcome<'a>, Runaway> {
        self.registers.0[LAST_VALUE] = 0;
        self.again(groups, root, call, environment)
    }

    /// A further round of the production callback, in which variable 1C starts as the last round left it.
    pub fn again<'a>(
        &mut self,
        groups: &'a Groups,
        root: GroupId,
        call: Call,
        environment: &mut impl Environment,
    ) -> Result<Outcome<'a>, Runaway> {
        let last_value = self.registers.0[LAST_VALUE];
        if self.trace.is_none()
            && let Some(program) = groups.program(root, call.callback)
        {
            if exchanges_registers(call.callback) {
                self.reset(call);
            } else {
                self.registers.0[FIRST_SHARED..REGISTERS].fill(0);
                program
                    .zeroed
                    .iter()
                    .for_each(|&register| self.registers.0[usize::from(register) % SLOTS] = 0);
            }
            if let Some(outcome) = self.execute(groups, program, call, environment) {
                self.given.clear();
                return Ok(outcome);
            }
        }
        self.registers.0[LAST_VALUE] = last_value;
        self.run_plainly(groups, root, call, environment)
    }

    /// Offers triggers to the chain's random groups. `None` if the chain ends nowhere, which uses none up.
    pub fn trigger(
        &mut self,
        groups: &Groups,
        root: GroupId,
        waiting: u8,
        environment: &mut impl Environment,
    ) -> Result<Option<Reseed>, Runaway> {
        self.waiting = waiting;
        self.reseed = Reseed { remaining: waiting, ..Reseed::default() };
        let outcome =
            self.run(groups, root, Call { callback: RANDOM_TRIGGER, ..Call::default() }, environment)?;
        Ok((!matches!(outcome, Outcome::Nothing)).then_some(self.reseed))
    }

    /// After a call: registers 100 to 10F and those that a production result names. After a callback of the
    /// bridge, all of them.
    #[inline]
    pub fn registers(&self) -> &Registers {
        &self.registers
    }

    /// Fills registers for the next call, which must be one of the bridge's.
    pub fn give(&mut self, registers: &[(u16, u32)]) {
        self.given.clear();
        self.given.extend_from_slice(registers);
    }

    /// Explains every call from now until [`take_trace`](Self::take_trace).
    pub fn start_trace(&mut self) {
        self.trace = Some(Box::default());
    }

    /// Adds the caller's own lines to the trace, if there is one.
    #[inline]
    pub fn note(&mut self, lines: impl FnOnce(&Registers) -> Vec<String>) {
        if let Some(trace) = &mut self.trace {
            trace.lines.extend(lines(&self.registers));
        }
    }

    pub fn take_trace(&mut self) -> Option<Trace> {
        self.trace.take().map(|trace| *trace)
    }

    fn reset(&mut self, call: Call) {
        self.registers.0[..REGISTERS].fill(0);
        if exchanges_registers(call.callback) {
            self.given.iter().for_each(|&(register, value)| self.registers.set(register.into(), value));
        }
    }

    /// What the program did with triggers before it gave up is what this does first, so that needs no undoing.
    #[cold]
    fn run_plainly<'a>(
        &mut self,
        groups: &'a Groups,
        root: GroupId,
        call: Call,
        environment: &mut dyn Environment,
    ) -> Result<Outcome<'a>, Runaway> {
        self.reset(call);
        self.given.clear();
        let Some(mut trace) = self.trace.take() else {
            return self.walk(groups, root, call, environment, |_| {});
        };
        trace.begin(call);
        let outcome = self.walk(groups, root, call, environment, |event| trace.record(groups, event));
        trace.end(&outcome, &self.registers);
        self.trace = Some(trace);
        outcome
    }
}
