//! A limit on the text that a script keeps on the boards, which its memory limit does not cover.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Boards, Command, GoalCommand, League, LeagueCommand, StoryCommand};
use crate::{Param, Refusal, ScriptId, Text};

const LIMIT: usize = 64 << 20;
/// Counting visits everything, so it waits until a script has sent this much again.
const STEP: usize = LIMIT / 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Usage {
    counted: usize,
    sent_since: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Quota(BTreeMap<ScriptId, Usage>);

impl Quota {
    pub fn check(&self, script: ScriptId, command: &Command) -> Result<(), Refusal> {
        if self.0.get(&script).is_some_and(|usage| usage.counted > LIMIT) && sent_by(command) > 0 {
            let what =
                format!("more than {} MiB of text in goals, pages, leagues, questions and news", LIMIT >> 20);
            return Err(Refusal::Unsupported(what));
        }
        Ok(())
    }
}

/// Notes a command that has been carried out.
pub(super) fn record(boards: &mut Boards, script: ScriptId, command: &Command) {
    let mut usage = boards.quota.0.get(&script).copied().unwrap_or_default();
    usage.sent_since += sent_by(command);
    if usage.sent_since > STEP {
        usage = Usage { counted: kept_by(boards, script), sent_since: 0 };
    }
    boards.quota.0.insert(script, usage);
}

fn size(text: &Text) -> usize {
    let param = |param: &Param| match param {
        Param::Int(_) => size_of::<Param>(),
        Param::Raw(raw) => size_of::<Param>() + raw.len(),
        Param::Text(text) => size_of::<Param>() + size(text),
    };
    match text {
        Text::Raw(raw) => raw.len(),
        Text::Script { params, .. } | Text::Saved { params, .. } => params.iter().map(param).sum(),
    }
}

fn optional(text: &Option<Text>) -> usize {
    text.as_ref().map_or(0, size)
}

fn league(league: &League) -> usize {
    size(&league.title) + optional(&league.header) + optional(&league.footer)
}

fn sent_by(command: &Command) -> usize {
    match command {
        Command::Goal(GoalCommand::Create { text, .. } | GoalCommand::SetText(_, text))
        | Command::League(LeagueCommand::SetScore { score: text, .. }) => size(text),
        Command::Goal(GoalCommand::SetProgress(_, text))
        | Command::Story(StoryCommand::CreatePage { title: text, .. } | StoryCommand::SetTitle(_, text)) => {
            optional(text)
        }
        Command::Story(
            StoryCommand::CreateElement { content, .. } | StoryCommand::UpdateElement(_, content),
        ) => optional(&content.text),
        Command::League(LeagueCommand::CreateTable(table)) => league(table),
        Command::League(LeagueCommand::CreateRow(row)) => size(&row.entrant.text) + size(&row.score),
        Command::League(LeagueCommand::SetEntrant(_, entrant)) => size(&entrant.text),
        Command::Ask(question) => size(&question.text),
        Command::Publish(news) => size(&news.text),
        _ => 0,
    }
}

fn kept_by(boards: &Boards, script: ScriptId) -> usize {
    (boards.goals.of(script).map(|(_, goal)| size(&goal.text) + optional(&goal.progress)))
        .chain(boards.story.pages.of(script).map(|(_, page)| optional(&page.title)))
        .chain(boards.story.elements.of(script).map(|(_, element)| optional(&element.content.text)))
        .chain(boards.leagues.tables.of(script).map(|(_, table)| league(table)))
        .chain(boards.leagues.rows.of(script).map(|(_, row)| size(&row.entrant.text) + size(&row.score)))
        .chain(boards.questions.of(script).map(|question| size(&question.text)))
        .chain(boards.news.of(script).map(|(_, news)| size(&news.text)))
        .sum()
}
