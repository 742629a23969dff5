//! Goals.

use coupler_savegame::{Record, Result};
use serde::{Deserialize, Serialize};

use super::{Board, Target, is_audience, saved_audience, saved_text};
use crate::{CompanyId, ScriptId, Text, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    /// `None` for a goal of every company.
    pub company: Option<CompanyId>,
    pub text: Text,
    pub progress: Option<Text>,
    pub is_completed: bool,
    pub destination: Target,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GoalCommand {
    Create { company: Option<CompanyId>, text: Text, destination: Target },
    Remove(u32),
    SetDestination(u32, Target),
    SetText(u32, Text),
    SetProgress(u32, Option<Text>),
    SetCompleted(u32, bool),
}

impl Goal {
    pub(super) fn load(record: &Record) -> Result<Self> {
        Ok(Self {
            company: saved_audience(record)?,
            text: saved_text(record, "text")?,
            progress: Text::from_saved(&record.text("progress")?),
            is_completed: record.flag("completed")?,
            destination: Target::from_link(record.int("type")?, record.int("dst")?).unwrap_or(Target::None),
        })
    }

    /// Whether a goal of `company` may lead there. It must not open a page that its readers cannot see.
    pub fn may_lead_to(world: &World, script: ScriptId, company: Option<CompanyId>, target: Target) -> bool {
        match target {
            Target::Page(page) => {
                let page = world.boards.story.pages.get(script, page);
                page.is_some_and(|page| page.company.is_none() || page.company == company)
            }
            Target::Station(_) => false,
            _ => target.exists(world, script),
        }
    }
}

impl GoalCommand {
    pub(super) fn is_allowed(&self, world: &World, script: ScriptId) -> bool {
        let goals = &world.boards.goals;
        match *self {
            Self::Create { company, destination, .. } => {
                goals.has_room()
                    && is_audience(world, company)
                    && Goal::may_lead_to(world, script, company, destination)
            }
            Self::SetDestination(id, destination) => goals
                .get(script, id)
                .is_some_and(|goal| Goal::may_lead_to(world, script, goal.company, destination)),
            Self::Remove(id)
            | Self::SetText(id, _)
            | Self::SetProgress(id, _)
            | Self::SetCompleted(id, _) => goals.get(script, id).is_some(),
        }
    }

    pub(super) fn execute(self, goals: &mut Board<Goal>, script: ScriptId) -> Option<u32> {
        match self {
            Self::Create { company, text, destination } => {
                return goals.add(
                    Some(script),
                    Goal { company, text, progress: None, is_completed: false, destination },
                );
            }
            Self::Remove(id) => _ = goals.remove(id),
            Self::SetDestination(id, destination) => goals.change(id, |goal| goal.destination = destination),
            Self::SetText(id, text) => goals.change(id, |goal| goal.text = text),
            Self::SetProgress(id, progress) => goals.change(id, |goal| goal.progress = progress),
            Self::SetCompleted(id, is_completed) => goals.change(id, |goal| goal.is_completed = is_completed),
        }
        None
    }
}
