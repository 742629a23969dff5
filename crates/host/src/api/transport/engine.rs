//! `GSEngine` and `GSEngineList`.

use coupler_world::economy::CargoClass;
use coupler_world::transport::{Build, Command, Engine, EngineModel, Entry};
use coupler_world::{CargoId, EngineId, Mode, World, newgrfs, setting};

use super::vehicle::VT_INVALID;
use super::view::{View, mode, resolve_company, view};
use super::ways::RAILTYPE_INVALID;
use crate::api::measures::percent;
use crate::bind::prelude::*;

const INVALID_CARGO: i64 = 0xFF;
/// The game reckons an engine's life in leap years.
const DAYS_IN_A_YEAR_OF_LIFE: i64 = 366;

type Read = fn(&World, &Engine, &EngineModel) -> Option<i64>;
type Ask = fn(&World, Entry) -> newgrfs::Answer<Option<i64>>;

fn way(world: &World, model: &EngineModel, mode: Mode) -> Option<u8> {
    world.engine_way(model).filter(|_| model.mode() == mode)
}

/// Each with the answer for an invalid engine, or one that lacks the property.
const FIGURES: [(&str, i64, Read); 7] = [
    ("GetVehicleType", VT_INVALID, |_, engine, _| Some(engine.mode as i64)),
    ("GetDesignDate", -1, |_, engine, _| Some(engine.designed.0.into())),
    ("GetReliability", -1, |_, engine, model| {
        (!model.is_powerless()).then(|| percent(engine.reliability, 16))
    }),
    ("GetRailType", RAILTYPE_INVALID, |world, _, model| way(world, model, Mode::Rail).map(i64::from)),
    ("GetRoadType", -1, |world, _, model| way(world, model, Mode::Road).map(i64::from)),
    (
        "GetPlaneType",
        -1,
        |_, _, model| if let Build::Aircraft(size) = model.build { Some(size.into()) } else { None },
    ),
    ("GetMaxAge", -1, |world, _, model| {
        let extension = world.settings().get(setting!("vehicle.extend_vehicle_life"));
        (!model.is_powerless()).then(|| (i64::from(model.years_of_life) + extension) * DAYS_IN_A_YEAR_OF_LIFE)
    }),
];

fn only_if(applies: bool, figure: impl Fn() -> newgrfs::Answer<u32>) -> newgrfs::Answer<Option<i64>> {
    applies.then(|| figure().map(i64::from)).transpose()
}

/// Those that a NewGRF's callbacks can decide.
const ASKED_FIGURES: [(&str, i64, Ask); 9] = [
    ("GetCargoType", INVALID_CARGO, |_, it| {
        // Of cargoes with the same room, the first counts.
        Ok(it.capacities()?.into_iter().rev().max_by_key(|&(_, room)| room).map(|(cargo, _)| cargo.into()))
    }),
    ("GetCapacity", -1, |_, it| Ok(it.capacity()?.map(i64::from))),
    ("GetPower", -1, |_, it| only_if(it.has_traction(), || it.horsepower())),
    ("GetWeight", -1, |_, it| only_if(matches!(it.model.mode(), Mode::Rail | Mode::Road), || it.tonnes())),
    ("GetMaxTractiveEffort", -1, |_, it| only_if(it.has_traction(), || it.kilonewtons())),
    ("GetPrice", -1, |_, it| it.price().map(Some)),
    ("GetRunningCost", -1, |_, it| it.running_cost().map(Some)),
    ("GetMaxSpeed", -1, |world, it| {
        let slowdown = if it.model.mode() == Mode::Air {
            world.settings().get(setting!("vehicle.plane_speed"))
        } else {
            1
        };
        Ok(Some(i64::from(it.speed()?) / slowdown))
    }),
    ("GetMaximumOrderDistance", 0, |_, it| Ok(Some(i64::from(it.range()?).pow(2)))),
];

fn entry(view: View<'_>, id: u16) -> Option<Entry<'_>> {
    view.engine(id).and(view.world.catalogue(EngineId(id))).map(|entry| entry.offered_to(view.company()))
}

pub(super) fn bind(b: &mut Bindings) {
    for (method, missing, read) in FIGURES {
        b.bind(&format!("GSEngine.{method}"), move |cx: &mut Ctx, id: u16| {
            let view = view(cx);
            view.engine(id).and_then(|(engine, model)| read(view.world, engine, model)).unwrap_or(missing)
        });
    }
    for (method, missing, ask) in ASKED_FIGURES {
        b.bind(&format!("GSEngine.{method}"), move |cx: &mut Ctx, id: u16| {
            let view = view(cx);
            let answer = entry(view, id).map_or(Ok(None), |entry| ask(view.world, entry));
            cx.answered(answer.map(|figure| figure.unwrap_or(missing)))
        });
    }
    for (method, test) in [
        ("GSEngine.IsValidEngine", (|_| true) as fn(&EngineModel) -> bool),
        ("GSEngine.IsWagon", EngineModel::is_powerless),
        ("GSEngine.IsArticulated", EngineModel::is_articulated),
    ] {
        b.bind(method, move |cx: &mut Ctx, id: u16| {
            view(cx).engine(id).is_some_and(|(_, model)| test(model))
        });
    }
    b.bind("GSEngine.IsBuildable", |cx: &mut Ctx, id: u16| {
        let view = view(cx);
        view.is_valid() && view.world.is_buildable(EngineId(id), view.company())
    });
    b.bind("GSEngine.GetName", |cx: &mut Ctx, id: u16| {
        let view = view(cx);
        let name = view.engine(id).zip(entry(view, id));
        let name =
            name.map(|((engine, _), entry)| engine.custom_name.clone().map_or_else(|| entry.name(), Ok));
        cx.answered(name.transpose())
    });
    b.bind("GSEngine.CanRefitCargo", |cx: &mut Ctx, id: u16, cargo: u8| {
        let view = view(cx);
        let cargoes = entry(view, id).filter(|_| view.cargo(cargo).is_some()).map(Entry::cargoes);
        cx.answered(cargoes.transpose().map(|cargoes| cargoes.is_some_and(|it| it >> cargo & 1 != 0)))
    });
    b.bind("GSEngine.CanPullCargo", |cx: &mut Ctx, id: u16, cargo: u8| {
        let view = view(cx);
        view.engine(id).zip(view.world.base_data().cargo(CargoId(cargo))).is_some_and(
            |((_, model), cargo)| {
                model.mode() == Mode::Rail && (!model.is_for_passengers || cargo.is(CargoClass::Passengers))
            },
        )
    });
    for (method, mode, needs_power) in [
        ("GSEngine.CanRunOnRail", Mode::Rail, false),
        ("GSEngine.HasPowerOnRail", Mode::Rail, true),
        ("GSEngine.CanRunOnRoad", Mode::Road, true),
        ("GSEngine.HasPowerOnRoad", Mode::Road, true),
    ] {
        b.bind(method, move |cx: &mut Ctx, id: u16, other: i32| {
            let view = view(cx);
            let own = view.engine(id).and_then(|(_, model)| way(view.world, model, mode));
            own.zip(view.way_type(mode, other)).is_some_and(|(own, other)| match needs_power {
                true => view.world.is_powered_on(mode, own, other),
                false => view.world.runs_on(own, other),
            })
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
        let own = view.engine(id).and_then(|(_, model)| way(view.world, model, Mode::Rail));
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
