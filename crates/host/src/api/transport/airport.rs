//! `GSAirport`, as far as it only reads.

use coupler_world::transport::{Airport, AirportModel, Station};
use coupler_world::{StationPart, TileIndex, TownId, World, price, setting};

use super::map::{tile_test, valid};
use super::station::INVALID_ID;
use super::view::{View, view};
use crate::bind::prelude::*;

const AT_INVALID: i64 = 0xFE;

/// A model that companies can build at some time.
fn model(world: &World, kind: i32) -> Option<&AirportModel> {
    world.airport_type(u8::try_from(kind).ok()?).filter(|model| model.is_offered)
}

fn is_on_sale(world: &World, model: &AirportModel) -> bool {
    let year = world.clock().calendar.ymd().year;
    let never_expires = world.settings().is_on(setting!("station.never_expire_airports"));
    model.years_on_sale.contains(&year) || (never_expires && year >= *model.years_on_sale.start())
}

/// The airport of the station that a tile is part of.
fn airport_at<'w>(view: View<'w>, tile: u32, may_see: fn(View, &Station) -> bool) -> Option<&'w Airport> {
    let station = view.world.transport().stations.get(view.world.map().tile(TileIndex(tile)).station()?)?;
    station.airport.as_ref().filter(|_| may_see(view, station))
}

/// The town that would hear a new airport, and how loud, if it fits on the map.
fn planned_noise(world: &World, tile: u32, kind: i32) -> Option<(TownId, u32)> {
    world.airport_noise(model(world, kind)?, valid(world.map(), tile)?)
}

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSAirport.GetNearestTown", |cx: &mut Ctx, tile: u32, kind: i32| {
        planned_noise(cx.world, tile, kind).map_or(INVALID_ID, |(town, _)| town.into())
    });
    // Where noise is not counted, towns count airports.
    b.bind("GSAirport.GetNoiseLevelIncrease", |cx: &mut Ctx, tile: u32, kind: i32| {
        let is_counted = cx.world.settings().is_on(setting!("economy.station_noise_level"));
        planned_noise(cx.world, tile, kind)
            .map_or(-1, |(_, noise)| if is_counted { i64::from(noise) } else { 1 })
    });
    type Read = fn(&World, &AirportModel) -> i64;
    let figures: [(&str, i64, Read); 7] = [
        ("GetAirportWidth", -1, |_, model| model.width.into()),
        ("GetAirportHeight", -1, |_, model| model.height.into()),
        ("GetAirportNumHelipads", -1, |_, model| model.helipads.into()),
        ("GetAirportCoverageRadius", -1, |world, model| {
            world.catchment_of(StationPart::Airport, Some(model)).into()
        }),
        ("GetMaintenanceCostFactor", 0, |_, model| model.upkeep),
        ("GetMonthlyMaintenanceCost", -1, |world, model| {
            (model.upkeep * world.price(price!("infrastructure_airport"))) >> 3
        }),
        ("GetPrice", -1, |world, model| match is_on_sale(world, model) {
            true => world.price(price!("build_station_airport")) * i64::from(model.width * model.height),
            false => -1,
        }),
    ];
    for (method, missing, read) in figures {
        b.bind(&format!("GSAirport.{method}"), move |cx: &mut Ctx, kind: i32| {
            model(cx.world, kind).map_or(missing, |model| read(cx.world, model))
        });
    }
    b.bind("GSAirport.IsAirportInformationAvailable", |cx: &mut Ctx, kind: i32| {
        model(cx.world, kind).is_some()
    });
    b.bind("GSAirport.IsValidAirportType", |cx: &mut Ctx, kind: i32| {
        model(cx.world, kind).is_some_and(|it| is_on_sale(cx.world, it))
    });
    tile_test(b, "GSAirport.IsAirportTile", |tile| tile.station_part() == Some(StationPart::Airport));
    b.bind("GSAirport.IsHangarTile", |cx: &mut Ctx, tile: u32| cx.world.is_hangar(TileIndex(tile)));
    b.bind("GSAirport.GetAirportType", |cx: &mut Ctx, tile: u32| {
        if cx.world.map().tile(TileIndex(tile)).station().is_none() {
            return AT_INVALID;
        }
        airport_at(view(cx), tile, |view, it| view.may_use(it.owner)).map_or(AT_INVALID, |it| it.kind.into())
    });
    b.bind("GSAirport.GetNumHangars", |cx: &mut Ctx, tile: u32| {
        let view = view(cx);
        airport_at(view, tile, |view, it| view.sees(it.owner))
            .map_or(-1, |it| view.world.hangars(it).count() as i64)
    });
    b.bind("GSAirport.GetHangarOfAirport", |cx: &mut Ctx, tile: u32| {
        let view = view(cx);
        let airport = airport_at(view, tile, |view, it| view.sees(it.owner));
        airport.and_then(|it| view.world.hangars(it).next()).map_or(-1, i64::from)
    });
}
