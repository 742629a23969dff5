//! `GSIndustryType` and its list.

use coupler_world::economy::{Command, IndustryKind, IndustryType, Trait};
use coupler_world::{CargoId, TileIndex};

use super::{give, number};
use crate::bind::prelude::*;

pub(super) const INVALID_TYPE: u8 = 240;
const TYPES_PER_NEWGRF: i64 = 128;

fn find<'c>(cx: &'c Ctx, id: u8) -> Option<&'c IndustryType> {
    cx.world.base_data().industry_type(id)
}

fn buildable<'c>(cx: &'c Ctx, id: u8) -> Option<&'c IndustryType> {
    find(cx, id).filter(|kind| cx.world.may_build(cx.is_deity(), kind))
}

fn can_prospect(cx: &mut Ctx, id: u8) -> bool {
    find(cx, id).is_some_and(|kind| cx.world.may_prospect(cx.is_deity(), kind))
}

fn build(cx: &mut Ctx, id: u8, tile: u32) -> Answer<bool> {
    cx.require_deity_or_company()?;
    let (layouts, at) = (buildable(cx, id).ok_or(Stop::PRECONDITION)?.layouts.len(), TileIndex(tile));
    cx.require(cx.world.map().is_valid(at))?;
    let seed = cx.script.random.draw();
    let layout = cx.script.random.below(layouts as u32) as u8;
    give(cx, Command::BuildIndustry { kind: id, at, layout, seed })
}

fn prospect(cx: &mut Ctx, id: u8) -> Answer<bool> {
    cx.require_deity_or_company()?;
    let is_allowed = can_prospect(cx, id);
    cx.require(is_allowed)?;
    give(cx, Command::ProspectIndustry { kind: id })
}

/// Scripts write the ID in file order.
fn resolve(cx: &mut Ctx, grf: u32, local_id: i64) -> Answer<u8> {
    cx.require((0..TYPES_PER_NEWGRF).contains(&local_id))?;
    Ok(cx.world.base_data().industry_id(grf.swap_bytes(), local_id as u16).unwrap_or(INVALID_TYPE))
}

fn bind_test(b: &mut Bindings, name: &str, test: fn(&IndustryType) -> bool) {
    b.bind(name, move |cx: &mut Ctx, id: u8| find(cx, id).is_some_and(test));
}

fn bind_cargoes(b: &mut Bindings, name: &str, side: fn([Vec<CargoId>; 2]) -> Vec<CargoId>) {
    b.bind(name, move |cx: &mut Ctx, id: u8| {
        let entries =
            |kind| side(cx.world.type_cargoes(kind)).into_iter().map(|cargo| (cargo.into(), 0)).collect();
        find(cx, id).map(entries).map(|entries| cx.new_list(entries))
    });
}

pub(super) fn bind(b: &mut Bindings) {
    b.list("GSIndustryTypeList", |cx: &mut Ctx| {
        cx.world.base_data().industry_types().map(|it| it.id).collect::<Vec<_>>()
    });
    b.bind("GSIndustryType.GetName", |cx: &mut Ctx, id: u8| find(cx, id).map(|it| it.name.clone()));
    bind_test(b, "GSIndustryType.IsValidIndustryType", |_| true);
    bind_test(b, "GSIndustryType.IsRawIndustry", |it| it.kind() == IndustryKind::Raw);
    bind_test(b, "GSIndustryType.IsProcessingIndustry", |it| {
        it.kind() == IndustryKind::Processing && !it.has(Trait::FellsTrees)
    });
    b.bind("GSIndustryType.ProductionCanIncrease", |cx: &mut Ctx, id: u8| {
        find(cx, id).is_some_and(|it| !cx.world.depletes(it))
    });
    bind_test(b, "GSIndustryType.IsBuiltOnWater", |it| it.has(Trait::Offshore));
    for method in ["HasHeliport", "HasDock"] {
        bind_test(b, &format!("GSIndustryType.{method}"), |it| it.has(Trait::DockAndHeliport));
    }
    bind_cargoes(b, "GSIndustryType.GetProducedCargo", |[_, outputs]| outputs);
    bind_cargoes(b, "GSIndustryType.GetAcceptedCargo", |[inputs, _]| inputs);
    b.bind("GSIndustryType.GetConstructionCost", |cx: &mut Ctx, id: u8| {
        number(find(cx, id).and_then(|it| cx.world.industry_cost(it)))
    });
    b.bind("GSIndustryType.CanBuildIndustry", |cx: &mut Ctx, id: u8| buildable(cx, id).is_some());
    b.bind("GSIndustryType.CanProspectIndustry", can_prospect);
    b.bind("GSIndustryType.BuildIndustry", build);
    b.bind("GSIndustryType.ProspectIndustry", prospect);
    b.bind_or("GSIndustryType.ResolveNewGRFID", i64::from(INVALID_TYPE), resolve);
}
