//! `GSTileList`: tiles added and removed one by one or in rectangles.

use coupler_world::{Map, TileIndex};

use super::It;
use crate::bind::prelude::*;

/// The tiles of the rectangle between two corners, or none if a corner is not on the map.
fn rectangle(map: &Map, a: u32, b: u32) -> impl Iterator<Item = i64> + use<> {
    let (a, b) = (TileIndex(a), TileIndex(b));
    let ((ax, ay), (bx, by), width) = (map.xy(a), map.xy(b), map.width());
    let rows = (map.is_valid(a) && map.is_valid(b)).then_some(ay.min(by)..=ay.max(by));
    rows.into_iter()
        .flatten()
        .flat_map(move |y| (ax.min(bx)..=ax.max(bx)).map(move |x| (y * width + x).into()))
}

fn add(cx: &mut Ctx, This(list): It, a: u32, b: u32) {
    let mut tiles = rectangle(cx.world.map(), a, b).peekable();
    if tiles.peek().is_some() {
        list.change(|store| store.add_sorted(tiles));
    }
}

fn remove(cx: &mut Ctx, This(list): It, a: u32, b: u32) {
    let mut tiles = rectangle(cx.world.map(), a, b).peekable();
    if tiles.peek().is_some() {
        list.change(|store| tiles.for_each(|tile| store.remove(tile)));
    }
}

pub(super) fn bind(b: &mut Bindings) {
    b.list("GSTileList", |_: &mut Ctx| Vec::<i64>::new());
    b.bind("GSTileList.AddRectangle", add);
    b.bind("GSTileList.RemoveRectangle", remove);
    b.bind("GSTileList.AddTile", |cx: &mut Ctx, list: It, tile: u32| add(cx, list, tile, tile));
    b.bind("GSTileList.RemoveTile", |cx: &mut Ctx, list: It, tile: u32| remove(cx, list, tile, tile));
}
