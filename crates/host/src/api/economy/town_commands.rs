//! The methods of `GSTown` and `GSTile` that change towns.

use coupler_world::economy::{
    Command, Goal, GrowthRate, Layout, MAX_EXPANSION, NewTown, RATINGS, TownAction, TownEffect, TownSize,
};
use coupler_world::{ErrorCode, MAX_NAME_CHARS, TileIndex, TownId, setting};

use super::town::{GROWTH_NONE, find, standing};
use super::{give, resolve_company};
use crate::bind::prelude::*;

/// `GSTown.TOWN_GROWTH_NORMAL`.
const GROWTH_NORMAL: i64 = 0x10000;
/// `GSTown.ROAD_LAYOUT_RANDOM`, the last of the layouts.
const RANDOM_LAYOUT: i64 = 4;
/// How many seeds are tried for a name that no town has.
const NAME_TRIES: usize = 1000;

/// The town that a command of the deity names.
fn governed(cx: &Ctx, id: u16) -> Answer<TownId> {
    cx.require_deity()?;
    cx.require(find(cx, id).is_some()).map(|()| TownId(id))
}

/// A name is rendered once, when it is given.
fn town_name(cx: &mut Ctx, name: &TextArg) -> Answer<Option<String>> {
    let name = cx.text(name)?.map(|name| cx.render_name(&name, MAX_NAME_CHARS)).transpose()?;
    Ok(name.filter(|name| !name.is_empty()))
}

fn set_name(cx: &mut Ctx, id: u16, name: TextArg) -> Answer<bool> {
    let (town, name) = (governed(cx, id)?, town_name(cx, &name)?);
    give(cx, Command::RenameTown { town, name })
}

fn set_text(cx: &mut Ctx, id: u16, text: TextArg) -> Answer<bool> {
    let (town, text) = (governed(cx, id)?, cx.text(&text)?);
    give(cx, Command::SetTownText { town, text })
}

fn set_cargo_goal(cx: &mut Ctx, id: u16, effect: i32, amount: i64) -> Answer<bool> {
    let town = governed(cx, id)?;
    let effect = TownEffect::from_number(effect.into()).ok_or(Stop::PRECONDITION)?;
    let goal = Goal::from_number(amount.clamp(0, u32::MAX.into()) as u32);
    give(cx, Command::SetCargoGoal { town, effect, goal })
}

fn set_growth_rate(cx: &mut Ctx, id: u16, days: i64) -> Answer<bool> {
    let town = governed(cx, id)?;
    let rate = match days {
        GROWTH_NORMAL => GrowthRate::Normal,
        GROWTH_NONE => GrowthRate::Never,
        _ => GrowthRate::from_days(days).ok_or(Stop::PRECONDITION)?,
    };
    give(cx, Command::SetGrowthRate { town, rate })
}

fn expand(cx: &mut Ctx, id: u16, houses: i64) -> Answer<bool> {
    let town = governed(cx, id)?;
    cx.require(houses > 0)?;
    cx.vm.exert(200 * houses.min(MAX_EXPANSION.into()) as usize)?;
    give(cx, Command::ExpandTown { town, steps: houses.try_into().unwrap_or(u32::MAX) })
}

fn change_rating(cx: &mut Ctx, id: u16, company: i32, change: i64) -> Answer<bool> {
    let town = governed(cx, id)?;
    let (old, company) =
        standing(cx, id, company).zip(resolve_company(cx, company)).ok_or(Stop::PRECONDITION)?;
    let (least, most) = RATINGS.into_inner();
    let rating = change.wrapping_add(old.rating.into()).clamp(least.into(), most.into()) as i16;
    if rating == old.rating {
        return Err(Stop::Declined);
    }
    give(cx, Command::SetRating { town, company, rating })
}

fn perform_action(cx: &mut Ctx, id: u16, action: i32) -> Answer<bool> {
    let (company, town) = (cx.require_company()?, TownId(id));
    let action =
        TownAction::from_number(action.into()).filter(|&action| cx.world.town_offers(town, company, action));
    give(cx, Command::TownAction { town, action: action.ok_or(Stop::PRECONDITION)? })
}

fn found(cx: &mut Ctx, tile: u32, size: i32, is_city: bool, layout: i32, name: TextArg) -> Answer<bool> {
    let is_deity = cx.require_deity_or_company()?.is_none();
    let (centre, settings) = (TileIndex(tile), cx.world.settings());
    // Companies may found no towns (0), towns of the usual layout (1), or towns of any layout (2).
    let freedom = if is_deity { 2 } else { settings.get(setting!("economy.found_town")) };
    let layout = if freedom == 2 { layout.into() } else { settings.get(setting!("economy.town_layout")) };
    let size = match size {
        0 => TownSize::Small,
        1 => TownSize::Medium,
        2 if is_deity => TownSize::Large,
        _ => return Err(Stop::PRECONDITION),
    };
    cx.require(freedom > 0 && cx.world.map().is_valid(centre) && (0..=RANDOM_LAYOUT).contains(&layout))?;
    let custom_name = town_name(cx, &name)?;
    let seeds = std::iter::repeat_with(|| cx.script.random.draw()).take(NAME_TRIES);
    let name_seed = cx.world.free_town_name(seeds).ok_or(Stop::Refused(ErrorCode::NameIsNotUnique as u32))?;
    let layout = Layout::from_number(layout as usize);
    give(cx, Command::FoundTown(NewTown { centre, size, is_city, layout, name_seed, custom_name }))
}

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSTown.SetName", set_name);
    b.bind("GSTown.SetText", set_text);
    b.bind("GSTown.SetCargoGoal", set_cargo_goal);
    b.bind("GSTown.SetGrowthRate", set_growth_rate);
    b.bind("GSTown.ExpandTown", expand);
    b.bind("GSTown.ChangeRating", change_rating);
    b.bind("GSTown.PerformTownAction", perform_action);
    b.bind("GSTown.FoundTown", found);
}
