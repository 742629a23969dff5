//! What scripts show to players, what they watch, and the pause.
//!
//! Each binding checks the game's preconditions in the game's order, since the order decides the last
//! error. Another script's object fails them as a missing one does.

mod admin;
mod goals;
mod leagues;
mod monitors;
mod news;
mod screen;
mod signs;
mod story;
mod subsidies;

use coupler_world::boards::{Command, Event, Selection};
use coupler_world::{CompanyId, Issuer};

pub(crate) use self::admin::json_of as admin_json;
use crate::api::core::events::EventView;
use crate::api::transport::{COMPANY_SELF, resolve_company};
use crate::bind::prelude::*;

const COMPANY_INVALID: i32 = -1;
/// The invalid ID of goals, pages, page elements, league rows and signs.
const INVALID_ID: u16 = 0xFFFF;

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSGame.Pause", |cx: &mut Ctx| command(cx, Command::Pause(true)));
    b.bind("GSGame.Unpause", |cx: &mut Ctx| command(cx, Command::Pause(false)));
    admin::bind(b);
    goals::bind(b);
    leagues::bind(b);
    monitors::bind(b);
    news::bind(b);
    screen::bind(b);
    signs::bind(b);
    story::bind(b);
    subsidies::bind(b);
}

/// An event as scripts see it.
pub(super) fn view_event(event: &Event) -> EventView {
    match *event {
        Event::QuestionAnswered { id, company, button, .. } => EventView::new("GSEventGoalQuestionAnswer")
            .with("GetUniqueID", id)
            .with("GetCompany", company)
            .with("GetButton", button),
        Event::ButtonClicked { company, page, element, selection, .. } => match selection {
            Selection::Nothing => EventView::new("GSEventStoryPageButtonClick"),
            Selection::Tile(tile) => EventView::new("GSEventStoryPageTileSelect").with("GetTile", tile),
            Selection::Vehicle(id) => {
                EventView::new("GSEventStoryPageVehicleSelect").with("GetVehicleID", id)
            }
        }
        .with("GetCompanyID", company)
        .with("GetStoryPageID", page)
        .with("GetElementID", element),
        Event::SubsidyOffered(id) => EventView::new("GSEventSubsidyOffer").with("GetSubsidyID", id),
        Event::SubsidyOfferExpired(id) => {
            EventView::new("GSEventSubsidyOfferExpired").with("GetSubsidyID", id)
        }
        Event::SubsidyAwarded(id) => EventView::new("GSEventSubsidyAwarded").with("GetSubsidyID", id),
        Event::SubsidyExpired(id) => EventView::new("GSEventSubsidyExpired").with("GetSubsidyID", id),
    }
}

fn command(cx: &mut Ctx, command: Command) -> Answer<bool> {
    cx.command(coupler_world::Command::Board(command))
}

/// Gives a command that creates something, and answers with its ID.
fn create(cx: &mut Ctx, command: Command) -> Answer<i64> {
    cx.command_id(coupler_world::Command::Board(command))
}

/// Makes a change that is no command in the game: it takes no tick, ignores modes and sets no error.
fn at_once(cx: &mut Ctx, command: Command) -> Answer<()> {
    let issuer = Issuer::deity(cx.id());
    cx.world.apply(issuer, &coupler_world::Command::Board(command)).map(drop).map_err(|_| Stop::Declined)
}

/// One company, or `None` for all, which scripts write as `COMPANY_INVALID`.
fn audience(cx: &Ctx, number: i32) -> Answer<Option<CompanyId>> {
    if number == COMPANY_INVALID {
        Ok(None)
    } else {
        resolve_company(cx, number).map(Some).ok_or(Stop::PRECONDITION)
    }
}

fn company_number(company: Option<CompanyId>) -> i32 {
    company.map_or(COMPANY_INVALID, |company| company.0.into())
}
