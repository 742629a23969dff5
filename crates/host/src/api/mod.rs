//! The bindings of the script API. Each serves Game Scripts and AIs alike.

pub(crate) mod boards;
pub(crate) mod core;
pub(crate) mod economy;
pub(crate) mod effort;
mod measures;
mod newest;
pub(crate) mod transport;

use coupler_script_api::table;
use coupler_world::{CompanyId, Event};

use self::core::events::EventView;
pub(crate) use transport::why_unbound;

use crate::bind::prelude::*;

pub(crate) fn bind(b: &mut Bindings) {
    core::bind(b);
    boards::bind(b);
    economy::bind(b);
    transport::bind(b);
    crate::bridge::bind(b);

    newest::adapt(b);
    effort::weigh(b);

    // A class of static methods can be instantiated, to no effect.
    for class in table().classes() {
        let mut methods = table().lineage(class).flat_map(|class| table().methods_of(class));
        if methods.all(|method| method.is_static || method.name == "constructor")
            && let Some(constructor) = table().methods_of(class).iter().find(|method| !method.is_static)
            && !b.is_bound(constructor)
        {
            b.bind(&constructor.to_string(), |_: &mut Ctx| ());
        }
    }
}

/// An event as scripts see it.
pub(crate) fn view_event(event: &Event) -> EventView {
    let renaming = |class, company: CompanyId, name: &str| {
        EventView::new(class).with("GetCompanyID", company).with_text("GetNewName", name)
    };
    match event {
        Event::CompanyNew(company) => EventView::new("GSEventCompanyNew").with("GetCompanyID", *company),
        Event::CompanyInTrouble(company) => {
            EventView::new("GSEventCompanyInTrouble").with("GetCompanyID", *company)
        }
        Event::CompanyBankrupt(company) => {
            EventView::new("GSEventCompanyBankrupt").with("GetCompanyID", *company)
        }
        Event::CompanyRenamed(company, name) => renaming("GSEventCompanyRenamed", *company, name),
        Event::PresidentRenamed(company, name) => renaming("GSEventPresidentRenamed", *company, name),
        Event::EngineAvailable(engine) => {
            EventView::new("AIEventEngineAvailable").with("GetEngineID", *engine)
        }
        Event::Economy(event) => economy::view_event(event),
        Event::Board(event) => boards::view_event(event),
    }
}
