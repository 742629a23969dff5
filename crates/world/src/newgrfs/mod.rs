//! A world's NewGRFs: which they are, what they make of its base data, and how they are asked.
//!
//! The files are found and loaded elsewhere. A world records who they are and what they saw while loading, so
//! that loading them again gives the same definitions under the same numbers.

mod ask;
mod built;
mod define;
mod lookup;
mod numbering;
mod replace;
mod roster;
mod texts;
mod vehicles;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use coupler_diagnostics::Diagnostic;

pub use ask::{Answer, Unanswered};
pub(crate) use ask::{Reading, Subject};
pub(crate) use lookup::{Extras, NameStyle};
pub(crate) use numbering::Numbering;
pub use roster::NewGrf;
pub(crate) use roster::{Roster, environment};
pub use texts::original as original_text;
pub(crate) use vehicles::Place;

use crate::{World, setting};

/// The callbacks that went unanswered in the course of ticks, where no script asked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notices(BTreeSet<String>);

/// They are about a run, and no part of a world's state.
impl PartialEq for Notices {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl World {
    /// Takes an answer, or reports once why there is none, among [`World::take_callback_faults`].
    pub(crate) fn or_notice<T>(&mut self, answer: Answer<T>) -> Option<T> {
        if let Err(Unanswered(why)) = &answer
            && self.notices.0.insert(why.clone())
        {
            let fault = Diagnostic::error("newgrf-callback", format!("Coupler does not model {why}"));
            self.add_callback_fault(fault.note(format!(
                "it was first called on {}, and the run goes on without its answer",
                self.clock.economy.ymd()
            )));
        }
        answer.ok()
    }

    fn snow_table(&self) -> Option<&[u8]> {
        self.data.newgrfs()?.snow_line.as_deref()
    }

    /// The height above which snow lies today.
    pub fn snow_line(&self) -> u8 {
        let today = self.clock.calendar.ymd();
        let day = usize::from(today.month - 1) * 32 + usize::from(today.day);
        let seasonal = self.snow_table().and_then(|table| table.get(day).copied());
        seasonal.unwrap_or_else(|| self.settings.get(setting!("game_creation.snow_line_height")) as u8)
    }

    /// The lowest and the highest that it is in a year.
    pub fn snow_lines(&self) -> RangeInclusive<u8> {
        let (today, heights) = (self.snow_line(), self.snow_table().unwrap_or_default().iter().copied());
        heights.clone().min().unwrap_or(today)..=heights.max().unwrap_or(today)
    }
}
