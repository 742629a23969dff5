//! From lines to instructions.

use super::runs::{self, Run};
use super::{Label, Line, Operand, Operation, ZERO};
use crate::callbacks::environment::SLOTS;
use crate::callbacks::program::{Code, Instruction, Listed, Program};

/// A branch whose cases lie further apart than this is searched, not looked up.
const WIDEST_TABLE: u32 = 256;

/// `None` if the program needs more slots or instructions than it can name.
pub(super) fn assemble(lines: &[Line], slots: usize, labels: usize) -> Option<Program> {
    u16::try_from(labels).ok()?;
    let mut assembler = Assembler { program: Program::default(), slots: allocate(lines, slots)? };
    let mut addresses = vec![0; labels];
    let mut uses = vec![0; slots];
    lines.iter().flat_map(operands).for_each(|operand| uses[operand.slot as usize] += 1);
    let mut rest = lines.iter().enumerate();
    while let Some((index, line)) = rest.next() {
        if let Some(run) = runs::at_start(&lines[index..], &uses) {
            rest.nth(run.lines - 2);
            assembler.run(run);
            continue;
        }
        match line {
            Line::Label(label) => {
                addresses[*label] = u16::try_from(assembler.program.instructions.len()).ok()?
            }
            Line::Do(operation, to) => {
                assembler.push(*operation, to.map_or(0, |slot| assembler.slots[slot].into()))
            }
            Line::Branch(value, cases) => {
                let next =
                    if let Some(Line::Label(label)) = lines.get(index + 1) { Some(*label) } else { None };
                assembler.branch(*value, cases, next);
            }
        }
    }
    let mut program = assembler.program;
    let is_jump = |code| matches!(code, Code::Jump | Code::JumpIfWithin | Code::JumpIfBeyond);
    let jumps = program.instructions.iter_mut().filter(|jump| is_jump(jump.code)).map(|jump| &mut jump.to);
    for label in jumps.chain(&mut program.tables).chain(program.bounds.iter_mut().map(|bound| &mut bound.1)) {
        *label = addresses[usize::from(*label)];
    }
    Some(program)
}

fn operands(line: &Line) -> [Operand; 2] {
    match line {
        Line::Do(operation, _) => [operation.a, operation.b],
        Line::Branch(value, _) => [*value, Operand::ZERO],
        Line::Label(_) => [Operand::ZERO; 2],
    }
}

/// Shares the slots out. With forward jumps only, a value is dead past the last line that names it.
fn allocate(lines: &[Line], slots: usize) -> Option<Vec<u16>> {
    let mut last_use = vec![None; slots];
    for (index, line) in lines.iter().enumerate() {
        operands(line).iter().for_each(|operand| last_use[operand.slot as usize] = Some(index));
    }
    let mut given: Vec<u16> = (0..slots).map(|slot| slot.min(ZERO) as u16).collect();
    let mut free: Vec<u16> = (ZERO as u16 + 1..SLOTS as u16).rev().collect();
    for (index, line) in lines.iter().enumerate() {
        for slot in operands(line).map(|operand| operand.slot as usize) {
            if slot > ZERO && last_use[slot].take_if(|last| *last == index).is_some() {
                free.push(given[slot]);
            }
        }
        if let Line::Do(_, Some(slot)) = *line
            && slot > ZERO
        {
            given[slot] = if last_use[slot].is_some() { free.pop()? } else { *free.last()? };
        }
    }
    Some(given)
}

/// Until the end, jumps hold labels in place of addresses.
struct Assembler {
    program: Program,
    slots: Vec<u16>,
}

impl Assembler {
    fn push(&mut self, Operation { code, scope, a, b }: Operation, to: usize) {
        let slots = [a, b].map(|operand| self.slots[operand.slot as usize]);
        self.program.instructions.push(Instruction {
            code,
            scope,
            to: to as u16,
            slots,
            constants: [a.plus, b.plus],
        });
    }

    fn run(&mut self, Run { operation, members, to, .. }: Run) {
        let start = self.program.lists.len() as u32;
        let reach = members.iter().map(|member| usize::from(member.index) + 1).max().unwrap_or(0);
        self.program.lists.extend(members.iter().map(|member| Listed {
            index: member.index,
            slot: self.slots[member.value.slot as usize],
            constant: member.value.plus,
        }));
        let [a, b] = [start, self.program.lists.len() as u32].map(Operand::constant);
        self.push(Operation { a, b, ..operation }, to.map_or(reach, |slot| self.slots[slot].into()));
    }

    fn control(&mut self, code: Code, value: Operand, constant: u32, to: usize) {
        self.push(Operation::new(code, value, Operand::constant(constant)), to);
    }

    fn jump(&mut self, label: Label, next: Option<Label>) {
        if next != Some(label) {
            self.control(Code::Jump, Operand::ZERO, 0, label);
        }
    }

    fn test(
        &mut self,
        value: Operand,
        (low, high): (u32, u32),
        [within, beyond]: [Label; 2],
        next: Option<Label>,
    ) {
        let (code, taken, otherwise) = if next == Some(within) {
            (Code::JumpIfBeyond, beyond, within)
        } else {
            (Code::JumpIfWithin, within, beyond)
        };
        self.control(code, value.plus(low.wrapping_neg()), high - low, taken);
        self.jump(otherwise, next);
    }

    fn branch(&mut self, value: Operand, cases: &[(u32, Label)], next: Option<Label>) {
        match *cases {
            [(_, only)] => self.jump(only, next),
            [(_, below), (bound, above)] => self.test(value, (0, bound - 1), [below, above], next),
            [(_, below), (low, within), (end, above)] if below == above => {
                self.test(value, (low, end - 1), [within, above], next);
            }
            [.., (last, _)] if last <= WIDEST_TABLE => {
                self.control(Code::Table, value, self.program.tables.len() as u32, last as usize);
                let label = |value| cases[cases.partition_point(|case| case.0 <= value) - 1].1 as u16;
                self.program.tables.extend((0..=last).map(label));
            }
            _ => {
                self.control(Code::Search, value, self.program.bounds.len() as u32, cases.len());
                self.program.bounds.extend(cases.iter().map(|&(bound, label)| (bound, label as u16)));
            }
        }
    }
}
