//! Subsidies, which every script sees.

use coupler_savegame::{Record, Result};
use serde::{Deserialize, Serialize};

use super::{Event, Site};
use crate::{CargoId, CompanyId, Date, Owner, ScriptId, World, Ymd};

const OFFER_MONTHS: u16 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    pub cargo: CargoId,
    pub from: Site,
    pub to: Site,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subsidy {
    pub route: Route,
    /// `None` while it is on offer.
    pub awarded_to: Option<CompanyId>,
    /// It ends when this many more months have begun.
    pub months_left: u16,
    /// `None` if it came from the savegame.
    pub offered_by: Option<ScriptId>,
}

impl Subsidy {
    /// The day on which it ends.
    pub fn expiry(&self, world: &World) -> Date {
        let dial = &world.clock().economy;
        let months = i32::from(dial.ymd().month) - 1 + i32::from(self.months_left);
        dial.calendar().join(Ymd {
            year: dial.ymd().year + months / 12,
            month: (months % 12 + 1) as u8,
            day: 1,
        })
    }

    pub(super) fn load(record: &Record) -> Result<Option<Self>> {
        let site = |kind, number| {
            let site = Site::from_parts(record.int(kind)?, record.int(number)?);
            site.ok_or_else(|| record.invalid(kind, "is neither a town nor an industry"))
        };
        let route = Route {
            cargo: CargoId(record.int("cargo_type")?),
            from: site("src_type", "src")?,
            to: site("dst_type", "dst")?,
        };
        let awarded_to = Owner::from_byte(record.int("awarded")?).company();
        Ok(Some(Self { route, awarded_to, months_left: record.int("remaining")?, offered_by: None }))
    }
}

pub(super) fn can_offer(world: &World, route: Route) -> bool {
    world.boards.subsidies.next_id().is_some()
        && world.base_data().cargo(route.cargo).is_some()
        && route.from.exists(world)
        && route.to.exists(world)
}

pub(super) fn offer(world: &mut World, script: ScriptId, route: Route) -> Option<Event> {
    let subsidy = Subsidy { route, awarded_to: None, months_left: OFFER_MONTHS, offered_by: Some(script) };
    world.boards.subsidies.add(subsidy).map(Event::SubsidyOffered)
}

pub(super) fn age_by_a_month(world: &mut World) {
    let mut ended = Vec::new();
    for (id, subsidy) in world.boards.subsidies.iter_mut() {
        subsidy.months_left = subsidy.months_left.saturating_sub(1);
        if subsidy.months_left == 0 {
            ended.push(id);
            let event =
                if subsidy.awarded_to.is_some() { Event::SubsidyExpired } else { Event::SubsidyOfferExpired };
            world.events.push(crate::Event::Board(event(id)));
        }
    }
    ended.into_iter().for_each(|id| _ = world.boards.subsidies.remove(id));
}

/// Ends the subsidies from and to a site, without an event.
pub(super) fn forget(world: &mut World, site: Site) {
    let subsidies = &mut world.boards.subsidies;
    let touching = subsidies.iter().filter(|(_, it)| it.route.from == site || it.route.to == site);
    touching.map(|(id, _)| id).collect::<Vec<_>>().into_iter().for_each(|id| _ = subsidies.remove(id));
}
