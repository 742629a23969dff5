//! What a chain can do, found without running it.

use std::collections::BTreeSet;

use super::{
    GroupId, Groups, Input, Kind, Operator, Outcome, RANDOM_TRIGGER, Scope, Switch, Target, Variable,
};

/// Numbers of variables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VariableSet([u64; 4]);

impl VariableSet {
    pub fn contains(&self, number: u8) -> bool {
        self.0[usize::from(number / 64)] >> (number % 64) & 1 != 0
    }

    pub fn iter(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|&number| self.contains(number))
    }

    fn insert(&mut self, number: u8) {
        self.0[usize::from(number / 64)] |= 1 << (number % 64);
    }
}

/// All that a callback might do, procedures included. Arrays are indexed by `Scope as usize`.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// Global variables count under the scope of the switch that reads them.
    pub reads: [VariableSet; 2],
    pub reads_random: [bool; 2],
    pub stores: [bool; 2],
    pub writes_storage: bool,
    /// The triggers that its random groups wait for.
    pub triggers: [u8; 2],
    /// Whether this is the random trigger callback and it may ask for new bits.
    pub reseeds: bool,
    /// Whether it may give a result, and not fail.
    pub may_answer: bool,
    pub may_produce: bool,
    /// The production groups that it may end at.
    pub productions: Vec<GroupId>,
    /// Its result, if that never varies and it neither writes storage nor produces.
    pub constant: Option<Option<u16>>,
    /// The groups that it may enter, each before those that it leads to.
    pub groups: Vec<GroupId>,
}

impl Effects {
    /// With no callback, for all of them together.
    pub(super) fn of(groups: &Groups, root: GroupId, callback: Option<u16>) -> Self {
        let mut effects = Self::default();
        let (mut results, mut varies) = (BTreeSet::new(), false);
        // Targets lead only to lesser ones, so taking the greatest first meets each once for the chain
        // itself, and once as part of a procedure, whose outcome is not the callback's.
        let mut pending = BTreeSet::from([(Target::Group(root), true)]);
        while let Some((target, is_main)) = pending.pop_last() {
            let outcome = match target {
                Target::Nothing => Outcome::Nothing,
                Target::Value(value) => Outcome::Value(value),
                Target::Group(id) => {
                    effects.groups.push(id);
                    match &groups[id].kind {
                        Kind::Random(random) => {
                            effects.reads_random[random.scope as usize] = true;
                            effects.triggers[random.scope as usize] |= random.triggers;
                            effects.reseeds |= callback == Some(RANDOM_TRIGGER)
                                && (random.triggers != 0 || random.needs_all);
                            pending.extend(random.targets.iter().map(|&target| (target, is_main)));
                            if !random.targets.is_empty() {
                                continue;
                            }
                            Outcome::Nothing
                        }
                        Kind::Switch(switch) => {
                            let (value, may_escape) = effects.scan(groups, switch, callback, &mut pending);
                            pending.extend(may_escape.then_some((switch.escape(), is_main)));
                            match (value, switch.ranges.is_empty()) {
                                (Some(value), true) => Outcome::computed(value),
                                (None, true) => {
                                    varies |= is_main;
                                    continue;
                                }
                                (Some(value), false) => {
                                    pending.insert((switch.branch(value), is_main));
                                    continue;
                                }
                                (None, false) => {
                                    pending.extend(switch.targets().map(|target| (target, is_main)));
                                    continue;
                                }
                            }
                        }
                        Kind::Production(_) if is_main => {
                            effects.productions.push(id);
                            continue;
                        }
                        _ => groups.end(id),
                    }
                }
            };
            results.extend(is_main.then(|| outcome.value()));
        }
        effects.groups.dedup();
        effects.writes_storage = effects.stores.contains(&true);
        effects.may_produce = !effects.productions.is_empty();
        effects.may_answer = varies || results.iter().any(Option::is_some);
        if !varies && !effects.writes_storage && !effects.may_produce && results.len() == 1 {
            effects.constant = results.pop_first();
        }
        effects
    }

    /// Notes what a switch touches. Gives its value if that is fixed, and whether a variable may be missing.
    fn scan(
        &mut self,
        groups: &Groups,
        switch: &Switch,
        callback: Option<u16>,
        pending: &mut BTreeSet<(Target, bool)>,
    ) -> (Option<u32>, bool) {
        let scope = switch.scope as usize;
        let (mut value, mut may_escape) = (Some(0), false);
        for step in switch.steps.iter() {
            let mut read = |variable: Variable, parameter| {
                self.reads[scope].insert(variable.number());
                self.reads_random[scope] |= variable == Variable::Random;
                let constant = groups.constant(variable, parameter, callback);
                may_escape |= constant.is_none()
                    && matches!(
                        variable,
                        Variable::Global(_) | Variable::Object(_) | Variable::Storage | Variable::Board
                    );
                constant
            };
            let read = match step.input {
                Input::Variable { variable, parameter } => read(variable, Some(parameter.into())),
                Input::Indirect(variable) => read(variable, value),
                Input::Procedure(target) => {
                    pending.insert((target, false));
                    None
                }
            };
            let operand = read.map(|read| step.adjust(switch.size, read));
            match step.operator {
                Operator::StoreRegister => {}
                Operator::StorePersistent => self.stores[scope] = true,
                Operator::Replace => value = operand,
                operator => {
                    value =
                        value.zip(operand).map(|(value, operand)| operator.apply(switch.size, value, operand))
                }
            }
        }
        (value, may_escape)
    }

    /// Whether it may read a variable in either scope.
    pub fn reads(&self, number: u8) -> bool {
        self.reads[Scope::Own as usize].contains(number)
            || self.reads[Scope::Related as usize].contains(number)
    }
}

impl Groups {
    /// The groups that one callback, or any, may enter, each before those that it leads to.
    pub fn reachable(&self, root: GroupId, callback: Option<u16>) -> Vec<GroupId> {
        Effects::of(self, root, callback).groups
    }

    /// The callbacks that a chain singles out by variable 0C, in ascending order.
    pub fn callbacks(&self, root: GroupId) -> Vec<u16> {
        /// A wider range is a catch-all, not a list of callbacks.
        const WIDEST: u32 = 16;
        let mut found = BTreeSet::new();
        for id in self.reachable(root, None) {
            if let Kind::Switch(switch) = &self[id].kind
                && switch.is_on_callback()
            {
                let ranges = switch.ranges.iter().filter(|range| range.high.wrapping_sub(range.low) < WIDEST);
                found.extend(
                    ranges.flat_map(|range| range.low..=range.high).filter_map(|n| u16::try_from(n).ok()),
                );
            }
        }
        found.into_iter().collect()
    }
}
