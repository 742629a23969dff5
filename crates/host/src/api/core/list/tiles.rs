//! `GSTileList`: tiles added and removed one by one or in rectangles.

use std::ops::RangeInclusive;

use coupler_world::{Map, TileIndex};

use super::It;
use super::store::BYTES_PER_ENTRY;
use crate::bind::prelude::*;

struct Rectangle {
    columns: RangeInclusive<u32>,
    rows: RangeInclusive<u32>,
    map_width: u32,
}

impl Rectangle {
    /// `None` if a corner is not on the map.
    fn between(map: &Map, a: u32, b: u32) -> Option<Self> {
        let corner = |tile| map.is_valid(TileIndex(tile)).then(|| map.xy(TileIndex(tile)));
        let ((ax, ay), (bx, by)) = (corner(a)?, corner(b)?);
        Some(Self { columns: ax.min(bx)..=ax.max(bx), rows: ay.min(by)..=ay.max(by), map_width: map.width() })
    }

    fn area(&self) -> usize {
        self.columns.clone().count() * self.rows.clone().count()
    }

    /// In ascending order.
    fn tiles(self) -> impl Iterator<Item = i64> {
        self.rows.flat_map(move |y| self.columns.clone().map(move |x| (y * self.map_width + x).into()))
    }
}

fn add(cx: &mut Ctx, This(list): It, a: u32, b: u32) -> Answer<()> {
    if let Some(rectangle) = Rectangle::between(cx.world.map(), a, b) {
        cx.vm.ensure_room(rectangle.area().saturating_sub(list.len()) * BYTES_PER_ENTRY)?;
        list.change(|store| store.add_sorted(rectangle.tiles()));
    }
    Ok(())
}

fn remove(cx: &mut Ctx, This(list): It, a: u32, b: u32) {
    if let Some(rectangle) = Rectangle::between(cx.world.map(), a, b) {
        list.change(|store| rectangle.tiles().for_each(|tile| store.remove(tile)));
    }
}

pub(super) fn bind(b: &mut Bindings) {
    b.list("GSTileList", |_: &mut Ctx| Vec::<i64>::new());
    b.bind("GSTileList.AddRectangle", add);
    b.bind("GSTileList.RemoveRectangle", remove);
    b.bind("GSTileList.AddTile", |cx: &mut Ctx, list: It, tile: u32| add(cx, list, tile, tile));
    b.bind("GSTileList.RemoveTile", |cx: &mut Ctx, list: It, tile: u32| remove(cx, list, tile, tile));
}
