//! `GSViewport` and `GSWindow`, for a single-player game that nobody is looking at.

use coupler_world::TileIndex;
use coupler_world::boards::Command;

use super::{at_once, command, resolve_company};
use crate::bind::prelude::*;

const NUMBER_ALL: i64 = -1;
/// The main window, the toolbar and the status bar.
const ALWAYS_OPEN: [u32; 3] = [0, 1, 2];
const WC_GOAL_QUESTION: u32 = 13;
const WC_STORY_BOOK: u32 = 39;

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSViewport.ScrollTo", |cx: &mut Ctx, tile: u32| at_once(cx, Command::ScrollTo(TileIndex(tile))));
    b.bind("GSViewport.ScrollEveryoneTo", |cx: &mut Ctx, tile: u32| scroll(cx, tile, true));
    b.bind("GSViewport.ScrollCompanyClientsTo", |cx: &mut Ctx, number: i32, tile: u32| {
        scroll(cx, tile, resolve_company(cx, number).is_some())
    });
    // There are clients only in a network game.
    b.bind("GSViewport.ScrollClientTo", |cx: &mut Ctx| cx.require(false));

    b.bind("GSWindow.IsOpen", |cx: &mut Ctx, class: u32, number: i64| {
        ALWAYS_OPEN.contains(&class) && number <= 0
            || is_story_book(cx, class, number)
            || !question_windows(cx, class, number).is_empty()
    });
    b.bind("GSWindow.Close", |cx: &mut Ctx, class: u32, number: i64| {
        if is_story_book(cx, class, number) {
            cx.script.open_story_book = None;
        }
        question_windows(cx, class, number)
            .into_iter()
            .try_for_each(|id| at_once(cx, Command::CloseQuestion(id)))
    });
    // A highlight cannot be read back, and has no effect until a player clicks it.
    b.bind("GSWindow.Highlight", |_: &mut Ctx| ());
}

fn scroll(cx: &mut Ctx, tile: u32, has_viewers: bool) -> Answer<bool> {
    cx.require_deity()?;
    cx.require(cx.world.map().is_valid(TileIndex(tile)) && has_viewers)?;
    command(cx, Command::ScrollTo(TileIndex(tile)))
}

/// Whether a window class and number stand for the story book that the script has opened.
fn is_story_book(cx: &Ctx, class: u32, number: i64) -> bool {
    let is_meant = |company| number == NUMBER_ALL || number.max(0) == i64::from(company);
    class == WC_STORY_BOOK && cx.script.open_story_book.is_some_and(is_meant)
}

/// The IDs of the script's open questions that a window class and number stand for.
fn question_windows(cx: &Ctx, class: u32, number: i64) -> Vec<u16> {
    let questions = &cx.world.boards().questions;
    match (class, number) {
        (WC_GOAL_QUESTION, NUMBER_ALL) => {
            questions.of(cx.id()).inspect(|_| cx.world.exert(10)).map(|question| question.id).collect()
        }
        (WC_GOAL_QUESTION, _) => {
            u16::try_from(number.max(0)).into_iter().filter(|&id| questions.is_open(cx.id(), id)).collect()
        }
        _ => Vec::new(),
    }
}
