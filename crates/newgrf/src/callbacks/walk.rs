//! The plain evaluator, which follows the groups as they are written.
//!
//! It serves traces, calls that meet an unavailable variable, and chains too large to compile.

use super::environment::{LAST_VALUE, STEP_LIMIT};
use super::group::{Input, Step, Switch, Variable};
use super::{Call, Environment, Evaluator, GroupId, Groups, Kind, Operator, Outcome, RANDOM_TRIGGER};
use super::{Runaway, Scope, Target};

/// A switch that has begun.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    group: GroupId,
    next_step: usize,
    value: u32,
}

/// What the plain evaluator has just done.
pub(super) enum Event<'a> {
    Enter(GroupId),
    Step { group: GroupId, step: Step, is_first: bool, read: u32, operand: u32, value: u32 },
    Unavailable { group: GroupId, step: Step, target: Target },
    Call(Target),
    Return(Outcome<'a>),
    Branch { switch: &'a Switch, value: u32 },
    Choose { bits: u32, choice: usize, target: Target },
}

enum Next<'a> {
    Enter(Target),
    /// Go on with a switch, with the result of the procedure that it called, if any.
    Resume(Frame, Option<u32>),
    End(Outcome<'a>),
}

impl Evaluator {
    /// The registers must be ready.
    pub(super) fn walk<'a>(
        &mut self,
        groups: &'a Groups,
        root: GroupId,
        call: Call,
        environment: &mut dyn Environment,
        mut observe: impl FnMut(Event<'a>),
    ) -> Result<Outcome<'a>, Runaway> {
        self.callers.clear();
        let mut steps = 0;
        let mut next = Next::Enter(Target::Group(root));
        loop {
            next = match next {
                Next::Enter(Target::Nothing) => Next::End(Outcome::Nothing),
                Next::Enter(Target::Value(value)) => Next::End(Outcome::Value(value)),
                Next::Enter(Target::Group(id)) => {
                    steps += groups[id].steps();
                    if steps > STEP_LIMIT {
                        let outermost = self.callers.first().map_or(id, |frame| frame.group);
                        let (root, sprite) = (groups[root].sprite, groups[outermost].sprite);
                        return Err(Runaway { callback: call.callback, root, sprite });
                    }
                    observe(Event::Enter(id));
                    match &groups[id].kind {
                        Kind::Switch(_) => Next::Resume(Frame { group: id, next_step: 0, value: 0 }, None),
                        Kind::Random(random) => {
                            if call.callback == RANDOM_TRIGGER {
                                self.reseed.pass(random, self.waiting);
                            }
                            let bits = environment.random_bits(random.scope);
                            let choice = random.choice(bits);
                            let target = random.targets.get(choice).copied().unwrap_or(Target::Nothing);
                            observe(Event::Choose { bits, choice, target });
                            Next::Enter(target)
                        }
                        _ => Next::End(groups.end(id)),
                    }
                }
                Next::Resume(frame, returned) => {
                    self.resume(groups, frame, returned, call, environment, &mut observe)
                }
                Next::End(outcome) => {
                    let Some(caller) = self.callers.pop() else { return Ok(outcome) };
                    observe(Event::Return(outcome));
                    Next::Resume(caller, Some(outcome.returned()))
                }
            };
        }
    }

    fn resume<'a>(
        &mut self,
        groups: &'a Groups,
        Frame { group, next_step, mut value }: Frame,
        mut returned: Option<u32>,
        call: Call,
        environment: &mut dyn Environment,
        observe: &mut impl FnMut(Event<'a>),
    ) -> Next<'a> {
        let Kind::Switch(switch) = &groups[group].kind else { unreachable!("only switches have frames") };
        let Switch { scope, size, .. } = *switch;
        for (index, step) in (next_step..).zip(switch.steps.from(next_step)) {
            let read = match step.input {
                Input::Variable { variable, parameter } => {
                    self.read(groups, call, environment, scope, variable, parameter.into())
                }
                Input::Indirect(variable) => self.read(groups, call, environment, scope, variable, value),
                Input::Procedure(_) if returned.is_some() => returned.take(),
                Input::Procedure(target) => {
                    self.callers.push(Frame { group, next_step: index, value });
                    observe(Event::Call(target));
                    return Next::Enter(target);
                }
            };
            let Some(read) = read else {
                observe(Event::Unavailable { group, step, target: switch.escape() });
                return Next::Enter(switch.escape());
            };
            let operand = step.adjust(size, read);
            match step.operator {
                Operator::StoreRegister => self.registers.set(operand, size.signed(value) as u32),
                Operator::StorePersistent if environment.has_storage(scope) => {
                    environment.store(scope, operand, size.signed(value) as u32, &self.registers);
                }
                operator => value = operator.apply(size, value, operand),
            }
            observe(Event::Step { group, step, is_first: index == 0, read, operand, value });
        }
        self.registers.0[LAST_VALUE] = value;
        observe(Event::Branch { switch, value });
        if switch.ranges.is_empty() {
            Next::End(Outcome::computed(value))
        } else {
            Next::Enter(switch.branch(value))
        }
    }

    fn read(
        &self,
        groups: &Groups,
        call: Call,
        environment: &dyn Environment,
        scope: Scope,
        variable: Variable,
        parameter: u32,
    ) -> Option<u32> {
        let registers = &self.registers;
        match variable {
            Variable::Callback => Some(call.callback.into()),
            Variable::Var10 => Some(call.var10),
            Variable::Var18 => Some(call.var18),
            Variable::AllOnes => Some(u32::MAX),
            Variable::LastValue => Some(registers.0[LAST_VALUE]),
            Variable::Random => {
                Some(environment.random_bits(scope) << 8 | u32::from(environment.triggers(scope)))
            }
            Variable::Board => environment.board(parameter),
            Variable::Storage => {
                environment.has_storage(scope).then(|| environment.load(scope, parameter, registers))
            }
            Variable::Register => Some(registers.get(parameter)),
            Variable::Parameter => Some(groups.constants.parameter(parameter)),
            Variable::Global(number) => {
                groups.constants.global(number).or_else(|| environment.global(number))
            }
            Variable::Object(number) => environment.variable(scope, number, parameter, registers),
        }
    }
}
