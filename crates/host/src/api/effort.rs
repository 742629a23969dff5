//! What API methods are charged for work whose size the script chooses, and which costs no operations.
//!
//! A step stands for about a nanosecond. No charge is more than the game itself would need, so only a script that
//! keeps the game from running at its speed for good can use up its allowance. The VM charges for all growth,
//! and the [world](coupler_world::World::exert) counts the work whose size only it knows.

use coupler_squirrel_vm::{Error, Result, Str, Vm};
use coupler_world::{Area, TileIndex};

use super::core::list::List;
use crate::bind::prelude::*;
use crate::bind::printable;

/// The longest string that the API takes, and the longest line of a log.
pub(crate) const MAX_TEXT_BYTES: usize = 16 << 20;
/// Texts up to this length are paid for by the call.
const FREE_TEXT_BYTES: usize = 1024;
const STEPS_PER_TEXT_BYTE: usize = 16;

/// Pays for a copy of so many bytes of text outside the VM.
pub(crate) fn admit_text(vm: &Vm, bytes: usize) -> Result<()> {
    if bytes <= FREE_TEXT_BYTES {
        return Ok(());
    }
    if bytes > MAX_TEXT_BYTES {
        return Err(Error::fatal(format!("a text is past the limit of {} MiB", MAX_TEXT_BYTES >> 20)));
    }
    vm.ensure_room(bytes)?;
    vm.exert((bytes - FREE_TEXT_BYTES) * STEPS_PER_TEXT_BYTE)
}

/// A script's string as the game takes it in.
pub(crate) fn take_in(vm: &Vm, text: &Str) -> Result<String> {
    admit_text(vm, text.as_bytes().len()).map(|()| printable(text.as_bytes()))
}

/// Pays for a visit to each tile of an area that is on the map.
pub(crate) fn visit(cx: &Ctx, area: Area, steps_per_tile: usize) -> Result<()> {
    let Area { width, height, .. } = cx.world.map().grow(area, 0);
    cx.vm.exert(width as usize * height as usize * steps_per_tile)
}

/// The length of an argument that is a list.
fn length(cx: &mut Ctx, mut position: usize) -> usize {
    match Value::take(cx, &mut position) {
        Ok(Value::Instance(list)) => list.payload::<List>().map_or(0, |list| list.len()),
        _ => 0,
    }
}

fn rectangle(cx: &mut Ctx) -> usize {
    let corners = [1, 2].map(|mut position| TileIndex(u32::take(cx, &mut position).unwrap_or(u32::MAX)));
    let map = cx.world.map();
    let area = corners.iter().all(|at| at.0 < map.size()).then(|| map.area_between(corners[0], corners[1]));
    area.map_or(0, |area| area.width as usize * area.height as usize)
}

/// Call it when all methods are bound.
pub(super) fn weigh(b: &mut Bindings) {
    for verb in ["Keep", "Remove"] {
        for test in ["AboveValue", "BelowValue", "BetweenValue", "Value"] {
            b.weigh(&format!("GSList.{verb}{test}"), |cx| 2 * length(cx, 0));
        }
    }
    b.weigh("GSList.Valuate", |cx| 2 * length(cx, 0));
    b.weigh("GSList.KeepList", |cx| 10 * length(cx, 0));
    b.weigh("GSList.AddList", |cx| 10 * length(cx, 1));
    b.weigh("GSList.RemoveList", |cx| 10 * length(cx, 1));
    b.weigh("GSTileList.AddRectangle", |cx| 40 * rectangle(cx));
    b.weigh("GSTileList.RemoveRectangle", |cx| 10 * rectangle(cx));
    b.weigh("GSTile.LevelTiles", |cx| 100 * rectangle(cx));

    b.weigh("GSIndustry.SendNewGRFTriggers", |cx| 100 * length(cx, 1));
    b.weigh("GSStoryPage.RemoveElement", |cx| cx.world.boards().story.elements.bound() / 2);
    weigh_lists(b);
}

/// These go through all things of a kind, however few they keep. Vehicles are charged where they are visited.
fn weigh_lists(b: &mut Bindings) {
    type Steps = fn(&mut Ctx) -> usize;
    let lists: [(&[&str], Steps); 7] = [
        (&["TownList"], |cx| 5 * cx.world.economy().towns().bound()),
        (&["IndustryList", "IndustryList_CargoAccepting", "IndustryList_CargoProducing"], |cx| {
            5 * cx.world.economy().industries().bound()
        }),
        (&["StationList", "WaypointList", "DepotList"], |cx| {
            5 * (cx.world.transport().stations.bound() + cx.world.transport().depots.bound())
        }),
        (&["EngineList"], |cx| 5 * cx.world.transport().engines.bound()),
        (&["GroupList"], |cx| 5 * cx.world.transport().groups.bound()),
        (&["SignList"], |cx| 5 * cx.world.boards().signs.board().bound()),
        (&["StoryPageList"], |cx| 5 * cx.world.boards().story.pages.bound()),
    ];
    for (classes, steps) in lists {
        classes.iter().for_each(|class| b.weigh(&format!("GS{class}.constructor"), steps));
    }
}
