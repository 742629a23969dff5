//! `GSEngine` and `GSEngineList`.

use coupler_world::transport::{Build, Command, Engine, EngineModel, is_powered_on, runs_on};
use coupler_world::{EngineId, Mode, World, setting};

use super::vehicle::VT_INVALID;
use super::view::{mode, percent, resolve_company, view};
use super::ways::RAILTYPE_INVALID;
use crate::bind::prelude::*;

const INVALID_CARGO: i64 = 0xFF;
/// The game reckons an engine's life in leap years.
const DAYS_IN_A_YEAR_OF_LIFE: i64 = 366;

type Read = fn(&World, &Engine, &EngineModel) -> Option<i64>;

/// Each with the answer for an invalid engine, or one that lacks the property.
const FIGURES: [(&str, i64, Read); 16] = [
    ("GetVehicleType", VT_INVALID, |_, engine, _| Some(engine.mode as i64)),
    ("GetDesignDate", -1, |_, engine, _| Some(engine.designed.0.into())),
    ("GetReliability", -1, |_, engine, model| model.years_of_life.map(|_| percent(engine.reliability, 16))),
    ("GetCargoType", INVALID_CARGO, |_, _, model| model.cargo.map(i64::from)),
    ("GetCapacity", -1, |_, _, model| model.capacity.map(i64::from)),
    ("GetPower", -1, |_, _, model| model.horsepower.map(i64::from)),
    ("GetWeight", -1, |_, _, model| model.tonnes.map(i64::from)),
    ("GetMaxTractiveEffort", -1, |_, _, model| model.kilonewtons.map(i64::from)),
    ("GetPrice", -1, |world, _, model| Some(world.engine_price(model))),
    ("GetRunningCost", -1, |world, _, model| Some(world.engine_running_cost(model))),
    ("GetRailType", RAILTYPE_INVALID, |world, _, model| world.engine_rail_type(model).map(i64::from)),
    ("GetRoadType", -1, |_, _, model| (model.build == Build::Road).then_some(0)),
    (
        "GetPlaneType",
        -1,
        |_, _, model| if let Build::Aircraft(size) = model.build { Some(size.into()) } else { None },
    ),
    ("GetMaxSpeed", -1, |world, engine, model| {
        let slowdown =
            if engine.mode == Mode::Air { world.settings().get(setting!("vehicle.plane_speed")) } else { 1 };
        Some(i64::from(model.speed) / slowdown)
    }),
    ("GetMaxAge", -1, |world, _, model| {
        let extension = world.settings().get(setting!("vehicle.extend_vehicle_life"));
        Some((i64::from(model.years_of_life?) + extension) * DAYS_IN_A_YEAR_OF_LIFE)
    }),
    // Only NewGRFs limit an aircraft's range, and 0 means no limit.
    ("GetMaximumOrderDistance", 0, |_, _, _| Some(0)),
];

pub(super) fn bind(b: &mut Bindings) {
    for (method, missing, read) in FIGURES {
        b.bind(&format!("GSEngine.{method}"), move |cx: &mut Ctx, id: u16| {
            let view = view(cx);
            view.engine(id).and_then(|(engine, model)| read(view.world, engine, model)).unwrap_or(missing)
        });
    }
    for (method, test) in [
        ("GSEngine.IsValidEngine", (|_| true) as fn(Build) -> bool),
        ("GSEngine.IsWagon", |build| matches!(build, Build::Wagon(_))),
        // Only NewGRFs have articulated vehicles.
        ("GSEngine.IsArticulated", |_| false),
    ] {
        b.bind(method, move |cx: &mut Ctx, id: u16| {
            view(cx).engine(id).is_some_and(|(_, model)| test(model.build))
        });
    }
    b.bind("GSEngine.IsBuildable", |cx: &mut Ctx, id: u16| {
        let view = view(cx);
        view.is_valid() && view.world.is_buildable(EngineId(id), view.company())
    });
    b.bind("GSEngine.GetName", |cx: &mut Ctx, id: u16| {
        view(cx).engine(id)?;
        cx.world.engine_name(EngineId(id))
    });
    b.bind("GSEngine.CanRefitCargo", |cx: &mut Ctx, id: u16, cargo: u8| {
        view(cx).engine(id).is_some_and(|(_, model)| model.refits.iter().any(|it| it.0 == cargo))
    });
    b.bind("GSEngine.CanPullCargo", |cx: &mut Ctx, id: u16, cargo: u8| {
        let view = view(cx);
        view.engine(id).is_some_and(|(engine, _)| engine.mode == Mode::Rail) && view.cargo(cargo).is_some()
    });
    for (method, rule) in
        [("GSEngine.CanRunOnRail", runs_on as fn(u8, u8) -> bool), ("GSEngine.HasPowerOnRail", is_powered_on)]
    {
        b.bind(method, move |cx: &mut Ctx, id: u16, track: i32| {
            let view = view(cx);
            let own = view.engine(id).and_then(|(_, model)| view.world.engine_rail_type(model));
            own.zip(view.rail_type(track)).is_some_and(|(own, track)| rule(own, track))
        });
    }
    for method in ["GSEngine.CanRunOnRoad", "GSEngine.HasPowerOnRoad"] {
        b.bind(method, |cx: &mut Ctx, id: u16, road_type: i32| {
            let view = view(cx);
            view.engine(id).is_some_and(|(_, model)| model.build == Build::Road)
                && view.road_type(road_type) == Some(0)
        });
    }
    for (method, is_offered) in [("GSEngine.EnableForCompany", true), ("GSEngine.DisableForCompany", false)] {
        b.bind(method, move |cx: &mut Ctx, id: u16, company: i32| {
            cx.require_deity()?;
            view(cx).engine(id).ok_or(Stop::PRECONDITION)?;
            let company = resolve_company(cx, company).ok_or(Stop::PRECONDITION)?;
            cx.command(coupler_world::Command::Transport(Command::OfferEngine {
                engine: EngineId(id),
                company,
                is_offered,
            }))
        });
    }
    b.bind("GSEngine.GetAllRailTypes", |cx: &mut Ctx, id: u16| {
        let view = view(cx);
        let own = view.engine(id).and_then(|(_, model)| view.world.engine_rail_type(model));
        own.map(|rail_type| cx.new_list(vec![(rail_type.into(), 0)]))
    });
    b.list("GSEngineList", |cx: &mut Ctx, kind: i32| {
        let view = view(cx);
        let is_listed = |engine: &Engine| {
            view.is_valid() && view.company().is_none_or(|it| engine.is_offered_to(Some(it)))
        };
        let engines = view
            .world
            .transport()
            .engines
            .iter()
            .filter(|(_, it)| Some(it.mode) == mode(kind) && is_listed(it));
        engines.map(|(id, _)| id).collect::<Vec<_>>()
    });
}
