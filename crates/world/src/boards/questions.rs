//! Questions that scripts put to companies.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Event, is_audience};
use crate::{CompanyId, ScriptId, Text, World};

/// `GSGoal` has this many `BUTTON_` bits.
const BUTTON_KINDS: u32 = 18;
const MAX_BUTTONS: u32 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// The script's own choice. Another script may use the same.
    pub id: u16,
    /// `None` asks every company.
    pub company: Option<CompanyId>,
    pub text: Text,
    /// `QT_QUESTION`, `QT_INFORMATION`, `QT_WARNING` or `QT_ERROR`, from 0 to 3.
    pub kind: u32,
    /// A set of `BUTTON_` bits.
    pub buttons: u32,
}

impl Question {
    /// Whether its kind and buttons make sense. Only a real question needs a button.
    pub fn is_well_formed(&self) -> bool {
        let count = self.buttons.count_ones();
        self.kind <= 3
            && self.buttons >> BUTTON_KINDS == 0
            && count <= MAX_BUTTONS
            && (count > 0 || self.kind > 0)
    }

    pub(super) fn is_allowed(&self, world: &World) -> bool {
        self.is_well_formed() && is_audience(world, self.company)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Open {
    question: Question,
    answered_by: Vec<CompanyId>,
}

impl Open {
    fn is_open_to(&self, company: CompanyId) -> bool {
        self.question.company.is_none_or(|asked| asked == company) && !self.answered_by.contains(&company)
    }

    fn awaits(&self, company: CompanyId, button: u32) -> bool {
        self.is_open_to(company) && button.is_power_of_two() && self.question.buttons & button != 0
    }
}

/// The open questions by script and ID. Scripts ask each company under the same ID.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Questions(BTreeMap<ScriptId, BTreeMap<u16, Vec<Open>>>);

impl Questions {
    /// A script's open questions, in the order of their IDs.
    pub fn of(&self, script: ScriptId) -> impl Iterator<Item = &Question> {
        self.0.get(&script).into_iter().flat_map(BTreeMap::values).flatten().map(|open| &open.question)
    }

    /// Those of a script's questions that a company has still to answer.
    pub fn open_to(&self, script: ScriptId, company: CompanyId) -> impl Iterator<Item = &Question> {
        let all = self.0.get(&script).into_iter().flat_map(BTreeMap::values).flatten();
        all.filter(move |open| open.is_open_to(company)).map(|open| &open.question)
    }

    pub fn is_open(&self, script: ScriptId, id: u16) -> bool {
        !self.under(script, id).is_empty()
    }

    fn under(&self, script: ScriptId, id: u16) -> &[Open] {
        self.0.get(&script).and_then(|questions| questions.get(&id)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn ask(&mut self, script: ScriptId, question: Question) {
        let open = self.0.entry(script).or_default().entry(question.id).or_default();
        open.retain(|earlier| earlier.question.company != question.company);
        open.push(Open { question, answered_by: Vec::new() });
    }

    pub(super) fn close(&mut self, script: ScriptId, id: u16) {
        self.0.get_mut(&script).map(|questions| questions.remove(&id));
    }

    pub(super) fn awaits(&self, script: ScriptId, id: u16, company: CompanyId, button: u32) -> bool {
        self.under(script, id).iter().any(|open| open.awaits(company, button))
    }

    pub(super) fn answer(
        &mut self,
        script: ScriptId,
        id: u16,
        company: CompanyId,
        button: u32,
    ) -> Option<Event> {
        let open = self.0.get_mut(&script)?.get_mut(&id)?;
        let index = open.iter().position(|open| open.awaits(company, button))?;
        match open[index].question.company {
            Some(_) => _ = open.remove(index),
            None => open[index].answered_by.push(company),
        }
        Some(Event::QuestionAnswered { script, id, company, button })
    }
}
