//! A sheet of an industry's layouts: one to a row, with the stages of construction side by side.

use std::collections::BTreeSet;

use coupler_diagnostics::Diagnostic;

use super::library::{BaseSet, Library, Source, blank_ground};
use super::scene::{Effect, Scene, TILE};
use super::site::{COLOUR, Site};
use super::{Picture, Zoom};
use crate::callbacks::{Call, Evaluator, Image, Kind, LayoutSprite, Outcome, Placement, Registers};
use crate::definitions::{LayoutTile, Plot};
use crate::{Loaded, construction_sprite, feature};

/// Of construction. The last is the finished building.
pub const STAGES: u8 = 4;

const ORIGINAL_TILES: &str = include_str!("../../data/industry_tile_pictures.txt");
/// The game's recolour sprite for the first company colour.
const FIRST_RECOLOURING: u32 = 775;
/// Around each cell of the sheet, in pixels of the picture.
const MARGIN: i32 = 8;
/// Real industries have under a hundred tiles and a few hundred sprites in a layout.
const MAX_TILES: usize = 1000;
const MAX_SPRITES: usize = 4000;
/// Tiles and sprites of a whole sheet.
const MAX_PARTS: usize = 100_000;
const MAX_PIXELS: u64 = 64 << 20;

/// The flags of a sprite in a layout, each of which takes the next register.
const HIDES: u8 = 0x01;
const CHOOSES_IMAGE: u8 = 0x02;
const CHOOSES_PALETTE: u8 = 0x04;
const MOVES_FIRST: u8 = 0x10;
const MOVES_SECOND: u8 = 0x20;

/// An industry's layouts as a picture, and what is missing from it.
pub struct Drawing {
    pub picture: Picture,
    /// The game's numbers of the sprites that neither the base set nor a NewGRF had.
    pub missing_from_base: Vec<u32>,
    /// What else could not be drawn.
    pub flaws: BTreeSet<String>,
}

pub(super) fn too_large() -> Diagnostic {
    Diagnostic::error("limit", "the picture would be too large").help("choose one layout, or a smaller zoom")
}

/// Draws layouts of an industry of the NewGRF at `grf` in the load order. Each comes with its number, from 0.
pub fn draw_layouts(
    loaded: &Loaded,
    grf: usize,
    layouts: &[(usize, Vec<Plot>)],
    base_set: Option<&BaseSet>,
    zoom: Zoom,
) -> Result<Drawing, Diagnostic> {
    let mut builder = Builder {
        library: Library::new(loaded, base_set, zoom),
        scene: Scene::default(),
        parts_made: 0,
        flaws: BTreeSet::new(),
    };
    let mut rows = Vec::new();
    for (layout, plots) in layouts {
        let site = |stage| Site { loaded, grf, layout: *layout, plots, stage, offset: (0, 0) };
        rows.push((0..STAGES).map(|stage| builder.build(site(stage))).collect::<Result<Vec<_>, _>>()?);
    }
    let Builder { library, mut flaws, .. } = builder;
    let mut missing_from_base = Vec::new();
    for source in library.missing {
        match source {
            Source::Game(number) => missing_from_base.push(number),
            Source::File(_, sprite) => {
                flaws.insert(format!("sprite {sprite} is not of the kind that its layout needs"));
            }
        }
    }
    Ok(Drawing { picture: arrange(&rows, zoom.pixel_size())?, missing_from_base, flaws })
}

/// The stages of a layout share one frame, so that they line up.
fn arrange(rows: &[Vec<Scene>], pixel_size: i32) -> Result<Picture, Diagnostic> {
    let frame = |row: &Vec<Scene>| {
        let along = |axis: usize| {
            row.iter().flat_map(Scene::bounds).map(move |corner| corner[axis].div_euclid(pixel_size))
        };
        [0, 1].map(|axis| (along(axis).min().unwrap_or(0) - MARGIN, along(axis).max().unwrap_or(0) + MARGIN))
    };
    let frames: Vec<_> = rows.iter().map(frame).collect();
    let cell = frames.iter().map(|[(left, right), _]| right - left).max().unwrap_or(MARGIN);
    let height: u64 = frames.iter().map(|[_, (top, bottom)]| (bottom - top) as u64).sum();
    let width = cell as u64 * u64::from(STAGES);
    let painted = rows.iter().flatten().map(Scene::area).sum::<u64>() / pixel_size.pow(2) as u64;
    if width * height > MAX_PIXELS || painted > 8 * MAX_PIXELS {
        return Err(too_large());
    }
    let (mut picture, mut y) = (Picture::new(width as u32, height.max(1) as u32), 0);
    for (row, [(left, _), (top, bottom)]) in rows.iter().zip(frames) {
        for (column, scene) in (0..).zip(row) {
            scene.paint(&mut picture, [column * cell - left, y - top], pixel_size);
        }
        y += bottom - top;
    }
    Ok(picture)
}

