//! What `GSTown` and `GSTile` tell about towns.

use coupler_world::economy::{Standing, Supply, Town, TownAction, TownEffect};
use coupler_world::{CargoId, Id, Map, TileIndex, TownId, World};

use super::cargo::cargo;
use super::{number, resolve_company};
use crate::api::measures::{distance, percent};
use crate::bind::prelude::*;

const INVALID_TOWN: u16 = 0xFFFF;
/// `GSTown.TOWN_GROWTH_NONE`.
pub(super) const GROWTH_NONE: i64 = 0xFFFF;
/// The highest rating of each grade from appalling to excellent.
const GRADES: [i16; 7] = [-400, -200, 0, 200, 400, 600, 800];

pub(super) fn find<'c>(cx: &'c Ctx, id: u16) -> Option<&'c Town> {
    cx.world.economy().towns().get(TownId(id))
}

pub(super) fn standing(cx: &Ctx, id: u16, company: i32) -> Option<Standing> {
    Some(find(cx, id)?.standings[resolve_company(cx, company)?.index()])
}

fn grade(standing: Standing) -> i64 {
    if standing.is_rated {
        1 + GRADES.partition_point(|&highest| highest < standing.rating) as i64
    } else {
        0
    }
}

fn last_month(cx: &Ctx, id: u16, cargo_id: u8) -> Option<Supply> {
    Some(find(cx, id)?.last_month(cargo(cx, cargo_id).map(|_| CargoId(cargo_id))?))
}

fn transported_percent(cx: &Ctx, supply: Supply) -> i64 {
    if cx.follows_15() {
        let share = (u64::from(supply.transported) * 256).checked_div(supply.produced.into());
        return percent(share.unwrap_or(0).min(255) as u8, 8);
    }
    percent((supply.transported.wrapping_mul(256) / supply.produced.saturating_add(1)) as u8, 8)
}

fn is_within_influence(cx: &mut Ctx, id: u16, tile: u32) -> bool {
    find(cx, id).is_some_and(|town| {
        (0..=town.zone_radius_squared(0).into()).contains(&distance(
            cx.world.map(),
            town.centre.0,
            tile,
            Map::distance_square,
        ))
    })
}

/// Binds a figure of a town, which is -1 where there is no such town.
fn bind_figure(b: &mut Bindings, name: &str, figure: fn(&Town) -> i64) {
    b.bind(name, move |cx: &mut Ctx, id: u16| number(find(cx, id).map(figure)));
}

fn bind_town_of_tile(b: &mut Bindings, name: &str, town_of: fn(&World, TileIndex) -> Option<TownId>) {
    b.bind(name, move |cx: &mut Ctx, tile: u32| {
        let tile = Some(TileIndex(tile)).filter(|&tile| cx.world.map().is_valid(tile));
        tile.and_then(|tile| town_of(cx.world, tile)).map_or(INVALID_TOWN, |town| town.0)
    });
}

pub(super) fn bind(b: &mut Bindings) {
    b.filtered_list("GSTownList", |cx: &mut Ctx| cx.world.economy().towns().ids().collect::<Vec<_>>());
    b.bind("GSTown.GetTownCount", |cx: &mut Ctx| cx.world.economy().towns().len());
    b.bind("GSTown.IsValidTown", |cx: &mut Ctx, id: u16| find(cx, id).is_some());
    b.bind("GSTown.GetName", |cx: &mut Ctx, id: u16| find(cx, id).map(Town::name));
    b.bind("GSTown.IsCity", |cx: &mut Ctx, id: u16| find(cx, id).is_some_and(|town| town.is_city));
    bind_figure(b, "GSTown.GetPopulation", |town| town.population.into());
    bind_figure(b, "GSTown.GetHouseCount", |town| town.houses.into());
    bind_figure(b, "GSTown.GetLocation", |town| town.centre.into());
    bind_figure(b, "GSTown.GetGrowthRate", |town| town.days_between_growth().map_or(GROWTH_NONE, i64::from));
    bind_figure(b, "GSTown.GetRoadLayout", |town| town.layout as i64);
    bind_figure(b, "GSTown.GetRoadReworkDuration", |town| town.road_works_months.into());
    bind_figure(b, "GSTown.GetFundBuildingsDuration", |town| town.funded_months.into());
    bind_figure(b, "GSTown.GetExclusiveRightsDuration", |town| town.exclusive_months.into());
    b.bind("GSTown.GetAllowedNoise", |cx: &mut Ctx, id: u16| number(cx.world.allowed_noise(TownId(id))));
    bind_cargo(b);
    bind_companies(b);
    bind_tiles(b);
}

