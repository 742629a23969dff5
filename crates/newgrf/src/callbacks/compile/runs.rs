//! Finding lines that do the same thing to many values. Chains have no loops, so a NewGRF spells such work out.

use super::{Line, Operand, Operation, ZERO};
use crate::callbacks::environment::STORAGE;
use crate::callbacks::program::Code;

/// Fewer lines are as quick one by one.
const SHORTEST: usize = 3;

/// A line of a run.
pub(super) struct Member {
    /// The place in storage that it loads or stores.
    pub index: u16,
    /// Where a load goes, what is stored, or what is added.
    pub value: Operand,
}

pub(super) struct Run {
    /// The first line's, with the code that does them all.
    pub operation: Operation,
    pub members: Vec<Member>,
    pub lines: usize,
    /// The slot of a sum.
    pub to: Option<usize>,
}

/// The run that some lines start with. `uses` says how often each slot is read.
pub(super) fn at_start(lines: &[Line], uses: &[u32]) -> Option<Run> {
    let mut actions = lines.iter().map_while(|line| match *line {
        Line::Do(operation, to) => Some((operation, to)),
        _ => None,
    });
    let (first, mut to) = actions.clone().next()?;
    let in_storage = |(operation, to): (Operation, Option<usize>)| {
        let index = operation.a.known().filter(|&index| index < STORAGE as u32)? as u16;
        let is_alike = (operation.code, operation.scope) == (first.code, first.scope);
        is_alike.then(|| Member { index, value: to.map_or(operation.b, Operand::slot) })
    };
    let (code, members): (_, Vec<_>) = match first.code {
        Code::Load => (Code::LoadEach, actions.map_while(in_storage).collect()),
        Code::Store => (Code::StoreEach, actions.map_while(in_storage).collect()),
        Code::StoreUndoably => (Code::StoreEachUndoably, actions.map_while(in_storage).collect()),
        Code::Add => {
            actions.next();
            // Each addition must be all that reads the sum so far.
            let added = actions.map_while(|(Operation { code, a, b, .. }, next)| {
                let so_far = to.filter(|&slot| code == Code::Add && slot > ZERO && uses[slot] == 1)?;
                let (sum, other) = if b.slot as usize == so_far { (b, a) } else { (a, b) };
                (sum.slot as usize == so_far).then(|| {
                    to = next;
                    other.plus(sum.plus)
                })
            });
            (
                Code::Sum,
                [first.a, first.b].into_iter().chain(added).map(|value| Member { index: 0, value }).collect(),
            )
        }
        _ => return None,
    };
    let (lines, to) = if code == Code::Sum { (members.len() - 1, to) } else { (members.len(), None) };
    (lines >= SHORTEST).then_some(Run { operation: Operation { code, ..first }, members, lines, to })
}
