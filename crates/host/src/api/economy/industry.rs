//! `GSIndustry` and the lists of industries.

use coupler_world::economy::{Command, ControlFlags, Industry, Output, PRODUCTION_LEVELS, Trait};
use coupler_world::{CargoId, IndustryId, Map, TileIndex};

use super::industry_type::INVALID_TYPE;
use super::{give, number, resolve_company};
use crate::api::measures::{distance, percent};
use crate::bind::prelude::*;

const INVALID_INDUSTRY: u16 = 0xFFFF;
/// `GSCargo.CT_INVALID`, which here stands for any cargo.
const ANY_CARGO: u8 = 0xFF;

pub(super) fn find<'c>(cx: &'c Ctx, id: u16) -> Option<&'c Industry> {
    cx.world.economy().industries().get(IndustryId(id))
}

fn all_where(cx: &Ctx, wanted: impl Fn(&Industry) -> bool) -> Vec<IndustryId> {
    cx.world
        .economy()
        .industries()
        .iter()
        .filter(|(_, industry)| wanted(industry))
        .map(|(id, _)| id)
        .collect()
}

fn has(cx: &Ctx, id: u16, wanted: Trait) -> bool {
    cx.world.industry_type(IndustryId(id)).is_some_and(|kind| kind.has(wanted))
}

/// An industry at sea has its dock and its heliport on one tile, once that is built.
fn station_tile(cx: &mut Ctx, id: u16) -> i64 {
    let industry = find(cx, id).filter(|_| has(cx, id, Trait::DockAndHeliport));
    number(industry.and_then(|industry| Some(cx.world.transport().stations.get(industry.station?)?.xy)))
}

/// `CAS_NOT_ACCEPTED`, `CAS_ACCEPTED` or `CAS_TEMP_REFUSED`.
fn acceptance(cx: &mut Ctx, id: u16, cargo: u8) -> u8 {
    let input = find(cx, id).and_then(|it| it.input(CargoId(cargo)));
    input.map_or(0, |input| 1 + u8::from(cx.world.industry_refuses(IndustryId(id), input.cargo)))
}

fn last_accepted(cx: &mut Ctx, id: u16, cargo: u8) -> i64 {
    number(find(cx, id).and_then(|industry| match cargo {
        ANY_CARGO => Some(industry.inputs.iter().map(|input| input.last_accepted.0).max().unwrap_or(0)),
        _ => industry.input(CargoId(cargo)).map(|input| input.last_accepted.0),
    }))
}

/// Binds a figure of an industry, with the answer for one that does not exist.
fn bind_figure(b: &mut Bindings, name: &str, missing: i64, figure: fn(&Industry) -> i64) {
    b.bind(name, move |cx: &mut Ctx, id: u16| find(cx, id).map_or(missing, figure));
}

fn bind_output(b: &mut Bindings, name: &str, figure: fn(&Output) -> u32) {
    b.bind(name, move |cx: &mut Ctx, id: u16, cargo: u8| {
        number(find(cx, id).and_then(|industry| industry.output(CargoId(cargo))).map(figure))
    });
}

