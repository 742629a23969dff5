//! A limit on the text that a script keeps on the boards and at towns and industries.

use std::collections::BTreeMap;

use super::{Boards, Command, GoalCommand, League, LeagueCommand, StoryCommand};
use crate::economy::Notes;
use crate::{Issuer, Param, Refusal, ScriptId, Text, World};

const LIMIT: usize = 64 << 20;
/// Counting visits everything, so it waits until a script has sent this much again.
const STEP: usize = LIMIT / 8;

#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    counted: usize,
    sent_since: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Quota(BTreeMap<ScriptId, Usage>);

/// It guards this process's memory, and is no part of the world's state. A reloaded run counts afresh.
impl PartialEq for Quota {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Boards {
    /// The bytes of a script's texts here and at towns and industries, as they were last counted.
    pub fn text_kept_by(&self, script: ScriptId) -> usize {
        self.quota.0.get(&script).map_or(0, |usage| usage.counted)
    }
}

fn check_sending(world: &World, script: ScriptId, sent: usize) -> Result<(), Refusal> {
    if sent > 0 && world.boards.text_kept_by(script) > LIMIT {
        let places = "goals, pages, leagues, questions, news, admin messages, towns and industries";
        return Err(Refusal::Unsupported(format!("more than {} MiB of text in {places}", LIMIT >> 20)));
    }
    Ok(())
}

fn record_sending(world: &mut World, script: ScriptId, sent: usize) {
    let mut usage = world.boards.quota.0.get(&script).copied().unwrap_or_default();
    usage.sent_since += sent;
    if usage.sent_since > STEP {
        usage = Usage { counted: kept_by(&world.boards, script) + noted_by(world, script), sent_since: 0 };
    }
    world.boards.quota.0.insert(script, usage);
}

pub(super) fn check(world: &World, script: ScriptId, command: &Command) -> Result<(), Refusal> {
    check_sending(world, script, sent_by(command))
}

/// Notes a command that has been carried out.
pub(super) fn record(world: &mut World, script: ScriptId, command: &Command) {
    record_sending(world, script, sent_by(command));
}

/// For the text of a town or an industry, as is [`record_note`].
pub(crate) fn check_note(world: &World, issuer: Issuer, text: &Option<Text>) -> Result<(), Refusal> {
    issuer.script.map_or(Ok(()), |script| check_sending(world, script, optional(text)))
}

pub(crate) fn record_note(world: &mut World, issuer: Issuer, text: &Option<Text>) {
    if let Some(script) = issuer.script {
        record_sending(world, script, optional(text));
    }
}

fn noted_by(world: &World, script: ScriptId) -> usize {
    let towns = world.economy.towns().values().map(|town| &town.notes);
    let notes = towns.chain(world.economy.industries().values().map(|industry| &industry.notes));
    notes
        .flat_map(Notes::iter)
        .filter(|&(author, _)| author == Some(script))
        .map(|(_, text)| size(text))
        .sum()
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
        Command::SendToAdmin(json) => json.len(),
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
        .chain(boards.admin_messages.of(script).map(|(_, json)| json.len()))
        .sum()
}
