//! What scripts show to players, what they watch, and the pauses that they hold.
//!
//! Real scripts assume that they own everything here, so each sees and changes only its own.

mod board;
mod command;
mod goals;
mod leagues;
mod monitors;
mod notices;
mod offers;
mod questions;
mod quota;
mod signs;
mod story;
mod subsidies;
mod target;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use coupler_savegame::{Record, Result, Savegame};
use serde::{Deserialize, Serialize};

use crate::{CompanyId, IndustryId, Owner, Pool, ScriptId, SubsidyId, Text, TileIndex, Turn, World};

pub use board::Board;
pub use command::Command;
pub(crate) use command::{check, execute};
pub use goals::{Goal, GoalCommand};
pub use leagues::{Entrant, League, LeagueCommand, Leagues, Row};
pub use monitors::{Direction, Monitor, Monitors};
pub use notices::{News, Notices};
pub use questions::{Question, Questions};
pub(crate) use quota::{check_note, record_note};
pub use signs::{MAX_SIGN_CHARS, Sign, SignCommand, Signs};
pub use story::{Button, Content, Element, ElementKind, Page, Selection, Story, StoryCommand};
pub(crate) use subsidies::claim as claim_subsidies;
pub use subsidies::{Route, Subsidy};
pub use target::{Site, Target};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Boards {
    pub goals: Board<Goal>,
    pub questions: Questions,
    pub story: Story,
    pub leagues: Leagues,
    pub signs: Signs,
    pub monitors: Monitors,
    pub subsidies: Pool<SubsidyId, Subsidy>,
    pub news: Notices<News>,
    /// JSON texts.
    pub admin_messages: Notices<String>,
    /// The tile that a script last showed to any player.
    pub view: Option<TileIndex>,
    pauses: BTreeSet<ScriptId>,
    #[serde(skip)]
    quota: quota::Quota,
}

impl Boards {
    /// Whether any script holds the pause.
    pub fn is_paused(&self) -> bool {
        !self.pauses.is_empty()
    }

    pub fn pause_holders(&self) -> impl Iterator<Item = ScriptId> {
        self.pauses.iter().copied()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    QuestionAnswered { script: ScriptId, id: u16, company: CompanyId, button: u32 },
    ButtonClicked { script: ScriptId, company: CompanyId, page: u32, element: u32, selection: Selection },
    SubsidyOffered(SubsidyId),
    SubsidyOfferExpired(SubsidyId),
    SubsidyAwarded(SubsidyId),
    SubsidyExpired(SubsidyId),
}

impl Event {
    /// The one script that the event is for, or `None` if every script gets it.
    pub fn recipient(&self) -> Option<ScriptId> {
        match *self {
            Self::QuestionAnswered { script, .. } | Self::ButtonClicked { script, .. } => Some(script),
            Self::SubsidyOffered(_)
            | Self::SubsidyOfferExpired(_)
            | Self::SubsidyAwarded(_)
            | Self::SubsidyExpired(_) => None,
        }
    }
}

/// Runs once everything else is loaded. What the savegame's script made is nobody's until [`Command::Inherit`].
pub(crate) fn load(world: &mut World, save: &Savegame) -> Result<()> {
    world.boards = Boards {
        goals: Board::load(save, "GOAL", Goal::load)?,
        story: Story::load(save)?,
        leagues: Leagues::load(save)?,
        signs: Signs::load(save, world.map())?,
        monitors: Monitors::load(save)?,
        subsidies: Pool::load(save, "SUBS", Subsidy::load)?,
        ..Boards::default()
    };
    Ok(())
}

/// Runs on every unpaused tick, after the clock has moved. `turn` is the economy clock's.
#[inline]
pub(crate) fn tick(world: &mut World, turn: Turn) {
    if turn >= Turn::Month {
        subsidies::age_by_a_month(world);
        offers::new_month(world);
    }
}

/// Runs when an industry closes. Goals and monitors that name it stay, as in the game.
pub(crate) fn forget_industry(world: &mut World, industry: IndustryId) {
    let site = Site::Industry(industry);
    subsidies::forget(world, |subsidy| subsidy.route.from == site || subsidy.route.to == site);
}

/// Ends the subsidies of cargoes that have left the game.
pub(crate) fn forget_cargoes(world: &mut World, is_gone: impl Fn(crate::CargoId) -> bool) {
    subsidies::forget(world, |subsidy| is_gone(subsidy.route.cargo));
}

/// Runs when a company closes. League rows that name it stay, as in the game.
pub(crate) fn forget_company(world: &mut World, company: CompanyId) {
    let boards = &mut world.boards;
    boards
        .goals
        .ids_where(|goal| goal.company == Some(company))
        .into_iter()
        .for_each(|id| _ = boards.goals.remove(id));
    for page in boards.story.pages.ids_where(|page| page.company == Some(company)) {
        boards.story.remove_page(page);
    }
    boards.signs.disown(company);
    boards.monitors.forget(company);
    subsidies::forget(world, |subsidy| subsidy.awarded_to == Some(company));
}

/// Whether something can be addressed to this company, or with `None` to all.
fn is_audience(world: &World, company: Option<CompanyId>) -> bool {
    company.is_none_or(|company| world.companies().contains(company))
}

fn saved_audience(record: &Record) -> Result<Option<CompanyId>> {
    Ok(Owner::from_byte(record.int("company")?).company())
}

/// A text that the game never leaves empty.
fn saved_text(record: &Record, field: &str) -> Result<Text> {
    Ok(Text::from_saved(&record.text(field)?).unwrap_or(Text::Raw(String::new())))
}