pub(super) fn bind(b: &mut Bindings) {
    b.filtered_list("GSIndustryList", |cx: &mut Ctx| all_where(cx, |_| true));
    b.list("GSIndustryList_CargoAccepting", |cx: &mut Ctx, cargo: u8| {
        let is_any = cargo == ANY_CARGO && !cx.follows_15();
        all_where(cx, |it| is_any || it.input(CargoId(cargo)).is_some())
    });
    b.list("GSIndustryList_CargoProducing", |cx: &mut Ctx, cargo: u8| {
        let is_any = cargo == ANY_CARGO && !cx.follows_15();
        all_where(cx, |it| is_any || it.output(CargoId(cargo)).is_some())
    });

    b.bind("GSIndustry.GetIndustryCount", |cx: &mut Ctx| cx.world.economy().industries().len());
    b.bind("GSIndustry.IsValidIndustry", |cx: &mut Ctx, id: u16| find(cx, id).is_some());
    b.bind("GSIndustry.GetIndustryID", |cx: &mut Ctx, tile: u32| {
        cx.world.map().tile(TileIndex(tile)).industry().map_or(INVALID_INDUSTRY, |id| id.0)
    });
    b.bind("GSIndustry.GetName", |cx: &mut Ctx, id: u16| cx.world.industry_name(IndustryId(id)));
    bind_figure(b, "GSIndustry.GetIndustryType", INVALID_TYPE.into(), |it| it.kind.into());
    bind_figure(b, "GSIndustry.GetLocation", -1, |it| it.area.north.into());
    bind_figure(b, "GSIndustry.GetConstructionDate", -1, |it| it.built.0.into());
    bind_figure(b, "GSIndustry.GetLastProductionYear", 0, |it| it.last_production_year.into());
    bind_figure(b, "GSIndustry.GetControlFlags", 0, |it| it.control.bits().into());
    bind_figure(b, "GSIndustry.GetProductionLevel", 0, |it| it.level.into());
    bind_figure(b, "GSIndustry.GetExclusiveSupplier", -1, |it| number(it.exclusive_supplier));
    bind_figure(b, "GSIndustry.GetExclusiveConsumer", -1, |it| number(it.exclusive_consumer));

    // The game counts a month in 16 bits.
    bind_output(b, "GSIndustry.GetLastMonthProduction", |it| it.supply.last_month.produced & 0xFFFF);
    bind_output(b, "GSIndustry.GetLastMonthTransported", |it| it.supply.last_month.transported & 0xFFFF);
    bind_output(b, "GSIndustry.GetLastMonthTransportedPercentage", |it| {
        percent(it.transported_share() as u8, 8) as u32
    });
    b.bind("GSIndustry.IsCargoAccepted", acceptance);
    b.bind("GSIndustry.GetStockpiledCargo", |cx: &mut Ctx, id: u16, cargo: u8| {
        number(find(cx, id).and_then(|it| it.input(CargoId(cargo))).map(|input| input.waiting))
    });
    b.bind("GSIndustry.GetCargoLastAcceptedDate", last_accepted);

    b.bind("GSIndustry.GetAmountOfStationsAround", |cx: &mut Ctx, id: u16| {
        number(find(cx, id).map(|_| cx.world.stations_around(IndustryId(id)).len() as i64))
    });
    b.bind("GSIndustry.GetDistanceManhattanToTile", |cx: &mut Ctx, id: u16, tile: u32| {
        find(cx, id).map_or(-1, |it| distance(cx.world.map(), it.area.north.0, tile, Map::distance_manhattan))
    });
    b.bind("GSIndustry.GetDistanceSquareToTile", |cx: &mut Ctx, id: u16, tile: u32| {
        find(cx, id).map_or(-1, |it| distance(cx.world.map(), it.area.north.0, tile, Map::distance_square))
    });
    b.bind("GSIndustry.IsBuiltOnWater", |cx: &mut Ctx, id: u16| has(cx, id, Trait::Offshore));
    b.bind("GSIndustry.HasHeliport", |cx: &mut Ctx, id: u16| has(cx, id, Trait::DockAndHeliport));
    b.bind("GSIndustry.HasDock", |cx: &mut Ctx, id: u16| has(cx, id, Trait::DockAndHeliport));
    b.bind("GSIndustry.GetHeliportLocation", station_tile);
    b.bind("GSIndustry.GetDockLocation", station_tile);
    bind_commands(b);
}

/// The industry that a command of the deity names.
fn governed(cx: &Ctx, id: u16) -> Answer<IndustryId> {
    cx.require_deity()?;
    cx.require(find(cx, id).is_some()).map(|()| IndustryId(id))
}

fn bind_commands(b: &mut Bindings) {
    b.bind("GSIndustry.SetText", |cx: &mut Ctx, id: u16, text: TextArg| {
        let (industry, text) = (governed(cx, id)?, cx.text(&text)?);
        give(cx, Command::SetIndustryText { industry, text })
    });
    b.bind("GSIndustry.SetControlFlags", |cx: &mut Ctx, id: u16, flags: u8| {
        cx.require_deity()?;
        find(cx, id).ok_or(Stop::Declined)?;
        give(cx, Command::SetControlFlags { industry: IndustryId(id), flags: ControlFlags::new(flags) })
    });
    b.bind("GSIndustry.SetProductionLevel", |cx: &mut Ctx, id: u16, level: i64, _: bool, news: TextArg| {
        let industry = governed(cx, id)?;
        let level = u8::try_from(level).ok().filter(|level| PRODUCTION_LEVELS.contains(level));
        let level = level.ok_or(Stop::PRECONDITION)?;
        // The world keeps no news of industries, but faults in the text are logged as in the game.
        cx.text(&news)?;
        give(cx, Command::SetProductionLevel { industry, level })
    });
    b.bind("GSIndustry.SetExclusiveSupplier", |cx: &mut Ctx, id: u16, company: i32| {
        let (industry, company) = (governed(cx, id)?, resolve_company(cx, company));
        give(cx, Command::SetExclusiveSupplier { industry, company })
    });
    b.bind("GSIndustry.SetExclusiveConsumer", |cx: &mut Ctx, id: u16, company: i32| {
        let (industry, company) = (governed(cx, id)?, resolve_company(cx, company));
        give(cx, Command::SetExclusiveConsumer { industry, company })
    });
}
