//! The commands that manage vehicles without building them: groups, replacement, names, stopping, airports.

use coupler_world::transport::{Command, GroupChange, Scope};
use coupler_world::{EngineId, ErrorCode, GroupId, Mode, StationId, VehicleId};

use super::company::{RANKS, colour_argument};
use super::group::{GROUP_INVALID, required, scope};
use super::view::{name_argument, view};
use crate::bind::prelude::*;

fn give(cx: &mut Ctx, command: Command) -> Answer<bool> {
    cx.command(coupler_world::Command::Transport(command))
}

fn own_vehicle(cx: &mut Ctx, id: u32) -> Answer<VehicleId> {
    cx.require_company()?;
    view(cx).primary_vehicle(id).map(|_| VehicleId(id)).ok_or(Stop::PRECONDITION)
}

fn own_group(cx: &mut Ctx, id: u16) -> Answer<GroupId> {
    cx.require_company()?;
    required(cx, id).map(|_| GroupId(id))
}

fn own_scope(cx: &mut Ctx, id: u16) -> Answer<Scope> {
    cx.require_company()?;
    scope(view(cx), id).ok_or(Stop::PRECONDITION)
}

fn change(cx: &mut Ctx, id: u16, change: GroupChange) -> Answer<bool> {
    let group = own_group(cx, id)?;
    give(cx, Command::ChangeGroup(group, change))
}

pub(super) fn bind(b: &mut Bindings) {
    bind_groups(b);
    b.bind("GSGroup.SetAutoReplace", |cx: &mut Ctx, group: u16, from: u16, to: u16| {
        let scope = own_scope(cx, group)?;
        cx.require(cx.world.is_buildable(EngineId(to), cx.company()))?;
        give(cx, Command::SetReplacement { scope, from: EngineId(from), to: Some(EngineId(to)) })
    });
    b.bind("GSGroup.StopAutoReplace", |cx: &mut Ctx, group: u16, from: u16| {
        let scope = own_scope(cx, group)?;
        give(cx, Command::SetReplacement { scope, from: EngineId(from), to: None })
    });
    b.bind("GSVehicle.SetName", |cx: &mut Ctx, id: u32, name: TextArg| {
        let (vehicle, name) = (own_vehicle(cx, id)?, name_argument(cx, &name)?);
        give(cx, Command::RenameVehicle { vehicle, name })
    });
    b.bind("GSVehicle.StartStopVehicle", |cx: &mut Ctx, id: u32| {
        let vehicle = own_vehicle(cx, id)?;
        give(cx, Command::StartOrStop(vehicle))
    });
    b.bind("GSStation.OpenCloseAirport", |cx: &mut Ctx, id: u16| {
        cx.require_company()?;
        view(cx).station(id).filter(|station| station.airport.is_some()).ok_or(Stop::PRECONDITION)?;
        give(cx, Command::OpenOrCloseAirport(StationId(id)))
    });
}

fn bind_groups(b: &mut Bindings) {
    b.bind_or("GSGroup.CreateGroup", GROUP_INVALID, |cx: &mut Ctx, kind: u8, parent: u16| {
        cx.require_company()?;
        let mode = Mode::from_number(kind.into()).ok_or(Stop::Refused(ErrorCode::Unknown as u32))?;
        cx.command_id(coupler_world::Command::Transport(Command::CreateGroup {
            mode,
            parent: GroupId(parent),
        }))
    });
    b.bind("GSGroup.DeleteGroup", |cx: &mut Ctx, id: u16| change(cx, id, GroupChange::Delete));
    b.bind("GSGroup.SetName", |cx: &mut Ctx, id: u16, name: TextArg| {
        own_group(cx, id)?;
        let name = name_argument(cx, &name)?;
        change(cx, id, GroupChange::Rename(name))
    });
    b.bind("GSGroup.SetParent", |cx: &mut Ctx, id: u16, parent: u16| {
        let parent = own_group(cx, parent)?;
        change(cx, id, GroupChange::SetParent(parent))
    });
    b.bind("GSGroup.EnableAutoReplaceProtection", |cx: &mut Ctx, id: u16, is_on: bool| {
        change(cx, id, GroupChange::Protect(is_on))
    });
    for (rank, is_secondary) in RANKS {
        b.bind(&format!("GSGroup.Set{rank}Colour"), move |cx: &mut Ctx, id: u16, colour: u8| {
            change(cx, id, GroupChange::Paint { is_secondary, colour: colour_argument(colour) })
        });
    }
    b.bind("GSGroup.MoveVehicle", |cx: &mut Ctx, group: u16, vehicle: u32| {
        let group = match own_scope(cx, group)? {
            Scope::Group(group) => Some(group),
            Scope::Ungrouped => None,
            Scope::All => return Err(Stop::PRECONDITION),
        };
        let vehicle = own_vehicle(cx, vehicle)?;
        give(cx, Command::MoveToGroup { vehicle, group })
    });
}
