//! Cargoes, towns and industries.

mod cargo;
mod industry;
mod industry_type;
mod town;
mod town_commands;

use coupler_world::economy::{Command, Event};

use crate::api::core::events::EventView;
use crate::api::transport::resolve_company;
use crate::bind::prelude::*;

pub(super) fn bind(b: &mut Bindings) {
    cargo::bind(b);
    industry::bind(b);
    industry_type::bind(b);
    town::bind(b);
    town_commands::bind(b);
}

/// An event as scripts see it.
pub(super) fn view_event(event: &Event) -> EventView {
    let action =
        |class, company, town| EventView::new(class).with("GetCompanyID", company).with("GetTownID", town);
    match *event {
        Event::IndustryOpened(id) => EventView::new("GSEventIndustryOpen").with("GetIndustryID", id),
        Event::IndustryClosed(id) => EventView::new("GSEventIndustryClose").with("GetIndustryID", id),
        Event::TownFounded(id) => EventView::new("GSEventTownFounded").with("GetTownID", id),
        Event::RoadWorks { company, town } => action("GSEventRoadReconstruction", company, town),
        Event::ExclusiveRights { company, town } => action("GSEventExclusiveTransportRights", company, town),
    }
}

fn give(cx: &mut Ctx, command: Command) -> Answer<bool> {
    cx.command(coupler_world::Command::Economy(command))
}

/// A figure, or the -1 that stands for none.
fn number(figure: Option<impl Into<i64>>) -> i64 {
    figure.map_or(-1, Into::into)
}
