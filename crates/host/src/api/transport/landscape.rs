//! The commands of `GSTile`, and objects: `GSObjectType` and headquarters.

use coupler_world::TileIndex;
use coupler_world::landscape::{Command, ObjectKind};

use super::map::valid;
use crate::bind::prelude::*;

const OBJECT_INVALID: u16 = 0xFFFF;
const OBJECTS_PER_NEWGRF: i64 = 64_000;
/// The longest side of a rectangle of trees.
const LONGEST_WOOD: i64 = 20;

fn give(cx: &mut Ctx, command: Command) -> Answer<bool> {
    cx.command(coupler_world::Command::Landscape(command))
}

fn valid_tile(cx: &Ctx, tile: u32) -> Answer<TileIndex> {
    valid(cx.world.map(), tile).ok_or(Stop::PRECONDITION)
}

/// The void around the map has corners too, so a company may name it when it moves land.
fn any_tile(cx: &Ctx, tile: u32) -> Answer<TileIndex> {
    cx.require_company()?;
    cx.require(tile < cx.world.map().size()).map(|()| TileIndex(tile))
}

fn plant(cx: &mut Ctx, tile: u32, width: i64, height: i64) -> Answer<bool> {
    cx.require_company()?;
    let from = valid_tile(cx, tile)?;
    cx.require([width, height].iter().all(|side| (1..=LONGEST_WOOD).contains(side)))?;
    // As in the game, a rectangle that runs over the edge of the map ends on the other side.
    let to = TileIndex(tile + (height as u32 - 1) * cx.world.map().width() + width as u32 - 1);
    give(cx, Command::PlantTrees { from, to })
}

fn on_sale(number: u16) -> Answer<ObjectKind> {
    ObjectKind::from_number(number).filter(|kind| kind.name_on_sale().is_some()).ok_or(Stop::PRECONDITION)
}

pub(super) fn bind(b: &mut Bindings) {
    for (method, is_upwards) in [("GSTile.RaiseTile", true), ("GSTile.LowerTile", false)] {
        b.bind(method, move |cx: &mut Ctx, tile: u32, corners: u8| {
            give(cx, Command::Terraform { at: any_tile(cx, tile)?, corners, is_upwards })
        });
    }
    b.bind("GSTile.LevelTiles", |cx: &mut Ctx, from: u32, to: u32| {
        give(cx, Command::Level { from: any_tile(cx, from)?, to: any_tile(cx, to)? })
    });
    b.bind("GSTile.DemolishTile", |cx: &mut Ctx, tile: u32| {
        cx.require_deity_or_company()?;
        give(cx, Command::Demolish { at: valid_tile(cx, tile)? })
    });
    b.bind("GSTile.PlantTree", |cx: &mut Ctx, tile: u32| plant(cx, tile, 1, 1));
    b.bind("GSTile.PlantTreeRectangle", plant);
    bind_objects(b);
}

fn bind_objects(b: &mut Bindings) {
    b.bind("GSCompany.BuildCompanyHQ", |cx: &mut Ctx, tile: u32| {
        cx.require_company()?;
        give(cx, Command::Build { object: ObjectKind::Headquarters, at: valid_tile(cx, tile)? })
    });
    b.bind("GSObjectType.BuildObject", |cx: &mut Ctx, kind: u16, view: i64, tile: u32| {
        cx.require_deity_or_company()?;
        cx.require(view == 0)?;
        give(cx, Command::Build { object: on_sale(kind)?, at: valid_tile(cx, tile)? })
    });
    b.bind("GSObjectType.IsValidObjectType", |_: &mut Ctx, kind: u16| on_sale(kind).is_ok());
    b.bind("GSObjectType.GetName", |_: &mut Ctx, kind: u16| on_sale(kind).map(ObjectKind::name_on_sale));
    b.bind_or("GSObjectType.GetViews", 0, |_: &mut Ctx, kind: u16| on_sale(kind).map(|_| 1));
    // Without NewGRFs the game's table of their objects is all zeros, so only zeros find an entry.
    b.bind_or("GSObjectType.ResolveNewGRFID", OBJECT_INVALID, |cx: &mut Ctx, newgrf: u32, number: i64| {
        cx.require((0..OBJECTS_PER_NEWGRF).contains(&number))?;
        Ok(if (newgrf, number) == (0, 0) { 0 } else { OBJECT_INVALID })
    });
    b.list("GSObjectTypeList", |_: &mut Ctx| vec![ObjectKind::Land as i64, ObjectKind::Headquarters as i64]);
}
