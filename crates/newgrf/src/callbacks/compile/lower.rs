//! From groups to lines.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::values::{Facts, Values};
use super::{Label, Line, Operand, Operation, RETURNED};
use crate::callbacks::environment::LAST_VALUE;
use crate::callbacks::program::Code;
use crate::callbacks::{GroupId, Groups, Input, Kind, Operator, Outcome, RANDOM_TRIGGER, Random, Scope};
use crate::callbacks::{Step, Switch, Target, Variable, exchanges_registers};

/// Operations and branches, with procedures counted at each call.
const MOST_WORK: usize = 200_000;
/// Procedures within procedures. This bounds the compiler's own recursion.
const DEEPEST: usize = 32;

pub(super) struct Lowered {
    pub lines: Vec<Line>,
    pub slots: usize,
    pub labels: usize,
    pub uses_storage: [bool; 2],
}

pub(super) fn lower(groups: &Groups, root: GroupId, callback: u16) -> Option<Lowered> {
    let values = Values::new(!exchanges_registers(callback));
    let mut lowering = Lowering { groups, callback, values, labels: 0, work: 0, uses_storage: [false; 2] };
    lowering.chain(Target::Group(root), 0)?;
    let Lowering { values, labels, uses_storage, .. } = lowering;
    Some(Lowered { slots: values.bits.len(), lines: values.lines, labels, uses_storage })
}

/// A place that jumps lead to, with what holds on all of them so far.
struct Meeting {
    label: Label,
    facts: Rc<Facts>,
    jumps: usize,
}

/// The chain itself, or one call of a procedure.
struct Region {
    /// Keyed by target, with `None`, the least, for the place that a procedure returns to.
    pending: BTreeMap<Option<Target>, Meeting>,
    depth: usize,
}

struct Lowering<'a> {
    groups: &'a Groups,
    callback: u16,
    values: Values,
    labels: usize,
    work: usize,
    uses_storage: [bool; 2],
}

