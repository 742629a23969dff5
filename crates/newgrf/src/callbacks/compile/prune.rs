//! Dropping what no outcome depends on. All jumps go forward, so one pass from the end finds it all.

use std::ops::Range;

use super::lower::Lowered;
use super::{Label, Line, MUTABLE, Operand, Operation};
use crate::callbacks::environment::{FIRST_SHARED, LAST_VALUE, REGISTERS};
use crate::callbacks::program::Code;
use crate::callbacks::{GroupId, Groups, Outcome, Variable, exchanges_registers};

/// What the rest of the program may need.
#[derive(Clone, Copy, Default)]
struct Needs {
    /// Mutable slots that are read before they are written.
    slots: [u64; MUTABLE.div_ceil(64)],
    /// Whether a variable that may be unavailable is still to come.
    undo: bool,
}

impl Needs {
    fn has(&self, slot: usize) -> bool {
        self.slots[slot / 64] >> (slot % 64) & 1 != 0
    }

    fn add(&mut self, slots: Range<usize>) {
        slots.for_each(|slot| self.slots[slot / 64] |= 1 << (slot % 64));
    }

    fn remove(&mut self, slot: usize) {
        self.slots[slot / 64] &= !(1 << (slot % 64));
    }

    fn join(mut self, other: Self) -> Self {
        self.slots.iter_mut().zip(other.slots).for_each(|(mine, theirs)| *mine |= theirs);
        self.undo |= other.undo;
        self
    }
}

/// The lines that matter, and the registers below 100 that must be 0 at the start.
pub(super) fn prune(
    groups: &Groups,
    root: GroupId,
    callback: u16,
    lowered: Lowered,
) -> (Vec<Line>, Vec<u16>) {
    let Lowered { lines, slots, labels, .. } = lowered;
    // The next round of production starts with this round's variable 1C.
    let keeps_last_value = groups.effects(root, callback).reads(Variable::LastValue.number());
    let mut is_used = vec![false; slots];
    let mut needs_at = vec![Needs::default(); labels];
    // A label that only leads to another stands for it.
    let mut alias: Vec<Label> = (0..labels).collect();
    let mut needs = Needs::default();
    let mut kept = Vec::new();
    for line in lines.into_iter().rev() {
        match line {
            Line::Label(label) => {
                needs_at[label] = needs;
                match kept.last() {
                    Some(Line::Branch(_, cases)) if cases.len() == 1 => {
                        alias[label] = cases[0].1;
                        // Every label is entered by a jump, so nothing reaches this one any more.
                        kept.pop();
                    }
                    _ => kept.push(line),
                }
            }
            Line::Branch(value, mut cases) => {
                cases.iter_mut().for_each(|case| case.1 = alias[case.1]);
                cases.dedup_by_key(|case| case.1);
                needs = cases.iter().fold(Needs::default(), |needs, case| needs.join(needs_at[case.1]));
                let value = if cases.len() == 1 { Operand::ZERO } else { value };
                is_used[value.slot as usize] = true;
                kept.push(Line::Branch(value, cases));
            }
            Line::Do(mut operation, to) => {
                match to {
                    Some(slot @ ..MUTABLE) if needs.has(slot) => needs.remove(slot),
                    Some(..MUTABLE) => continue,
                    Some(slot) if !is_used[slot] && !operation.may_be_unavailable() => continue,
                    _ => {}
                }
                match operation.code {
                    Code::EndNothing | Code::EndComputed | Code::EndGroup => {
                        needs = at_end(groups, callback, operation, keeps_last_value);
                    }
                    Code::LoadRegister => needs.add(0..REGISTERS),
                    Code::Store if needs.undo => operation.code = Code::StoreUndoably,
                    _ => needs.undo |= operation.may_be_unavailable(),
                }
                if operation.reads_shared() {
                    needs.add(FIRST_SHARED..REGISTERS);
                }
                for slot in [operation.a.slot as usize, operation.b.slot as usize] {
                    is_used[slot] = true;
                    if slot < MUTABLE {
                        needs.add(slot..slot + 1);
                    }
                }
                kept.push(Line::Do(operation, to));
            }
        }
    }
    kept.reverse();
    (kept, (0..FIRST_SHARED).filter(|&slot| needs.has(slot)).map(|slot| slot as u16).collect())
}

/// What the caller may read.
fn at_end(groups: &Groups, callback: u16, end: Operation, keeps_last_value: bool) -> Needs {
    let mut needs = Needs::default();
    needs.add(if exchanges_registers(callback) { 0 } else { FIRST_SHARED }..REGISTERS);
    if end.code == Code::EndGroup
        && let Outcome::Production(production) = groups.end(GroupId(end.a.plus))
    {
        production.registers().map(usize::from).for_each(|register| needs.add(register..register + 1));
        if keeps_last_value {
            needs.add(LAST_VALUE..LAST_VALUE + 1);
        }
    }
    needs
}
