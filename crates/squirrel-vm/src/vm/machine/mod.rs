//! x86-64 code for the functions that run often.
//!
//! A function starts out in `step`, while [`feedback`] notes the types that each operation meets. Then it is
//! translated, block by block, into code that expects those types. That code keeps the frames and the registers
//! exactly as `step` would, so it can hand over before any operation: when a check fails, when a block costs more
//! than is left of the budget, and for what has never run. `step` then goes on until the start of a block.
//!
//! Why the code is sound:
//!
//! - It checks a value's tag before it uses the payload, unless [`writer::Writer::facts`] has the tag. A fact comes
//!   from a check or a write on every path to that point, or is checked in [`MachineCode::entry`].
//! - It checks every index against the length at that moment, and reaches members only under their class's stamp.
//! - It reads and writes objects past their `RefCell`s. No borrow of one lasts while script code runs.
//! - The code of a function, and all that it has the address of, belongs to that function. It runs only while a
//!   frame holds the function: the count of a frame that ends is given up by the code that runs next.
//! - Of a script's text only numbers get into the code, as operands. No page is writable and executable at once.

mod arithmetic;
mod assembler;
mod cache;
mod calls;
mod feedback;
mod flow;
mod runtime;
mod slots;
mod writer;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use cache::MemberCache;
use feedback::{Record, Tags};
use memmap2::{Mmap, MmapMut};
use runtime::Exit;
pub(super) use runtime::IS_SUPPORTED;

use super::call::MAX_NATIVE_DEPTH;
use super::run::{Bound, Tier};
use super::{Host, Vm};
use crate::code::{Proto, Reg};
use crate::{Result, Value};

/// A longer function stays with `step`.
const MAX_OPS: usize = 20_000;
/// A VM that has made this much code goes on with fused instructions.
const MAX_BYTES: usize = 32 << 20;
const PAGE: usize = 4096;

/// The machine code of one function, and what it is made from.
#[derive(Default)]
pub(crate) struct MachineCode {
    /// The address for a call, or zero.
    start: Cell<usize>,
    /// The address for a tail call, which also gives up the count of the function that made it.
    takeover: Cell<usize>,
    /// By the index of an operation.
    entries: RefCell<Vec<Option<Entry>>>,
    /// An older version may still be running further up the native stack.
    versions: RefCell<Vec<(Mmap, Belongings)>>,
    records: OnceCell<Box<[Cell<Record>]>>,
    /// The operations that `step` has run since the last version.
    steps: Cell<usize>,
    has_news: Cell<bool>,
}

/// The start of a block.
struct Entry {
    address: usize,
    facts: Box<[(Reg, Tags)]>,
}

/// What code has the addresses of, beside its function's operations and constants.
#[derive(Default)]
struct Belongings {
    caches: Vec<Rc<MemberCache>>,
    builtins: Vec<Value>,
}

impl MachineCode {
    /// The address of the block at `pc`, if the registers are as it expects.
    #[inline(always)]
    fn entry(&self, pc: u32, registers: &[Value]) -> Option<usize> {
        if pc == 0 {
            return Some(self.start.get()).filter(|&address| address != 0);
        }
        let entries = self.entries.borrow();
        let entry = entries.get(pc as usize)?.as_ref()?;
        let holds = |&(register, tags): &(Reg, Tags)| tags.has(Tags::of(&registers[usize::from(register)]));
        entry.facts.iter().all(holds).then_some(entry.address)
    }
}

impl Vm {
    /// Runs until only `floor` frames are left, or the thread stops.
    #[inline(always)]
    pub(super) fn run_machine(&mut self, host: &mut dyn Host, floor: usize, bound: Bound) -> Result<()> {
        while self.frames.len() > floor {
            let frame = self.frame();
            let entry = frame.closure.proto().machine.entry(frame.pc, &self.stack[frame.base as usize..]);
            // The code does some built-in functions itself, which have to throw at that depth.
            let exit = match entry.filter(|_| self.depth < MAX_NATIVE_DEPTH) {
                // SAFETY: the address is a block of the innermost frame's function, and its facts hold.
                Some(address) => unsafe { self.run_code(host, address, bound != Bound::None)? },
                None => Exit::Step,
            };
            if exit != Exit::Returned && exit != Exit::Settled && !self.study_and_step(host, bound, exit)? {
                break;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn study_and_step(&mut self, host: &mut dyn Host, bound: Bound, exit: Exit) -> Result<bool> {
        let frame = self.frame();
        let (proto, code) = (frame.closure.proto(), &frame.closure.proto().machine);
        // An operation that the code leaves to `step` on purpose has nothing new to show.
        if exit != Exit::Delegated && proto.ops.len() <= MAX_OPS && self.tier != Tier::Fused {
            let records = code.records.get_or_init(|| proto.ops.iter().map(|_| Cell::default()).collect());
            let mut record = records[frame.pc as usize].get();
            code.has_news.set(record.add(self.look_ahead(), exit == Exit::Failed) || code.has_news.get());
            records[frame.pc as usize].set(record);
            code.steps.set(code.steps.get() + 1);
            if code.has_news.get() && code.steps.get() >= self.patience(proto) {
                match self.install(proto, records) {
                    Ok(bytes) if self.machine_bytes + bytes <= MAX_BYTES => self.machine_bytes += bytes,
                    // A system may forbid executable memory.
                    _ => self.tier = Tier::Fused,
                }
            }
        }
        self.pay_and_step(host, bound)
    }

    /// The steps that take about as long as making the code. Each further version has to wait longer.
    fn patience(&self, proto: &Proto) -> usize {
        let versions = proto.machine.versions.borrow().len().min(30);
        match self.tier {
            Tier::EagerMachine => (proto.ops.len() / 2 + 1) << (versions / 8),
            _ => (1000 + proto.ops.len() * 20) << (versions / 2),
        }
    }

    /// Returns the size of the new version.
    #[cold]
    fn install(&self, proto: &Proto, records: &[Cell<Record>]) -> std::io::Result<usize> {
        let code = &proto.machine;
        let mut translation = flow::translate(self, proto, records);
        let mut pages = MmapMut::map_anon(translation.bytes.len())?;
        pages.copy_from_slice(&translation.bytes);
        let pages = pages.make_exec()?;
        let base = pages.as_ptr().expose_provenance();
        translation.entries.iter_mut().flatten().for_each(|entry| entry.address += base);
        code.start.set(translation.entries[0].as_ref().map_or(0, |entry| entry.address));
        code.takeover.set(base + translation.takeover);
        code.entries.replace(translation.entries);
        code.versions.borrow_mut().push((pages, translation.belongings));
        records.iter().for_each(|record| record.set(Record { is_new: false, ..record.get() }));
        code.steps.set(0);
        code.has_news.set(false);
        Ok(translation.bytes.len().next_multiple_of(PAGE))
    }
}
