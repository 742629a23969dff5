//! Action 2: chains of groups, and running them as callbacks.
//!
//! A chain is compiled once for each callback that it is asked, into a flat program without the branches that
//! other callbacks take. A plain evaluator follows the groups themselves where a program does not serve.

mod compile;
mod effects;
mod environment;
mod evaluator;
mod group;
mod layout;
mod names;
mod operator;
mod parse;
mod program;
mod steps;
#[cfg(test)]
mod tests;
mod text;
mod trace;
mod walk;

use std::ops::Index;
use std::sync::OnceLock;

pub use effects::{Effects, VariableSet};
pub use environment::{Call, Environment, Outcome, REGISTERS, Registers, Reseed, Runaway, STEP_LIMIT, Scope};
pub use evaluator::Evaluator;
pub use group::*;
pub use layout::{Image, Layout, LayoutSprite, Placement};
pub use names::callback_name;
pub use operator::{Operator, Size};
pub use parse::{Context, GroupError, GroupsBuilder};
use program::Program;
pub use steps::Steps;
pub use trace::Trace;

use crate::bridge::numbers::{BOARD_VARIABLE, QUERY_CALLBACK, TRIGGER_CALLBACK};

pub const PRODUCTION: u16 = 0;
pub const RANDOM_TRIGGER: u16 = 1;

/// Whether a callback's caller fills registers beforehand and may read any of them afterwards.
#[inline]
fn exchanges_registers(callback: u16) -> bool {
    callback == QUERY_CALLBACK || callback == TRIGGER_CALLBACK
}

/// What cannot change once a NewGRF is loaded.
#[derive(Clone, Debug, Default)]
pub struct Constants {
    pub parameters: Vec<u32>,
    /// Variables below 40, with their values.
    pub globals: Vec<(u8, u32)>,
}

impl Constants {
    fn parameter(&self, index: u32) -> u32 {
        self.parameters.get(index as usize).copied().unwrap_or(0)
    }

    fn global(&self, number: u8) -> Option<u32> {
        self.globals.iter().find(|global| global.0 == number).map(|global| global.1)
    }
}

/// Every group of one NewGRF.
#[derive(Debug, Default)]
pub struct Groups {
    groups: Vec<Group>,
    constants: Constants,
    roots: Vec<GroupId>,
    /// By group: the most steps that a call can take from there.
    longest: Vec<u32>,
    /// By group: what has been worked out for the callbacks that start there.
    chains: Vec<OnceLock<Box<[Link; LISTS]>>>,
}

/// A chain as one callback sees it. A list that only grows can be read by many threads without a lock.
#[derive(Debug, Default)]
struct Chain {
    callback: u16,
    program: OnceLock<Option<Program>>,
    effects: OnceLock<Effects>,
    next: Link,
}

type Link = OnceLock<Box<Chain>>;
/// The callbacks of one group are spread over this many lists by their numbers.
const LISTS: usize = 16;

impl Group {
    /// What entering it counts towards [`STEP_LIMIT`].
    fn steps(&self) -> u32 {
        match &self.kind {
            Kind::Switch(switch) => 1 + switch.steps.len().min(STEP_LIMIT as usize) as u32,
            _ => 1,
        }
    }
}

impl Groups {
    fn new(groups: Vec<Group>, constants: Constants) -> Self {
        let mut longest: Vec<u32> = Vec::with_capacity(groups.len());
        for group in &groups {
            let from = |target| if let Target::Group(id) = target { longest[id.index()] } else { 0 };
            let further = match &group.kind {
                Kind::Switch(switch) => {
                    let branch = switch.targets().map(from).max().unwrap_or(0);
                    switch.steps.rare_inputs().fold(branch, |sum, input| match input {
                        Input::Procedure(target) => sum.saturating_add(from(target)),
                        _ => sum,
                    })
                }
                Kind::Random(random) => random.targets.iter().copied().map(from).max().unwrap_or(0),
                _ => 0,
            };
            longest.push(further.saturating_add(group.steps()));
        }
        Self {
            chains: groups.iter().map(|_| OnceLock::new()).collect(),
            groups,
            constants,
            roots: Vec::new(),
            longest,
        }
    }

    pub fn len(&self) -> usize {
        self.groups.len()
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (GroupId, &Group)> {
        (0..).map(GroupId).zip(&self.groups)
    }

    /// The groups that an Action 3 names.
    pub fn roots(&self) -> &[GroupId] {
        &self.roots
    }

    /// Sharper than [`Effects`], since the compiler also follows constants through procedures and registers.
    pub(crate) fn may_read_board(&self, root: GroupId, callback: u16) -> bool {
        let reads = |program: &Program| program.instructions.iter().any(|it| it.code == program::Code::Board);
        self.effects(root, callback).reads(BOARD_VARIABLE) && self.program(root, callback).is_none_or(reads)
    }

    /// Compiles a chain for a callback now, which its first call would otherwise do.
    pub fn prepare(&self, root: GroupId, callback: u16) {
        self.program(root, callback);
    }

    /// The most that a callback can read, write and answer.
    pub fn effects(&self, root: GroupId, callback: u16) -> &Effects {
        self.chain(root, callback).effects.get_or_init(|| Effects::of(self, root, Some(callback)))
    }

    /// `None` for a chain that could pass the step limit, or is too large to compile.
    #[inline]
    fn program(&self, root: GroupId, callback: u16) -> Option<&Program> {
        let compile =
            || (self.longest[root.index()] <= STEP_LIMIT).then(|| compile::compile(self, root, callback))?;
        self.chain(root, callback).program.get_or_init(compile).as_ref()
    }

    #[inline]
    fn chain(&self, root: GroupId, callback: u16) -> &Chain {
        let mut link = &self.chains[root.index()].get_or_init(Box::default)[usize::from(callback) % LISTS];
        loop {
            let chain = link.get_or_init(|| Box::new(Chain { callback, ..Chain::default() }));
            if chain.callback == callback {
                return chain;
            }
            link = &chain.next;
        }
    }

    /// The outcome of a group that does not branch.
    #[inline]
    fn end(&self, id: GroupId) -> Outcome<'_> {
        match &self[id].kind {
            Kind::Production(production) => Outcome::Production(production),
            Kind::Real(real) => match real.entries().next() {
                Some(Entry::Value(value)) => Outcome::Value(value),
                Some(Entry::Set { sprites: Some(_), .. }) => Outcome::Graphics(id),
                _ => Outcome::Nothing,
            },
            _ => Outcome::Graphics(id),
        }
    }

    /// The value of a variable, if nothing in the game can change it.
    fn constant(&self, variable: Variable, parameter: Option<u32>, callback: Option<u16>) -> Option<u32> {
        match variable {
            Variable::AllOnes => Some(u32::MAX),
            Variable::Callback => callback.map(u32::from),
            Variable::Parameter => parameter.map(|index| self.constants.parameter(index)),
            Variable::Global(number) => self.constants.global(number),
            _ => None,
        }
    }
}

impl Index<GroupId> for Groups {
    type Output = Group;

    #[inline]
    fn index(&self, id: GroupId) -> &Group {
        &self.groups[id.index()]
    }
}
