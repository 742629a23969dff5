//! `GSNews`.

use coupler_world::boards::{Command, News, Target};
use coupler_world::{IndustryId, StationId, Text, TileIndex, TownId};

use super::{audience, command};
use crate::bind::prelude::*;

/// `NT_ECONOMY`, `NT_SUBSIDIES` and `NT_GENERAL`. The class has more constants, which the game refuses.
const KINDS: [u8; 3] = [7, 14, 15];

pub(super) fn bind(b: &mut Bindings) {
    b.bind(
        "GSNews.Create",
        |cx: &mut Ctx, kind: u32, text: TextArg, company: i32, points_at: u32, number: u32| {
            cx.require_deity()?;
            let text = cx.required_text(&text)?;
            let kind = KINDS.into_iter().find(|&known| u32::from(known) == kind).ok_or(Stop::PRECONDITION)?;
            let company = audience(cx, company)?;
            // API 15 closed the gap that vehicles had left among the `NR_` constants.
            let is_shifted = points_at >= 2 && cx.follows_15();
            let points_at = points_at.saturating_add(is_shifted.into());
            let target = target(points_at, number).filter(|target| target.exists(cx.world, cx.id()));
            let target = target.ok_or(Stop::PRECONDITION)?;
            // News is read years later, when what it names may be renamed, or gone and its ID reused.
            let text = Text::Raw(cx.shared.render(cx.world, &text));
            command(cx, Command::Publish(News { kind, text, company, target }))
        },
    );
}

/// Reads one of the `NR_` constants with its number.
fn target(kind: u32, number: u32) -> Option<Target> {
    Some(match kind {
        0 => Target::None,
        1 => Target::Tile(TileIndex(number)),
        3 => Target::Station(StationId(number.try_into().ok()?)),
        4 => Target::Industry(IndustryId(number.try_into().ok()?)),
        5 => Target::Town(TownId(number.try_into().ok()?)),
        _ => return None,
    })
}
