//! Subsidies, which every script sees.

use coupler_savegame::{Record, Result};
use serde::{Deserialize, Serialize};

use super::{Event, Site};
use crate::{CargoId, CompanyId, Date, Owner, ScriptId, World, Ymd, setting};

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
    /// `None` if it came from the savegame or by chance.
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

pub(super) fn offer(world: &mut World, offered_by: Option<ScriptId>, route: Route) -> Option<Event> {
    let subsidy = Subsidy { route, awarded_to: None, months_left: OFFER_MONTHS, offered_by };
    world.boards.subsidies.add(subsidy).map(Event::SubsidyOffered)
}

/// Awards a company the offers whose route a delivery has taken. Says whether it holds a subsidy for that.
pub(crate) fn claim(world: &mut World, company: CompanyId, is_taken: impl Fn(Route) -> bool) -> bool {
    let mut is_subsidised = false;
    for (id, subsidy) in world.boards.subsidies.iter_mut().filter(|(_, it)| is_taken(it.route)) {
        if subsidy.awarded_to.is_none() {
            let years = world.settings.get(setting!("difficulty.subsidy_duration"));
            (subsidy.awarded_to, subsidy.months_left) = (Some(company), (years * 12) as u16);
            world.events.push(crate::Event::Board(Event::SubsidyAwarded(id)));
        }
        is_subsidised |= subsidy.awarded_to == Some(company);
    }
    is_subsidised
}

pub(super) fn age_by_a_month(world: &mut World) {
    let mut ended = Vec::new();
    for (id, subsidy) in world.boards.subsidies.iter_mut() {
        // As in the game, one that was awarded for no months at all lasts for 65,536.
        subsidy.months_left = subsidy.months_left.wrapping_sub(1);
        if subsidy.months_left == 0 {
            ended.push(id);
            let event =
                if subsidy.awarded_to.is_some() { Event::SubsidyExpired } else { Event::SubsidyOfferExpired };
            world.events.push(crate::Event::Board(event(id)));
        }
    }
    ended.into_iter().for_each(|id| _ = world.boards.subsidies.remove(id));
}

/// Ends some subsidies without an event.
pub(super) fn forget(world: &mut World, is_over: impl Fn(&Subsidy) -> bool) {
    let subsidies = &mut world.boards.subsidies;
    let over = subsidies.iter().filter(|(_, it)| is_over(it));
    over.map(|(id, _)| id).collect::<Vec<_>>().into_iter().for_each(|id| _ = subsidies.remove(id));
}
