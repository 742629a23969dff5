//! The steps of a switch as they lie in memory. They are most of what a large NewGRF takes.

use super::{Input, Operator, Step, Variable};

/// In place of a shift: the step is among the long ones, at the place that its mask gives.
const LONG: u8 = u8::MAX;

/// A step that reads a variable directly and does not scale it, as nearly all do.
#[derive(Clone, Copy, Debug)]
struct Short {
    operator: Operator,
    variable: u8,
    parameter: u8,
    shift: u8,
    mask: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Steps {
    short: Box<[Short]>,
    long: Box<[Step]>,
}

impl Steps {
    pub fn len(&self) -> usize {
        self.short.len()
    }

    pub fn is_empty(&self) -> bool {
        self.short.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Step> {
        self.from(0)
    }

    /// Those from one place on.
    pub(super) fn from(&self, first: usize) -> impl DoubleEndedIterator<Item = Step> {
        self.short[first..].iter().map(|&Short { operator, variable, parameter, shift, mask }| {
            let input = Input::Variable { variable: Variable::new(variable), parameter };
            if shift == LONG {
                self.long[mask as usize]
            } else {
                Step { operator, input, shift, mask, scale: None }
            }
        })
    }

    /// Among these are all the procedures that it calls.
    pub(super) fn rare_inputs(&self) -> impl Iterator<Item = Input> {
        self.long.iter().map(|step| step.input)
    }
}

/// Gathers the steps of one switch after another, so that each switch allocates once and exactly.
#[derive(Debug, Default)]
pub(super) struct StepsBuilder {
    short: Vec<Short>,
    long: Vec<Step>,
}

impl StepsBuilder {
    pub fn clear(&mut self) {
        self.short.clear();
        self.long.clear();
    }

    #[inline]
    pub fn push(&mut self, step: Step) {
        let Step { operator, input, shift, mask, scale } = step;
        self.short.push(match (input, scale) {
            (Input::Variable { variable, parameter }, None) => {
                Short { operator, variable: variable.number(), parameter, shift, mask }
            }
            _ => {
                self.long.push(step);
                Short { operator, variable: 0, parameter: 0, shift: LONG, mask: self.long.len() as u32 - 1 }
            }
        });
    }

    pub fn steps(&self) -> Steps {
        Steps { short: self.short[..].into(), long: self.long[..].into() }
    }
}
