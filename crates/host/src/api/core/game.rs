//! `GSDate`, and what `GSGame` tells about the game as a whole.

use coupler_world::{Date, MAX_YEAR, Ymd, setting};

use crate::bind::prelude::*;

const DATE_INVALID: i32 = -1;
/// The made-up real time at which a run with seed 0 starts: the first second of 2024.
const SYSTEM_EPOCH: u64 = 1_704_067_200;
const SECONDS_IN_A_YEAR: u64 = 365 * 24 * 60 * 60;
/// How long a tick takes in a game at normal speed.
const MILLISECONDS_PER_TICK: u64 = 27;

fn part(cx: &Ctx, date: i32, pick: fn(Ymd) -> i32) -> i32 {
    if date < 0 { DATE_INVALID } else { pick(cx.world.clock().economy.calendar().split(Date(date))) }
}

fn date(cx: &mut Ctx, year: i64, month: i64, day: i64) -> i32 {
    if year < 0
        || !(0..=MAX_YEAR).contains(&(year as i32))
        || !(1..=12).contains(&month)
        || !(1..=31).contains(&day)
    {
        return DATE_INVALID;
    }
    cx.world.clock().economy.calendar().join(Ymd { year: year as i32, month: month as u8, day: day as u8 }).0
}

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSDate.IsValidDate", |_: &mut Ctx, date: i32| date >= 0);
    b.bind("GSDate.GetCurrentDate", |cx: &mut Ctx| cx.world.clock().economy.date().0);
    b.bind("GSDate.GetYear", |cx: &mut Ctx, date: i32| part(cx, date, |ymd| ymd.year));
    b.bind("GSDate.GetMonth", |cx: &mut Ctx, date: i32| part(cx, date, |ymd| ymd.month.into()));
    b.bind("GSDate.GetDayOfMonth", |cx: &mut Ctx, date: i32| part(cx, date, |ymd| ymd.day.into()));
    b.bind("GSDate.GetDate", date);
    b.bind("GSDate.GetSystemTime", |cx: &mut Ctx| {
        let seconds = cx.shared.ticks_in_all().saturating_mul(MILLISECONDS_PER_TICK) / 1000;
        (SYSTEM_EPOCH + cx.shared.history.seed % SECONDS_IN_A_YEAR + seconds) as i64
    });

    b.bind("GSGame.IsPaused", |cx: &mut Ctx| cx.world.is_paused());
    b.bind("GSGame.GetLandscape", |cx: &mut Ctx| {
        cx.world.settings().get(setting!("game_creation.landscape"))
    });
    b.bind("GSGame.IsMultiplayer", |_: &mut Ctx| false);
}
