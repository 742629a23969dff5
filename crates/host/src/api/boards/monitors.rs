//! `GSCargoMonitor`.

use coupler_world::boards::{Command, Direction, Monitor, Site};
use coupler_world::{CargoId, CompanyId, Id, IndustryId, TownId};

use super::at_once;
use crate::api::transport::resolve_company;
use crate::bind::prelude::*;

pub(super) fn bind(b: &mut Bindings) {
    let town: fn(u16) -> Site = |id| Site::Town(TownId(id));
    let industry: fn(u16) -> Site = |id| Site::Industry(IndustryId(id));
    for (name, direction, site) in [
        ("GSCargoMonitor.GetTownDeliveryAmount", Direction::Delivery, town),
        ("GSCargoMonitor.GetIndustryDeliveryAmount", Direction::Delivery, industry),
        ("GSCargoMonitor.GetTownPickupAmount", Direction::Pickup, town),
        ("GSCargoMonitor.GetIndustryPickupAmount", Direction::Pickup, industry),
    ] {
        b.bind_or(name, -1, move |cx: &mut Ctx, company: u8, cargo: u8, id: u16, keeps_counting: bool| {
            let company = watched_company(cx, company).ok_or(Stop::Declined)?;
            let monitor = Monitor { direction, company, cargo: CargoId(cargo), site: site(id) };
            read(cx, monitor, keeps_counting)
        });
    }
    b.bind("GSCargoMonitor.StopAllMonitoring", |cx: &mut Ctx| at_once(cx, Command::StopAllMonitors));
}

/// Before API 15 a company can be watched before it is founded, and `COMPANY_SELF` means none.
fn watched_company(cx: &Ctx, number: u8) -> Option<CompanyId> {
    if cx.follows_15() {
        return resolve_company(cx, number.into());
    }
    Some(CompanyId(number)).filter(|company| company.index() < CompanyId::LIMIT)
}

fn read(cx: &mut Ctx, monitor: Monitor, keeps_counting: bool) -> Answer<i32> {
    let has_cargo = cx.world.base_data().cargo(monitor.cargo).is_some();
    if !has_cargo || !monitor.site.exists(cx.world) {
        return Err(Stop::Declined);
    }
    let amount = cx.world.boards().monitors.amount(cx.id(), monitor);
    match (keeps_counting, amount) {
        (true, Some(0)) | (false, None) => {}
        (true, _) => at_once(cx, Command::RestartMonitor(monitor))?,
        (false, _) => at_once(cx, Command::StopMonitor(monitor))?,
    }
    Ok(amount.unwrap_or(0))
}