fn bind_cargo(b: &mut Bindings) {
    b.bind("GSTown.GetLastMonthProduction", |cx: &mut Ctx, id: u16, cargo: u8| {
        number(last_month(cx, id, cargo).map(|supply| supply.produced))
    });
    b.bind("GSTown.GetLastMonthSupplied", |cx: &mut Ctx, id: u16, cargo: u8| {
        number(last_month(cx, id, cargo).map(|supply| supply.transported))
    });
    b.bind("GSTown.GetLastMonthTransportedPercentage", |cx: &mut Ctx, id: u16, cargo: u8| {
        number(last_month(cx, id, cargo).map(|supply| transported_percent(cx, supply)))
    });
    b.bind("GSTown.GetLastMonthReceived", |cx: &mut Ctx, id: u16, effect: i32| {
        let found = find(cx, id).zip(TownEffect::from_number(effect.into()));
        number(found.map(|(town, effect)| town.received[effect as usize].last_month))
    });
    b.bind("GSTown.GetCargoGoal", |cx: &mut Ctx, id: u16, effect: i32| {
        let found = find(cx, id).zip(TownEffect::from_number(effect.into()));
        number(found.map(|(town, effect)| cx.world.cargo_goal(town, effect)))
    });
}

fn bind_companies(b: &mut Bindings) {
    b.bind("GSTown.GetRating", |cx: &mut Ctx, id: u16, company: i32| {
        number(standing(cx, id, company).map(grade))
    });
    b.bind("GSTown.GetDetailedRating", |cx: &mut Ctx, id: u16, company: i32| {
        number(standing(cx, id, company).map(|standing| standing.rating))
    });
    b.bind("GSTown.HasStatue", |cx: &mut Ctx, id: u16| {
        let company = cx.require_company()?;
        Ok(find(cx, id).is_some_and(|town| town.standings[company.index()].has_statue))
    });
    b.bind_or("GSTown.GetExclusiveRightsCompany", -1, |cx: &mut Ctx, id: u16| {
        cx.require_company()?;
        Ok(number(find(cx, id).and_then(|town| town.exclusive_company)))
    });
    b.bind("GSTown.IsActionAvailable", |cx: &mut Ctx, id: u16, action: i32| {
        let company = cx.require_company()?;
        Ok(TownAction::from_number(action.into())
            .is_some_and(|action| cx.world.town_offers(TownId(id), company, action)))
    });
}

fn bind_tiles(b: &mut Bindings) {
    b.bind("GSTown.GetDistanceManhattanToTile", |cx: &mut Ctx, id: u16, tile: u32| {
        find(cx, id).map_or(-1, |town| distance(cx.world.map(), town.centre.0, tile, Map::distance_manhattan))
    });
    b.bind("GSTown.GetDistanceSquareToTile", |cx: &mut Ctx, id: u16, tile: u32| {
        find(cx, id).map_or(-1, |town| distance(cx.world.map(), town.centre.0, tile, Map::distance_square))
    });
    b.bind("GSTown.IsWithinTownInfluence", is_within_influence);
    b.bind("GSTile.IsWithinTownInfluence", |cx: &mut Ctx, tile: u32, id: u16| {
        is_within_influence(cx, id, tile)
    });
    bind_town_of_tile(b, "GSTile.GetClosestTown", World::closest_town);
    bind_town_of_tile(b, "GSTile.GetTownAuthority", World::town_authority);
}
