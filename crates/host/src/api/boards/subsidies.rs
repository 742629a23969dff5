//! `GSSubsidy` and `GSSubsidyList`.

use coupler_world::boards::{Command, Route, Site, Subsidy};
use coupler_world::{CargoId, SubsidyId};

use super::{COMPANY_INVALID, INVALID_ID, command, company_number};
use crate::bind::prelude::*;

/// The invalid cargo and `SPT_INVALID`.
const INVALID_KIND: u8 = 0xFF;

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSSubsidy.IsValidSubsidy", |cx: &mut Ctx, id: u16| subsidy(cx, id).is_ok());
    b.bind("GSSubsidy.IsAwarded", |cx: &mut Ctx, id: u16| subsidy(cx, id).map(|it| it.awarded_to.is_some()));
    b.bind_or("GSSubsidy.GetAwardedTo", COMPANY_INVALID, |cx: &mut Ctx, id: u16| {
        subsidy(cx, id).map(|it| company_number(it.awarded_to))
    });
    b.bind_or("GSSubsidy.GetExpireDate", -1, |cx: &mut Ctx, id: u16| {
        let (expiry, clock) = (subsidy(cx, id)?.expiry(cx.world), &cx.world.clock().economy);
        // The game takes a coming January for a thirteenth month, and answers with the January before it.
        let ymd = clock.calendar().split(expiry);
        let is_misread = clock.calendar() == coupler_world::Calendar::Gregorian
            && ymd.month == 1
            && ymd.year > clock.ymd().year;
        Ok(if is_misread { clock.calendar().new_year(ymd.year - 1).0 } else { expiry.0 })
    });
    let mut bind_route = |name, failure: u16, part: fn(Route) -> u32| {
        b.bind_or(name, failure, move |cx: &mut Ctx, id: u16| subsidy(cx, id).map(|it| part(it.route)));
    };
    bind_route("GSSubsidy.GetCargoType", INVALID_KIND.into(), |route| route.cargo.0.into());
    bind_route("GSSubsidy.GetSourceType", INVALID_KIND.into(), |route| route.from.parts().0);
    bind_route("GSSubsidy.GetSourceIndex", INVALID_ID, |route| route.from.parts().1.into());
    bind_route("GSSubsidy.GetDestinationType", INVALID_KIND.into(), |route| route.to.parts().0);
    bind_route("GSSubsidy.GetDestinationIndex", INVALID_ID, |route| route.to.parts().1.into());
    b.bind(
        "GSSubsidy.Create",
        |cx: &mut Ctx, cargo: u8, from_kind: u32, from: u16, to_kind: u32, to: u16| {
            cx.require_deity()?;
            cx.require(cx.world.base_data().cargo(CargoId(cargo)).is_some())?;
            let route =
                Route { cargo: CargoId(cargo), from: site(cx, from_kind, from)?, to: site(cx, to_kind, to)? };
            command(cx, Command::OfferSubsidy(route))
        },
    );
    b.filtered_list("GSSubsidyList", |cx: &mut Ctx| -> Vec<u16> {
        cx.world.boards().subsidies.ids().map(|id| id.0).collect()
    });
}

fn subsidy<'c>(cx: &'c Ctx, id: u16) -> Answer<&'c Subsidy> {
    cx.world.boards().subsidies.get(SubsidyId(id)).ok_or(Stop::Declined)
}

fn site(cx: &Ctx, kind: u32, number: u16) -> Answer<Site> {
    Site::from_parts(kind, number).filter(|site| site.exists(cx.world)).ok_or(Stop::PRECONDITION)
}
