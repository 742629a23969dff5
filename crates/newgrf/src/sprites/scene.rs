//! Sprites standing on flat tiles, put in order from back to front and painted in the game's projection.

use std::rc::Rc;

use super::palette::{Recolouring, colour};
use super::picture::{Picture, blend};
use super::{Image, Pixel};
use crate::Palette;

/// The length of a tile's edge in the world's units.
pub const TILE: i32 = 16;
/// Places on the screen are in pixels of the closest view, four to one of the normal view.
const FINE: i32 = 4;
/// The strongest channel of a masked pixel that shows the palette's colour unchanged.
const NORMAL_BRIGHTNESS: u32 = 128;

/// A picture and how it is to be shown.
#[derive(Clone)]
pub struct Sprite {
    pub image: Rc<Image>,
    pub palette: Palette,
    pub effect: Effect,
}

#[derive(Clone)]
pub enum Effect {
    None,
    Recolour(Recolouring),
    /// Its shape darkens what is behind it, as glass does.
    Shade,
}

/// A sprite with its top left corner on the screen.
#[derive(Clone)]
struct Placed {
    sprite: Sprite,
    corner: [i32; 2],
}

impl Placed {
    fn new(sprite: Sprite, [x, y]: [i32; 2]) -> Placed {
        let (size, (right, down)) = (sprite.image.zoom.pixel_size(), sprite.image.offset);
        Placed { corner: [x + i32::from(right) * size, y + i32::from(down) * size], sprite }
    }

    fn far_corner(&self) -> [i32; 2] {
        let (image, [x, y]) = (&self.sprite.image, self.corner);
        let size = image.zoom.pixel_size();
        [x + i32::from(image.width) * size, y + i32::from(image.height) * size]
    }
}

/// Something that stands in a box of the world, with the sprites that are drawn on top of its own.
struct Building {
    low: [i32; 3],
    high: [i32; 3],
    sprites: Vec<Placed>,
}

impl Building {
    /// The viewer looks from where all three coordinates are high.
    fn is_behind(&self, other: &Building) -> bool {
        let ends_before = |a: &Building, b: &Building| (0..3).any(|axis| a.high[axis] < b.low[axis]);
        let middle = |it: &Building| it.low.iter().chain(&it.high).sum::<i32>();
        match (ends_before(self, other), ends_before(other, self)) {
            (false, false) => middle(self) < middle(other),
            (before, after) => before && !after,
        }
    }
}

fn project([x, y, z]: [i32; 3]) -> [i32; 2] {
    [(y - x) * 2 * FINE, (x + y - z) * FINE]
}

/// Tiles are added from back to front, each with its sprites in the order of its layout.
#[derive(Default)]
pub struct Scene {
    ground: Vec<Placed>,
    buildings: Vec<Building>,
}

impl Scene {
    /// Lays a sprite flat on the tile whose north corner is `tile`, `shift` pixels aside.
    pub fn add_ground(&mut self, sprite: Sprite, [x, y]: [i32; 2], shift: [i32; 2]) {
        let [left, top] = project([x, y, 0]);
        self.ground.push(Placed::new(sprite, [left + shift[0] * FINE, top + shift[1] * FINE]));
    }

    pub fn add_building(&mut self, sprite: Sprite, low: [i32; 3], size: [i32; 3]) {
        let high = std::array::from_fn(|axis| low[axis] + size[axis] - 1);
        self.buildings.push(Building { low, high, sprites: vec![Placed::new(sprite, project(low))] });
    }

    /// Adds a sprite to the last building, `shift` pixels from the top left corner of its picture.
    pub fn add_child(&mut self, sprite: Sprite, shift: [i32; 2]) {
        if let Some(Building { sprites, .. }) = self.buildings.last_mut() {
            let [left, top] = sprites[0].corner;
            sprites.push(Placed::new(sprite, [left + shift[0] * FINE, top + shift[1] * FINE]));
        }
    }

    fn sprites(&self) -> impl Iterator<Item = &Placed> {
        self.ground.iter().chain(self.buildings.iter().flat_map(|building| &building.sprites))
    }

    pub fn len(&self) -> usize {
        self.ground.len() + self.buildings.iter().map(|building| building.sprites.len()).sum::<usize>()
    }

    /// The top left and bottom right corners of all that is drawn.
    pub fn bounds(&self) -> impl Iterator<Item = [i32; 2]> {
        self.sprites().flat_map(|placed| [placed.corner, placed.far_corner()])
    }

    /// How many pixels of the closest view its sprites cover, each counted apart.
    pub fn area(&self) -> u64 {
        let side = |placed: &Placed, axis: usize| (placed.far_corner()[axis] - placed.corner[axis]) as u64;
        self.sprites().map(|placed| side(placed, 0) * side(placed, 1)).sum()
    }

    /// Paints it with its origin at `origin`, where a pixel of the picture is `pixel_size` fine ones wide.
    pub fn paint(&self, picture: &mut Picture, origin: [i32; 2], pixel_size: i32) {
        let buildings = self.back_to_front().into_iter().flat_map(|building| &building.sprites);
        for placed in self.ground.iter().chain(buildings) {
            let Placed { sprite, corner } = placed;
            let covered = |axis: usize| {
                let first = |fine: i32| (fine + pixel_size - 1).div_euclid(pixel_size);
                let own = move |at: i32| (at * pixel_size - corner[axis]) / sprite.image.zoom.pixel_size();
                (first(corner[axis])..first(placed.far_corner()[axis])).map(move |at| (at, own(at) as usize))
            };
            for (y, row) in covered(1) {
                for (x, column) in covered(0) {
                    let pixel = sprite.image.pixels[row * usize::from(sprite.image.width) + column];
                    if let Some(below) = picture.at(origin[0] + x, origin[1] + y) {
                        sprite.show(pixel, below);
                    }
                }
            }
        }
    }

    /// Each building comes after those behind it. Where they stand in a ring, the first one gives way.
    fn back_to_front(&self) -> Vec<&Building> {
        let all = &self.buildings;
        let (mut order, mut is_seen) = (Vec::new(), vec![false; all.len()]);
        for first in 0..all.len() {
            let mut waiting =
                Vec::from_iter((!std::mem::replace(&mut is_seen[first], true)).then_some(first));
            while let Some(&next) = waiting.last() {
                match (0..all.len()).find(|&other| !is_seen[other] && all[other].is_behind(&all[next])) {
                    Some(other) => {
                        is_seen[other] = true;
                        waiting.push(other);
                    }
                    None => order.extend(waiting.pop().map(|done| &all[done])),
                }
            }
        }
        order
    }
}

impl Sprite {
    fn show(&self, pixel: Pixel, below: &mut [u8; 4]) {
        let index = self.palette.to_dos(pixel.index);
        let index = match &self.effect {
            Effect::None => index,
            Effect::Recolour(table) => table.apply(index),
            Effect::Shade => return blend(below, [0; 3], pixel.alpha / 4),
        };
        match (self.image.has_rgb, pixel.index, index) {
            (true, 0, _) => blend(below, pixel.rgb, pixel.alpha),
            (_, _, 0) => {}
            (false, ..) => blend(below, colour(index), pixel.alpha),
            (true, ..) => {
                let strongest = pixel.rgb.into_iter().max().filter(|&channel| channel > 0);
                let brightness = strongest.map_or(NORMAL_BRIGHTNESS, u32::from);
                let lit = |channel| (u32::from(channel) * brightness / NORMAL_BRIGHTNESS).min(255) as u8;
                blend(below, colour(index).map(lit), pixel.alpha);
            }
        }
    }
}
