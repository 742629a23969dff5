//! `GSGameSettings`, `GSNewGRF`, and the classes for network clients, of which a run has none.

use coupler_world::game::Command;
use coupler_world::newgrfs::NewGrf;
use coupler_world::{Mode, Setting, setting};

use super::view::mode;
use crate::bind::prelude::*;

const CLIENT_INVALID: i64 = 0;

fn value_of(cx: &Ctx, name: &str) -> Option<i64> {
    let settings = cx.world.settings();
    Setting::find(name)
        .map(|setting| settings.get(setting))
        .or_else(|| settings.misread_company_setting(name))
}

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSGameSettings.IsValid", |cx: &mut Ctx, name: String| value_of(cx, &name).is_some());
    // The game returns these as 32-bit numbers, which shows in a large map seed.
    b.bind("GSGameSettings.GetValue", |cx: &mut Ctx, name: String| {
        value_of(cx, &name).map_or(-1, |value| value as i32)
    });
    b.bind("GSGameSettings.SetValue", |cx: &mut Ctx, name: String, value: i64| {
        cx.admit(Some(&name))?;
        cx.require_deity_or_company()?;
        if Setting::find(&name).is_none() && value_of(cx, &name).is_some() {
            return Err(cx.unsupported(&format!(
                "{name} belongs to a company, and the game would write over its difficulty settings"
            )));
        }
        let setting = Setting::find(&name).filter(|it| !it.definition().is_client).ok_or(Stop::Declined)?;
        let value = value.clamp(i32::MIN.into(), i32::MAX.into());
        cx.command(coupler_world::Command::Game(Command::Set { setting, value }))
    });
    b.bind("GSGameSettings.IsDisabledVehicleType", |cx: &mut Ctx, kind: i32| {
        mode(kind).is_none_or(|mode| {
            cx.world.settings().is_on(match mode {
                Mode::Rail => setting!("ai.ai_disable_veh_train"),
                Mode::Road => setting!("ai.ai_disable_veh_roadveh"),
                Mode::Water => setting!("ai.ai_disable_veh_ship"),
                Mode::Air => setting!("ai.ai_disable_veh_aircraft"),
            })
        })
    });

    // A run is a single-player game, in which no client ID is valid.
    b.bind("GSClient.ResolveClientID", |_: &mut Ctx| CLIENT_INVALID);
    b.bind("GSClient.GetName", |_: &mut Ctx| ());
    b.bind("GSClient.GetCompany", |_: &mut Ctx| -1);
    b.bind("GSClient.GetJoinDate", |_: &mut Ctx| -1);
    for class in ["GSClientList", "GSClientList_Company"] {
        b.list(class, |_: &mut Ctx| Vec::<i64>::new());
    }
    bind_newgrfs(b);
}

/// Scripts write a GRF ID as a number, with its first byte highest.
fn newgrf<'c>(cx: &'c Ctx, id: u32) -> Option<&'c NewGrf> {
    cx.world.newgrfs().iter().find(|it| it.grfid == id.to_be_bytes())
}

fn bind_newgrfs(b: &mut Bindings) {
    b.bind("GSNewGRF.IsLoaded", |cx: &mut Ctx, id: u32| newgrf(cx, id).is_some());
    b.bind("GSNewGRF.GetVersion", |cx: &mut Ctx, id: u32| {
        newgrf(cx, id).map_or(0, |it| i64::from(it.version))
    });
    b.bind("GSNewGRF.GetName", |cx: &mut Ctx, id: u32| cx.world.base_data().grf_name(id.swap_bytes()));
    b.list("GSNewGRFList", |cx: &mut Ctx| {
        cx.world.newgrfs().iter().map(|it| u32::from_be_bytes(it.grfid)).collect::<Vec<_>>()
    });
}
