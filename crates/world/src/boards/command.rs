//! The commands that change the boards, and who may give each.

use serde::{Deserialize, Serialize};

use super::{
    GoalCommand, LeagueCommand, Monitor, News, Question, Route, Selection, SignCommand, StoryCommand,
    is_audience, quota, story, subsidies,
};
use crate::command::ensure;
use crate::{Cost, ErrorCode, Issuer, Refusal, ScriptId, TileIndex, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    // For a script as the deity.
    Goal(GoalCommand),
    Ask(Question),
    CloseQuestion(u16),
    Story(StoryCommand),
    League(LeagueCommand),
    Publish(News),
    OfferSubsidy(Route),
    ScrollTo(TileIndex),

    // For a script, also as a company.
    /// Takes or releases the script's own hold on the pause.
    Pause(bool),
    /// Sets a counter to 0, and starts it if need be.
    RestartMonitor(Monitor),
    StopMonitor(Monitor),
    StopAllMonitors,
    SendToAdmin(String),
    /// Makes the script the owner of what the savegame's script left, its pause included.
    Inherit,

    // For a script or a player.
    Sign(SignCommand),

    // For a player of a company.
    /// Presses one of the `BUTTON_` bits of a script's question.
    Answer {
        script: ScriptId,
        id: u16,
        button: u32,
    },
    Click {
        element: u32,
        selection: Selection,
    },
}

pub(crate) fn check(world: &World, issuer: Issuer, command: &Command) -> Result<Cost, Refusal> {
    issuer.script.map_or(Ok(()), |script| quota::check(world, script, command))?;
    let is_allowed = match (command, issuer.script, issuer.company) {
        (Command::Sign(command), ..) => return command.check(world, issuer).map(|()| Cost::FREE),
        (Command::Goal(command), Some(script), None) => command.is_allowed(world, script),
        (Command::Ask(question), Some(_), None) => question.is_allowed(world),
        (Command::CloseQuestion(_), Some(_), None) => true,
        (Command::Story(command), Some(script), None) => command.is_allowed(world, script),
        (Command::League(command), Some(script), None) => command.is_allowed(world, script),
        (Command::Publish(news), Some(script), None) => {
            is_audience(world, news.company) && news.target.exists(world, script)
        }
        (Command::OfferSubsidy(route), Some(_), None) => subsidies::can_offer(world, *route),
        (Command::ScrollTo(tile), Some(_), None) => world.map().is_valid(*tile),
        (
            Command::Pause(_)
            | Command::RestartMonitor(_)
            | Command::StopMonitor(_)
            | Command::StopAllMonitors
            | Command::SendToAdmin(_)
            | Command::Inherit,
            Some(_),
            _,
        ) => true,
        (&Command::Answer { script, id, button }, None, Some(company)) => {
            world.boards.questions.awaits(script, id, company, button)
        }
        (&Command::Click { element, selection }, None, Some(company)) => {
            story::click(world, company, element, selection).is_some()
        }
        _ => false,
    };
    ensure(is_allowed, ErrorCode::Unknown).map(|()| Cost::FREE)
}

/// Returns the ID of what the command created.
pub(crate) fn execute(world: &mut World, issuer: Issuer, command: &Command) -> Result<Option<u32>, Refusal> {
    let event = match (command.clone(), issuer.script, issuer.company) {
        (Command::Sign(command), ..) => return Ok(command.execute(&mut world.boards.signs, issuer)),
        (Command::OfferSubsidy(route), Some(script), _) => subsidies::offer(world, Some(script), route),
        (own, Some(script), _) => {
            let new_id = execute_own(world, script, own);
            quota::record(world, script, command);
            return Ok(new_id);
        }
        (Command::Answer { script, id, button }, _, Some(company)) => {
            world.boards.questions.answer(script, id, company, button)
        }
        (Command::Click { element, selection }, _, Some(company)) => {
            story::click(world, company, element, selection)
        }
        _ => None,
    };
    world.events.extend(event.map(crate::Event::Board));
    Ok(None)
}

/// Changes what a script has for itself.
fn execute_own(world: &mut World, script: ScriptId, command: Command) -> Option<u32> {
    let today = world.clock.calendar.date();
    let boards = &mut world.boards;
    match command {
        Command::Goal(command) => return command.execute(&mut boards.goals, script),
        Command::Story(command) => return command.execute(&mut boards.story, script, today),
        Command::League(command) => return command.execute(&mut boards.leagues, script),
        Command::Ask(question) => boards.questions.ask(script, question),
        Command::CloseQuestion(id) => boards.questions.close(script, id),
        Command::Publish(news) => boards.news.add(script, today, news),
        Command::SendToAdmin(json) => boards.admin_messages.add(script, today, json),
        Command::ScrollTo(tile) => boards.view = Some(tile),
        Command::Pause(true) => _ = boards.pauses.insert(script),
        Command::Pause(false) => _ = boards.pauses.remove(&script),
        Command::RestartMonitor(monitor) => boards.monitors.restart(script, monitor),
        Command::StopMonitor(monitor) => boards.monitors.stop(script, monitor),
        Command::StopAllMonitors => boards.monitors.stop_all(script),
        Command::Inherit => {
            boards.goals.bequeath(script, |_| true);
            boards.story.pages.bequeath(script, |_| true);
            boards.story.elements.bequeath(script, |_| true);
            boards.leagues.tables.bequeath(script, |_| true);
            boards.leagues.rows.bequeath(script, |_| true);
            boards.signs.bequeath(script);
            boards.monitors.bequeath(script);
            boards.pauses.extend(world.clock.saved_script_pause.then_some(script));
            crate::economy::bequeath_texts(world, script);
        }
        Command::Sign(_) | Command::OfferSubsidy(_) | Command::Answer { .. } | Command::Click { .. } => {}
    }
    None
}
