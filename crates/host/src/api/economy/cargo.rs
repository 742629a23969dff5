//! `GSCargo`, the lists of cargoes, and what the tiles of an area accept and produce.

use coupler_world::economy::{Cargo, CargoClass, TownEffect};
use coupler_world::transport::PLAIN_CATCHMENT;
use coupler_world::{Area, CargoId, TileIndex, World, newgrfs, setting};

use super::{industry, number};
use crate::api::effort;
use crate::bind::prelude::*;

const INVALID_DISTRIBUTION: i64 = 0xFFFF;

pub(super) fn cargo<'c>(cx: &'c Ctx, id: u8) -> Option<&'c Cargo> {
    cx.world.base_data().cargo(CargoId(id))
}

fn income(cx: &mut Ctx, id: u8, distance: i64, days: i64) -> Answer<i64> {
    let periods = (days.wrapping_mul(2) / 5).clamp(0, u16::MAX.into()) as u16;
    cx.answered(cargo(cx, id).map_or(Ok(-1), |cargo| cx.world.income(cargo, 1, unsigned(distance), periods)))
}

fn unsigned(amount: i64) -> u32 {
    amount.clamp(0, u32::MAX.into()) as u32
}

fn distribution(cx: &mut Ctx, id: u8) -> i64 {
    let Some(cargo) = cargo(cx, id) else { return INVALID_DISTRIBUTION };
    let is = |class| cargo.is(class);
    cx.world.settings().get(if is(CargoClass::Passengers) {
        setting!("linkgraph.distribution_pax")
    } else if is(CargoClass::Mail) {
        setting!("linkgraph.distribution_mail")
    } else if is(CargoClass::Armoured) {
        setting!("linkgraph.distribution_armoured")
    } else {
        setting!("linkgraph.distribution_default")
    })
}

/// Binds a method that measures a cargo in the catchment of a station of a given size.
fn bind_catchment(b: &mut Bindings, name: &str, measure: fn(&World, Area, CargoId) -> newgrfs::Answer<u32>) {
    b.bind(name, move |cx: &mut Ctx, north: u32, id: u8, width: i64, height: i64, radius: i64| {
        let (world, north) = (&*cx.world, TileIndex(north));
        if !world.map().is_valid(north) || width <= 0 || height <= 0 || radius < 0 || cargo(cx, id).is_none()
        {
            return Ok(-1);
        }
        let is_modified = world.settings().is_on(setting!("station.modified_catchment"));
        let station = Area { north, width: unsigned(width), height: unsigned(height) };
        let area = world.map().grow(station, if is_modified { unsigned(radius) } else { PLAIN_CATCHMENT });
        effort::visit(cx, area, 5)?;
        cx.answered(measure(world, area, CargoId(id)).map(i64::from))
    });
}

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSCargo.IsValidCargo", |cx: &mut Ctx, id: u8| cargo(cx, id).is_some());
    b.bind("GSCargo.IsValidTownEffect", |_: &mut Ctx, effect: i32| {
        TownEffect::from_number(effect.into()).is_some()
    });
    b.bind("GSCargo.GetName", |cx: &mut Ctx, id: u8| cargo(cx, id).map(|it| it.name.clone()));
    b.bind("GSCargo.GetCargoLabel", |cx: &mut Ctx, id: u8| cargo(cx, id).map(|it| it.label.clone()));
    b.bind("GSCargo.IsFreight", |cx: &mut Ctx, id: u8| cargo(cx, id).is_some_and(|it| it.freight));
    b.bind("GSCargo.HasCargoClass", |cx: &mut Ctx, id: u8, classes: u16| {
        cargo(cx, id).is_some_and(|it| {
            (it.classes | if cx.follows_15() { it.classes_since_15 } else { 0 }) & classes != 0
        })
    });
    b.bind("GSCargo.GetTownEffect", |cx: &mut Ctx, id: u8| {
        cargo(cx, id).map(|it| it.town).unwrap_or_default() as u8
    });
    b.bind("GSCargo.GetCargoIncome", income);
    b.bind("GSCargo.GetDistributionType", distribution);
    b.bind("GSCargo.GetWeight", |cx: &mut Ctx, id: u8, amount: i64| {
        number(cargo(cx, id).map(|it| unsigned(amount).wrapping_mul(it.weight) / 16))
    });

    b.list("GSCargoList", |cx: &mut Ctx| {
        cx.world.base_data().cargoes().iter().map(|it| it.id).collect::<Vec<_>>()
    });
    b.list("GSCargoList_IndustryAccepting", |cx: &mut Ctx, id: u16| {
        industry::find(cx, id).iter().flat_map(|it| &it.inputs).map(|input| input.cargo).collect::<Vec<_>>()
    });
    b.list("GSCargoList_IndustryProducing", |cx: &mut Ctx, id: u16| {
        industry::find(cx, id)
            .iter()
            .flat_map(|it| &it.outputs)
            .map(|output| output.cargo)
            .collect::<Vec<_>>()
    });
    b.list("GSTownEffectList", |_: &mut Ctx| TownEffect::ALL.map(|effect| effect as u8).to_vec());

    bind_catchment(b, "GSTile.GetCargoAcceptance", World::acceptance);
    bind_catchment(b, "GSTile.GetCargoProduction", World::producers);
}