struct Builder<'a> {
    library: Library<'a>,
    scene: Scene,
    parts_made: usize,
    flaws: BTreeSet<String>,
}

/// A sprite of a tile, with the registers and the stage taken into account.
struct Part {
    /// `None` if it is hidden.
    image: Option<Source>,
    effect: Effect,
    place: Placement,
}

impl Builder<'_> {
    fn build(&mut self, site: Site<'_>) -> Result<Scene, Diagnostic> {
        let mut plots = site.plots.to_vec();
        plots.sort_by_key(|plot| (plot.offset.0 + plot.offset.1, plot.offset.1));
        for plot in &plots {
            if plots.len() > MAX_TILES || self.scene.len() > MAX_SPRITES || self.parts_made > MAX_PARTS {
                return Err(too_large());
            }
            let parts = self.parts(plot.tile, Site { offset: plot.offset, ..site })?;
            self.parts_made += 1 + parts.len();
            self.add(parts, [plot.offset.0, plot.offset.1].map(|tiles| i32::from(tiles) * TILE))?;
        }
        Ok(std::mem::take(&mut self.scene))
    }

    /// A tile whose chain ends in no layout looks like its substitute.
    fn parts(&mut self, tile: LayoutTile, mut site: Site<'_>) -> Result<Vec<Part>, Diagnostic> {
        let loaded = site.loaded;
        let defined = |grf, id| loaded.industry_tiles.iter().find(|it| it.defined.grf == grf && it.id == id);
        let (own, original) = match tile {
            LayoutTile::Clear => return Ok(Vec::new()),
            LayoutTile::Own(id) | LayoutTile::Undefined(id) => {
                let Some(own) = defined(site.grf, id) else {
                    self.flaws.insert(format!("industry tile {id:02X} is not defined"));
                    return Ok(Vec::new());
                };
                (Some(own), own.substitute)
            }
            LayoutTile::Original(number) => {
                let bid = loaded
                    .overrides
                    .iter()
                    .find(|it| it.feature == feature::INDUSTRY_TILES && it.original == number);
                (bid.and_then(|bid| defined(bid.origin.grf, bid.id)), number)
            }
        };
        let Some((own, root)) = own.and_then(|own| Some((own, own.group?))) else {
            return Ok(self.original(original, site.stage));
        };
        site.grf = own.defined.grf;
        let (groups, mut evaluator) = (&loaded.grfs[site.grf].groups, Evaluator::default());
        // A traced call keeps every register. A compiled one drops those that only a layout reads.
        evaluator.start_trace();
        let outcome = evaluator.run(groups, root, Call::default(), &mut site);
        if let Outcome::Graphics(group) = outcome.map_err(|it| Diagnostic::error("limit", it.to_string()))?
            && let Kind::Layout(layout) = &groups[group].kind
        {
            let part = |sprite| self.part(sprite, groups[group].sprite, evaluator.registers(), &site);
            return Ok(layout.sprites().map(part).collect());
        }
        Ok(self.original(own.substitute, site.stage))
    }

    fn part(
        &mut self,
        sprite: &LayoutSprite,
        defined_at: u32,
        registers: &Registers,
        site: &Site<'_>,
    ) -> Part {
        let mut values = sprite.registers.iter().map(|&register| registers.get(register.into()));
        let mut next = |flag: u8| (sprite.flags & flag != 0).then(|| values.next().unwrap_or(0));
        let (is_hidden, image, palette) =
            (next(HIDES) == Some(0), next(CHOOSES_IMAGE), next(CHOOSES_PALETTE));
        let mut shift = |flag| next(flag).unwrap_or(0) as u8;
        let place = match sprite.place {
            Placement::Ground => Placement::Ground,
            Placement::Box { offset, extent } => {
                let shifts = [MOVES_FIRST, MOVES_FIRST, MOVES_SECOND].map(&mut shift);
                Placement::Box {
                    offset: std::array::from_fn(|axis| offset[axis].wrapping_add(shifts[axis] as i8)),
                    extent,
                }
            }
            Placement::Child { offset: [x, y] } => Placement::Child {
                offset: [x.wrapping_add(shift(MOVES_FIRST)), y.wrapping_add(shift(MOVES_SECOND))],
            },
        };
        if is_hidden {
            return Part { image: None, effect: Effect::None, place };
        }
        let mut source =
            |image: Image, chosen: Option<u32>| match (image, chosen.map(|it| i32::from(it as i16))) {
                (Image::Base(number), chosen) => u32::from(number)
                    .checked_add_signed(chosen.unwrap_or(0))
                    .filter(|&it| it > 0)
                    .map(Source::Game),
                (Image::Set { sprites: Some(set), .. }, None) => {
                    Some(Source::File(site.grf, set.first + construction_sprite(set.count, site.stage)))
                }
                (Image::Set { sprites: Some(set), .. }, Some(index)) if (index as u32) < set.count => {
                    Some(Source::File(site.grf, set.first + index as u32))
                }
                (Image::Set { number, .. }, _) => {
                    self.flaws.insert(format!(
                    "the layout at sprite {defined_at} asks set {number} for a sprite that it does not have"
                ));
                    None
                }
            };
        let image = source(sprite.image, image);
        let effect = match sprite.colouring {
            1 | 3 if place != Placement::Ground => Effect::Shade,
            2 | 3 => {
                let table =
                    source(sprite.palette, palette).unwrap_or(Source::Game(FIRST_RECOLOURING + COLOUR));
                self.library.recolouring(table)
            }
            _ => Effect::None,
        };
        Part { image, effect, place }
    }

    fn original(&mut self, tile: u8, stage: u8) -> Vec<Part> {
        let line = ORIGINAL_TILES.lines().filter(|line| !line.starts_with('#')).nth(tile.into());
        let Some(words) = line.and_then(|line| line.split('\t').nth(stage.into())) else {
            self.flaws.insert(format!("the game has no industry tile {tile:02X}"));
            return Vec::new();
        };
        let part = |text: &str| {
            let numbers: Vec<i16> = text.split([' ', 'c']).filter_map(|word| word.parse().ok()).collect();
            let place = match numbers[1..] {
                [x, y, a, b, c] => {
                    Placement::Box { offset: [x as i8, y as i8, 0], extent: [a, b, c].map(|it| it as u8) }
                }
                _ => Placement::Ground,
            };
            let is_coloured = text.contains('c');
            let effect = if is_coloured {
                self.library.recolouring(Source::Game(FIRST_RECOLOURING + COLOUR))
            } else {
                Effect::None
            };
            Part { image: (numbers[0] > 0).then_some(Source::Game(numbers[0] as u32)), effect, place }
        };
        words.split(" @ ").map(part).collect()
    }

    /// A child goes with the building before it, or with the ground if there has been none.
    fn add(&mut self, parts: Vec<Part>, [x, y]: [i32; 2]) -> Result<(), Diagnostic> {
        let mut is_parent_shown = None;
        for Part { image, effect, place } in parts {
            let sprite = image.map(|image| self.library.sprite(image, effect)).transpose()?.flatten();
            if matches!(place, Placement::Box { .. }) {
                is_parent_shown = Some(sprite.is_some());
            }
            let stand_in = || (place == Placement::Ground && image.is_some()).then(blank_ground);
            let Some(sprite) = sprite.or_else(stand_in) else { continue };
            match (place, is_parent_shown) {
                (Placement::Ground, _) => self.scene.add_ground(sprite, [x, y], [0, 0]),
                (Placement::Box { offset, extent }, _) => {
                    let [along_x, along_y, up] = offset.map(i32::from);
                    self.scene.add_building(sprite, [x + along_x, y + along_y, up], extent.map(i32::from));
                }
                (Placement::Child { offset }, None) => {
                    self.scene.add_ground(sprite, [x, y], offset.map(i32::from))
                }
                (Placement::Child { offset }, Some(true)) => {
                    self.scene.add_child(sprite, offset.map(i32::from))
                }
                (Placement::Child { .. }, Some(false)) => {}
            }
        }
        Ok(())
    }
}