impl Lowering<'_> {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work += work;
        (self.work <= MOST_WORK).then_some(())
    }

    /// Targets lead only to lesser ones, so by taking the greatest first, every way into one is known by then.
    fn chain(&mut self, start: Target, depth: usize) -> Option<()> {
        let region = &mut Region { pending: BTreeMap::new(), depth };
        self.enter(region, start)?;
        while let Some((target, Meeting { label, facts, jumps })) = region.pending.pop_last() {
            // If the only way here is the jump just before, the code runs straight on.
            let is_only_way = |line: &mut Line| matches!(line, Line::Branch(_, cases) if jumps == 1 && cases[..] == [(0, label)]);
            if self.values.lines.pop_if(is_only_way).is_none() {
                self.values.label(label);
            }
            self.values.facts = facts;
            if let Some(target) = target {
                self.enter(region, target)?;
            }
        }
        Some(())
    }

    fn enter(&mut self, region: &mut Region, target: Target) -> Option<()> {
        let (code, operand, outcome) = match target {
            Target::Nothing => (Code::EndNothing, 0, Outcome::Nothing),
            Target::Value(value) => (Code::EndComputed, value.into(), Outcome::Value(value)),
            Target::Group(id) => match &self.groups[id].kind {
                Kind::Switch(switch) => return self.switch(region, switch),
                Kind::Random(random) => return self.random(region, id, random),
                _ => (Code::EndGroup, id.0, self.groups.end(id)),
            },
        };
        if region.depth == 0 {
            self.values.act(Operation::new(code, Operand::constant(operand), Operand::ZERO));
        } else {
            self.hand_back(region, Operand::constant(outcome.returned()));
        }
        Some(())
    }

    fn hand_back(&mut self, region: &mut Region, result: Operand) {
        self.values.set(RETURNED, result);
        let label = self.label(region, None);
        self.values.lines.push(Line::Branch(Operand::ZERO, vec![(0, label)]));
    }

    /// Where a jump from here to a target goes.
    fn label(&mut self, region: &mut Region, target: Option<Target>) -> Label {
        let facts = &self.values.facts;
        let meeting = region.pending.entry(target).or_insert_with(|| {
            self.labels += 1;
            Meeting { label: self.labels - 1, facts: facts.clone(), jumps: 0 }
        });
        meeting.jumps += 1;
        if !Rc::ptr_eq(&meeting.facts, facts) {
            Rc::make_mut(&mut meeting.facts).meet(facts);
        }
        meeting.label
    }

    /// `choose` may change its answer only at `bounds`.
    fn branch(
        &mut self,
        region: &mut Region,
        value: Operand,
        bounds: impl Iterator<Item = u32>,
        choose: impl Fn(u32) -> Target,
    ) -> Option<()> {
        let cases = match value.known() {
            Some(value) => vec![(0, choose(value))],
            None => {
                let most = self.values.bits(value);
                let mut bounds: Vec<u32> = bounds.chain([0]).filter(|&bound| bound <= most).collect();
                bounds.sort_unstable();
                let mut cases: Vec<_> = bounds.into_iter().map(|bound| (bound, choose(bound))).collect();
                cases.dedup_by_key(|case| case.1);
                cases
            }
        };
        self.spend(cases.len())?;
        let cases =
            cases.into_iter().map(|(bound, target)| (bound, self.label(region, Some(target)))).collect();
        self.values.lines.push(Line::Branch(value, cases));
        Some(())
    }

    fn random(&mut self, region: &mut Region, id: GroupId, random: &Random) -> Option<()> {
        if self.callback == RANDOM_TRIGGER {
            self.values.act(Operation::new(Code::Reseed, Operand::constant(id.0), Operand::ZERO));
        }
        let bits = self.ask(Code::RandomBits, random.scope, Operand::ZERO, 0);
        let masked = self.values.with(Code::And, bits, random.mask());
        let choice = self.values.with(Code::ShiftRight, masked, random.first_bit.into());
        let choose = |choice| random.targets.get(choice as usize).copied().unwrap_or(Target::Nothing);
        self.branch(region, choice, 0..random.targets.len() as u32, choose)
    }

    fn switch(&mut self, region: &mut Region, switch: &Switch) -> Option<()> {
        self.spend(switch.steps.len() + switch.ranges.len())?;
        let mut value = Operand::ZERO;
        for step in switch.steps.iter() {
            value = self.step(region.depth, switch, &step, value)?;
        }
        self.values.set(LAST_VALUE, value);
        if !switch.ranges.is_empty() {
            let bounds = switch.ranges.iter().flat_map(|range| [range.low, range.high.wrapping_add(1)]);
            return self.branch(region, value, bounds, |value| switch.branch(value));
        }
        if region.depth == 0 {
            self.values.act(Operation::new(Code::EndComputed, value, Operand::ZERO));
        } else {
            let result = self.values.with(Code::Returned, value, 0);
            self.hand_back(region, result);
        }
        Some(())
    }

    fn step(&mut self, depth: usize, switch: &Switch, step: &Step, value: Operand) -> Option<Operand> {
        let Switch { scope, size, .. } = *switch;
        let read = match step.input {
            Input::Variable { variable, parameter } => {
                self.variable(scope, variable, Operand::constant(parameter.into()))
            }
            Input::Indirect(variable) => self.variable(scope, variable, value),
            Input::Procedure(_) if depth == DEEPEST => return None,
            Input::Procedure(target) => {
                self.chain(target, depth + 1)?;
                self.values.get(RETURNED)
            }
        };
        let values = &mut self.values;
        let shifted = values.with(Code::ShiftRight, read, step.shift.into());
        let mut operand = values.with(Code::And, shifted, step.mask);
        if let Some(scale) = step.scale {
            let sum = values.signed(size, operand).plus(size.signed(scale.add) as u32);
            let code = if scale.remainder { Code::SignedRemainder } else { Code::SignedDivide };
            let scaled = values.with(code, sum, size.signed(scale.divisor) as u32);
            operand = values.cut(size, scaled);
        }
        match step.operator {
            Operator::StoreRegister => {
                let stored = values.signed(size, value);
                values.store_register(operand, stored);
            }
            Operator::StorePersistent => {
                self.uses_storage[scope as usize] = true;
                let stored = values.signed(size, value);
                values.store(scope, operand, stored);
            }
            _ => {}
        }
        Some(values.apply(step.operator, size, value, operand))
    }

    fn variable(&mut self, scope: Scope, variable: Variable, parameter: Operand) -> Operand {
        if let Some(value) = self.groups.constant(variable, parameter.known(), Some(self.callback)) {
            return Operand::constant(value);
        }
        match variable {
            Variable::Callback | Variable::AllOnes => unreachable!("always constant"),
            Variable::LastValue => self.values.get(LAST_VALUE),
            Variable::Register => self.values.load_register(parameter),
            Variable::Var10 => self.ask(Code::Var10, Scope::Own, Operand::ZERO, 0),
            Variable::Var18 => self.ask(Code::Var18, Scope::Own, Operand::ZERO, 0),
            Variable::Parameter => self.ask(Code::Parameter, Scope::Own, parameter, 0),
            Variable::Board => self.ask(Code::Board, Scope::Own, parameter, 0),
            Variable::Global(number) => self.ask(Code::Global, Scope::Own, Operand::ZERO, number),
            Variable::Object(number) => self.ask(Code::Variable, scope, parameter, number),
            Variable::Storage => {
                self.uses_storage[scope as usize] = true;
                self.ask(Code::Load, scope, parameter, 0)
            }
            Variable::Random => {
                let [bits, triggers] =
                    [Code::RandomBits, Code::Triggers].map(|code| self.ask(code, scope, Operand::ZERO, 0));
                let shifted = self.values.with(Code::ShiftLeft, bits, 8);
                self.values.compute(Code::Or, shifted, triggers)
            }
        }
    }

    fn ask(&mut self, code: Code, scope: Scope, parameter: Operand, number: u8) -> Operand {
        self.values.read(Operation { code, scope, a: parameter, b: Operand::constant(number.into()) })
    }
}
