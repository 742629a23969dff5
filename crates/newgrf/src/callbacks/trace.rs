//! An account of a callback: each group, variable, value and branch.

use std::fmt;

use super::text::{heading, number, production_lines, span};
use super::walk::Event;
use super::{Call, Groups, Input, Operator, Outcome, Registers, Runaway, Variable, callback_name};

/// Far more than the longest chains of real sets take.
const MOST_LINES: usize = 50_000;
/// Deeper procedures are indented no further.
const DEEPEST: usize = 20;

/// One call as text: each group, variable, value and branch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    /// Indented by the depth of procedures.
    pub lines: Vec<String>,
    depth: usize,
}

impl Trace {
    pub(super) fn begin(&mut self, call: Call) {
        self.depth = 0;
        let name = callback_name(call.callback).map(|name| format!(" ({name})")).unwrap_or_default();
        let (var10, var18) = (number(call.var10), number(call.var18));
        self.push(
            0,
            format!("callback {:02X}{name}, with var 10 = {var10} and var 18 = {var18}", call.callback),
        );
    }

    pub(super) fn record(&mut self, groups: &Groups, event: Event) {
        if self.lines.len() > MOST_LINES {
            return;
        }
        let text = match event {
            Event::Enter(id) => return self.push(0, heading(&groups[id])),
            Event::Call(target) => {
                self.push(1, format!("call {}", groups.target_text(target)));
                self.depth += 1;
                return;
            }
            Event::Return(outcome) => {
                self.push(0, format!("returns {}", number(outcome.returned())));
                self.depth -= 1;
                return;
            }
            Event::Step { group, step, is_first, read, operand, value } => {
                let text = groups.step_text(&groups[group], &step, is_first);
                let is_constant = matches!(step.input, Input::Variable { variable: Variable::AllOnes, .. });
                let mut notes = Vec::new();
                notes.extend((!is_constant).then(|| format!("read {}", number(read))));
                notes.extend(
                    (!is_constant && operand != read).then(|| format!("adjusted to {}", number(operand))),
                );
                let is_store = matches!(step.operator, Operator::StoreRegister | Operator::StorePersistent);
                notes.push(format!("{} {}", if is_store { "wrote" } else { "now" }, number(value)));
                format!("{text:<56}  {}", notes.join(", "))
            }
            Event::Unavailable { group, step, target } => format!(
                "{}: not available here, so the first range -> {}",
                groups.step_text(&groups[group], &step, false),
                groups.target_text(target)
            ),
            Event::Branch { switch, value } if switch.ranges.is_empty() => {
                format!("return {}", number(value))
            }
            Event::Branch { switch, value } => {
                let case = switch.range(value).map_or("no range".to_owned(), |range| {
                    format!("range {}", span(range, |it| switch.number(it)))
                });
                format!(
                    "{} is in {case} -> {}",
                    switch.number(value),
                    groups.target_text(switch.branch(value))
                )
            }
            Event::Choose { bits, choice, target } => {
                format!("bits 0x{bits:X} choose {choice} -> {}", groups.target_text(target))
            }
        };
        self.push(1, text);
    }

    pub(super) fn end(&mut self, outcome: &Result<Outcome, Runaway>, registers: &Registers) {
        self.depth = 0;
        let verdict = match outcome {
            Ok(Outcome::Value(value)) => format!("result: {value} (0x{value:X})"),
            Ok(Outcome::Production(production)) => {
                for line in production_lines(production, |amount| amount.get(registers).to_string()) {
                    self.push(1, line);
                }
                "result: production".to_owned()
            }
            Ok(Outcome::Graphics(_)) => {
                "result: graphics, which as a callback's result is a failure".to_owned()
            }
            Ok(Outcome::Nothing | Outcome::Failed) => "result: none, so the callback fails".to_owned(),
            Err(runaway) => runaway.to_string(),
        };
        self.lines.push(verdict);
    }

    fn push(&mut self, indent: usize, text: String) {
        match self.lines.len() {
            ..MOST_LINES => self.lines.push("  ".repeat(2 * self.depth.min(DEEPEST) + indent) + &text),
            MOST_LINES => self.lines.push(format!("(the trace stops after {MOST_LINES} lines)")),
            _ => {}
        }
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(formatter, "{line}"))
    }
}
