//! What `GSGroup` reads.

use coupler_world::transport::{Group, Scope, Vehicle};
use coupler_world::{EngineId, GroupId, Mode, Money};

use super::company::{COLOUR_INVALID, RANKS};
use super::station::INVALID_ID;
use super::vehicle::{GROUP_DEFAULT, VT_INVALID};
use super::view::{View, mode, view};
use crate::bind::prelude::*;

const GROUP_ALL: u16 = 0xFFFD;
pub(super) const GROUP_INVALID: u16 = 0xFFFF;

/// The vehicles in a group and the groups under it. `id` may also mean all, or those without a group.
fn members<'w>(view: View<'w>, id: u16) -> Option<impl Iterator<Item = &'w Vehicle>> {
    let is_member = move |vehicle: &&Vehicle| match (id, vehicle.group) {
        (GROUP_ALL, _) | (GROUP_DEFAULT, None) => true,
        (_, group) => group.is_some_and(|group| view.world.group_is_within(group, GroupId(id))),
    };
    let exists = matches!(id, GROUP_ALL | GROUP_DEFAULT) || view.group(id).is_some();
    exists.then(|| view.vehicles().map(|(_, vehicle)| vehicle).filter(is_member))
}

fn count_vehicles(view: View, id: u16, wanted: Option<Mode>) -> Option<usize> {
    let mode = view.group(id).map(|group| group.mode).or(wanted)?;
    Some(members(view, id)?.filter(|vehicle| vehicle.is_primary && vehicle.mode == mode).count())
}

fn count_engines(view: View, id: u16, engine: u16) -> Option<usize> {
    view.engine(engine).filter(|(engine, _)| view.group(id).is_none_or(|group| group.mode == engine.mode))?;
    Some(members(view, id)?.flat_map(Vehicle::units).filter(|unit| unit.engine == EngineId(engine)).count())
}

/// Unlike the counts, profits leave out the groups under this one.
fn profit(view: View, id: u16, read: fn(&Vehicle) -> Money) -> Money {
    let own = view.vehicles().filter(|(_, it)| it.is_primary && it.group == Some(GroupId(id)));
    view.group(id).map_or(-1, |_| own.map(|(_, vehicle)| read(vehicle)).fold(0, Money::saturating_add))
}

/// How full a vehicle is, in per cent. Rounding towards a half keeps 0 and 100 for empty and full.
fn occupancy(vehicle: &Vehicle) -> u64 {
    let load: u64 = vehicle.parts().map(|part| u64::from(part.load)).sum();
    match vehicle.parts().map(|part| u64::from(part.capacity)).sum() {
        0 => 100,
        room if 2 * load < room => (100 * load).div_ceil(room),
        room => 100 * load / room,
    }
}

fn usage(view: View, id: u16) -> Option<u64> {
    view.group(id)?;
    let own =
        || view.vehicles().map(|(_, it)| it).filter(|it| it.is_primary && it.group == Some(GroupId(id)));
    own().map(occupancy).sum::<u64>().checked_div(own().count() as u64)
}

/// The vehicles that a script means by a group's ID, which may also be `GROUP_ALL` or `GROUP_DEFAULT`.
pub(super) fn scope(view: View, id: u16) -> Option<Scope> {
    Some(Scope::from_number(id)).filter(|scope| !matches!(scope, Scope::Group(_)) || view.group(id).is_some())
}

pub(super) fn required<'w>(cx: &'w mut Ctx, id: u16) -> Answer<&'w Group> {
    view(cx).group(id).ok_or(Stop::PRECONDITION)
}

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSGroup.IsValidGroup", |cx: &mut Ctx, id: u16| view(cx).group(id).is_some());
    b.bind("GSGroup.GetVehicleType", |cx: &mut Ctx, id: u16| {
        view(cx).group(id).map_or(VT_INVALID, |it| it.mode as i64)
    });
    b.bind("GSGroup.GetName", |cx: &mut Ctx, id: u16| {
        view(cx).group(id)?;
        cx.world.group_name(GroupId(id))
    });
    b.bind_or("GSGroup.GetParent", GROUP_INVALID, |cx: &mut Ctx, id: u16| {
        required(cx, id).map(|group| group.parent.map_or(GROUP_INVALID, |parent| parent.0))
    });
    b.bind("GSGroup.GetAutoReplaceProtection", |cx: &mut Ctx, id: u16| {
        view(cx).group(id).is_some_and(|group| group.is_protected_from_replacement)
    });
    for (rank, is_secondary) in RANKS {
        b.bind_or(&format!("GSGroup.Get{rank}Colour"), COLOUR_INVALID, move |cx: &mut Ctx, id: u16| {
            required(cx, id)
                .map(|group| group.colours[usize::from(is_secondary)].map_or(COLOUR_INVALID, i64::from))
        });
    }
    b.bind_or("GSGroup.GetNumVehicles", -1, |cx: &mut Ctx, id: u16, kind: i32| {
        cx.require_company()?;
        count_vehicles(view(cx), id, mode(kind)).ok_or(Stop::Declined)
    });
    b.bind_or("GSGroup.GetNumEngines", -1, |cx: &mut Ctx, id: u16, engine: u16| {
        cx.require_company()?;
        count_engines(view(cx), id, engine).ok_or(Stop::Declined)
    });
    b.bind("GSGroup.GetProfitThisYear", |cx: &mut Ctx, id: u16| {
        profit(view(cx), id, |it| it.profit_this_year)
    });
    b.bind("GSGroup.GetProfitLastYear", |cx: &mut Ctx, id: u16| {
        profit(view(cx), id, |it| it.profit_last_year)
    });
    b.bind("GSGroup.GetCurrentUsage", |cx: &mut Ctx, id: u16| usage(view(cx), id).map_or(-1, |it| it as i64));
    b.bind_or("GSGroup.GetEngineReplacement", INVALID_ID, |cx: &mut Ctx, id: u16, engine: u16| {
        let (company, scope) = (cx.require_company()?, scope(view(cx), id));
        scope.and_then(|scope| cx.world.replacement(company, scope, EngineId(engine))).ok_or(Stop::Declined)
    });
    b.filtered_list("GSGroupList", |cx: &mut Ctx| -> Answer<Vec<GroupId>> {
        cx.require_company()?;
        let view = view(cx);
        Ok(view.world.transport().groups.ids().filter(|id| view.group(id.0).is_some()).collect())
    });
}
