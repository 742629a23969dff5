//! The commands of `GSTile`, and objects: `GSObjectType` and headquarters.

use coupler_world::TileIndex;
use coupler_world::landscape::{Command, ObjectKind, ObjectModel};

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

fn on_sale<'c>(cx: &'c Ctx, number: u16) -> Answer<&'c ObjectModel> {
    cx.world.object_models().find(|&(it, _)| it == number).map(|(_, model)| model).ok_or(Stop::PRECONDITION)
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
        let model = on_sale(cx, kind)?;
        cx.require((0..model.views.into()).contains(&view))?;
        let at = valid_tile(cx, tile)?;
        match ObjectKind::from_number(kind).filter(|_| model.grf.is_none()) {
            Some(object) => give(cx, Command::Build { object, at }),
            None => Err(cx.unsupported(&cx.world.object_refusal("it would build", Some(model)))),
        }
    });
    b.bind("GSObjectType.IsValidObjectType", |cx: &mut Ctx, kind: u16| on_sale(cx, kind).is_ok());
    b.bind("GSObjectType.GetName", |cx: &mut Ctx, kind: u16| on_sale(cx, kind).map(|it| it.name.clone()));
    b.bind_or("GSObjectType.GetViews", 0, |cx: &mut Ctx, kind: u16| on_sale(cx, kind).map(|it| it.views));
    b.bind_or("GSObjectType.ResolveNewGRFID", OBJECT_INVALID, |cx: &mut Ctx, grfid: u32, number: i64| {
        cx.require((0..OBJECTS_PER_NEWGRF).contains(&number))?;
        Ok(cx.world.base_data().object_id(grfid.swap_bytes(), number as u16).unwrap_or(OBJECT_INVALID))
    });
    b.list("GSObjectTypeList", |cx: &mut Ctx| cx.world.object_models().map(|(id, _)| id).collect::<Vec<_>>());
}
