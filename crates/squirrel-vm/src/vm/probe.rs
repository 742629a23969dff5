//! Counting where operations are spent, for profiles and coverage.
//!
//! A VM with a probe runs its operations one by one in a loop of its own. One without never looks at it.

use std::collections::BTreeMap;
use std::sync::Arc;

use coupler_diagnostics::Source;
use rustc_hash::FxHashMap;

use super::run::{Bound, Tier};
use super::stack::Frame;
use super::{Host, Vm};
use crate::Result;
use crate::code::{Op, Proto};

/// Calls below this depth, or past this many different stacks, count towards their caller's stack.
const MAX_STACK_DEPTH: usize = 128;
const MAX_STACKS: usize = 20_000;

/// Where a script has spent its operations.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Every function that was compiled, whether or not it ran.
    pub functions: Vec<FunctionTrace>,
    /// Every chain of calls that was seen, each after its caller.
    pub stacks: Vec<StackTrace>,
}

#[derive(Clone, Debug)]
pub struct FunctionTrace {
    pub source: Arc<Source>,
    /// Where its text ends. `None` for the top level of the file.
    pub end: Option<u32>,
    pub calls: u64,
    pub lines: BTreeMap<u32, LineTrace>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct LineTrace {
    /// How often it ran. `None` if it has only what the compiler adds, such as the end of a block.
    pub runs: Option<u64>,
    /// With what native functions charged, and without the script functions that it called.
    pub operations: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct StackTrace {
    /// An index in [`Trace::stacks`].
    pub caller: Option<usize>,
    /// An index in [`Trace::functions`].
    pub function: usize,
    /// Spent with this stack exactly.
    pub operations: u64,
}

struct Counter {
    line: u32,
    is_written: bool,
    runs: u64,
    operations: u64,
}

/// The counters of one function. They hold nothing of the script's, so that its objects die as usual.
struct Counters {
    function: FunctionTrace,
    by_op: Vec<Counter>,
}

/// A running call.
#[derive(Clone, Copy)]
struct Call {
    function: usize,
    stack: usize,
}

#[derive(Default)]
pub(super) struct Probe {
    functions: Vec<Counters>,
    /// By [`identity`].
    function_indexes: FxHashMap<(usize, u32, usize), usize>,
    stacks: Vec<StackTrace>,
    stack_indexes: FxHashMap<(Option<usize>, usize), usize>,
    /// One for each of the VM's frames.
    calls: Vec<Call>,
    /// The frames below this belong to a sleeping thread, and are no callers of those above.
    floor: usize,
    /// The operations that some counter has.
    counted: u64,
}

/// What stays the same when a file is compiled again.
fn identity(proto: &Proto) -> (usize, u32, usize) {
    (Arc::as_ptr(&proto.source).addr(), proto.spans.last().map_or(0, |span| span.start), proto.ops.len())
}

impl Probe {
    /// Makes counters for a file's functions.
    pub(super) fn enrol(&mut self, proto: &Proto) {
        self.function_index(proto);
        proto.children.iter().for_each(|child| self.enrol(child));
    }

    fn function_index(&mut self, proto: &Proto) -> usize {
        *self.function_indexes.entry(identity(proto)).or_insert_with(|| {
            let counter = |(at, op): (usize, &Op)| {
                let is_added =
                    matches!(op, Op::EndScope { .. } | Op::EndTry { .. }) || at + 1 == proto.ops.len();
                let line = proto.source.line_of(proto.spans[at].start);
                Counter { line, is_written: !is_added, runs: 0, operations: 0 }
            };
            let end = proto.spans.last().filter(|span| span.start < span.end).map(|span| span.end);
            let function =
                FunctionTrace { source: Arc::clone(&proto.source), end, calls: 0, lines: BTreeMap::new() };
            self.functions
                .push(Counters { function, by_op: proto.ops.iter().enumerate().map(counter).collect() });
            self.functions.len() - 1
        })
    }

    /// The innermost call, after catching up with the frames that are new.
    fn innermost(&mut self, frames: &[Frame]) -> Call {
        self.calls.truncate(frames.len());
        for (depth, frame) in frames.iter().enumerate().skip(self.calls.len()) {
            let function = self.function_index(frame.closure.proto());
            self.functions[function].function.calls += u64::from(frame.pc == 0);
            let caller = self.calls.last().filter(|_| depth > self.floor).map(|call| call.stack);
            let has_room = depth < self.floor + MAX_STACK_DEPTH && self.stacks.len() < MAX_STACKS;
            let known = self.stack_indexes.get(&(caller, function)).copied();
            let stack = known.or(caller.filter(|_| !has_room)).unwrap_or_else(|| {
                self.stack_indexes.insert((caller, function), self.stacks.len());
                self.stacks.push(StackTrace { caller, function, operations: 0 });
                self.stacks.len() - 1
            });
            self.calls.push(Call { function, stack });
        }
        self.calls[frames.len() - 1]
    }

    fn into_trace(self) -> Trace {
        let by_line = |Counters { mut function, by_op }| {
            for Counter { line, is_written, runs, operations } in by_op {
                let line: &mut LineTrace = function.lines.entry(line).or_default();
                line.operations += operations;
                line.runs = line.runs.max(is_written.then_some(runs));
            }
            function
        };
        Trace { functions: self.functions.into_iter().map(by_line).collect(), stacks: self.stacks }
    }
}

impl Vm {
    /// Counts where operations are spent, in all that is compiled from now on. Only the speed differs.
    pub fn start_tracing(&mut self) {
        self.tier = Tier::Plain;
        self.probe = Some(Box::default());
    }

    /// Ends the tracing, if there is any.
    pub fn take_trace_of_operations(&mut self) -> Option<Trace> {
        self.probe.take().map(|probe| probe.into_trace())
    }

    /// The loop of [`Tier::Plain`].
    #[cold]
    pub(super) fn run_plain(&mut self, host: &mut dyn Host, floor: usize, bound: Bound) -> Result<()> {
        if let Some(probe) = self.probe.as_mut().filter(|_| self.depth == 1) {
            probe.floor = floor;
        }
        while self.frames.len() > floor {
            let has_run = if self.probe.is_some() {
                self.step_probed(host, bound)
            } else {
                self.pay_and_step(host, bound)
            };
            if !has_run? {
                break;
            }
        }
        Ok(())
    }

    fn step_probed(&mut self, host: &mut dyn Host, bound: Bound) -> Result<bool> {
        let (depth, pc) = (self.frames.len(), self.frame().pc as usize);
        let is_tail_call = matches!(self.frame().closure.proto().ops[pc], Op::Call { is_tail: true, .. });
        let before = self.probe.as_mut().map(|probe| (probe.innermost(&self.frames), probe.counted));
        let spent_before = self.ops_total();
        let outcome = self.pay_and_step(host, bound);
        let spent = self.ops_total().wrapping_sub(spent_before);
        if let Some((probe, (call, counted))) = self.probe.as_mut().zip(before) {
            // The functions that a native function called have counted their share.
            let own = spent.saturating_sub(probe.counted - counted);
            probe.counted += own;
            probe.stacks[call.stack].operations += own;
            let counter = &mut probe.functions[call.function].by_op[pc];
            counter.operations += own;
            counter.runs += u64::from(!matches!(outcome, Ok(false)));
            let is_replaced = is_tail_call && self.frames.len() == depth && self.frames[depth - 1].pc == 0;
            probe.calls.truncate(self.frames.len() - usize::from(is_replaced));
        }
        outcome
    }

    /// Forgets the calls that an error has ended.
    pub(super) fn trace_unwinding(&mut self) {
        if let Some(probe) = &mut self.probe {
            probe.calls.truncate(self.frames.len());
        }
    }
}
