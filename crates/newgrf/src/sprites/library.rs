//! Looks sprites up in NewGRFs and the base set, and decodes each only once.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use coupler_diagnostics::Diagnostic;

use super::palette::Recolouring;
use super::scene::{Effect, Sprite};
use super::{Image, Pixel, Zoom};
use crate::{Container, Loaded, Palette};

/// The pixels that one picture may hold decoded. A large industry at the closest zoom has a tenth of this.
const MAX_PIXELS: usize = 64 << 20;

/// The main file of a base graphics set, in which a sprite's place is its number in the game.
pub struct BaseSet {
    pub filename: String,
    pub container: Container,
    pub palette: Palette,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// By the NewGRF's place in the load order, and the sprite's in its file.
    File(usize, u32),
    /// By its number in the game.
    Game(u32),
}

pub struct Library<'a> {
    loaded: &'a Loaded,
    base_set: Option<&'a BaseSet>,
    zoom: Zoom,
    decoded: BTreeMap<Source, Option<Rc<Image>>>,
    pixels: usize,
    /// What was asked for in vain.
    pub missing: BTreeSet<Source>,
}

impl<'a> Library<'a> {
    pub fn new(loaded: &'a Loaded, base_set: Option<&'a BaseSet>, zoom: Zoom) -> Self {
        Self { loaded, base_set, zoom, decoded: BTreeMap::new(), pixels: 0, missing: BTreeSet::new() }
    }

    /// The file that has the sprite, with its name and palette, and the sprite's place in it.
    fn locate(&self, source: Source) -> Option<(&'a Container, &'a str, Palette, u32)> {
        match source {
            Source::File(grf, sprite) => {
                let grf = &self.loaded.grfs[grf];
                Some((&grf.file.container, &grf.file.filename, grf.palette, sprite))
            }
            Source::Game(number) => {
                let mut replacements = self.loaded.grfs.iter().enumerate().rev();
                match replacements
                    .find_map(|(place, grf)| Some(Source::File(place, grf.replacement(number)?)))
                {
                    Some(replacement) => self.locate(replacement),
                    None => {
                        self.base_set.map(|set| (&set.container, set.filename.as_str(), set.palette, number))
                    }
                }
            }
        }
    }

    /// The picture nearest to the wanted zoom, and of two the one in full colour.
    pub fn sprite(&mut self, source: Source, effect: Effect) -> Result<Option<Sprite>, Diagnostic> {
        let Some((container, filename, palette, number)) = self.locate(source) else {
            self.missing.insert(source);
            return Ok(None);
        };
        if !self.decoded.contains_key(&source) {
            let images = container.images(number).map_err(|damage| damage.diagnostic(filename))?;
            let best = images
                .iter()
                .min_by_key(|it| ((it.zoom() as u8).abs_diff(self.zoom as u8), it.zoom(), !it.has_rgb()));
            let image =
                best.map(|it| it.decode()).transpose().map_err(|damage| damage.diagnostic(filename))?;
            self.pixels += image.as_ref().map_or(0, |image| image.pixels.len());
            if self.pixels > MAX_PIXELS {
                return Err(super::industry::too_large());
            }
            self.missing.extend(image.is_none().then_some(source));
            self.decoded.insert(source, image.map(Rc::new));
        }
        Ok(self.decoded[&source].clone().map(|image| Sprite { image, palette, effect }))
    }

    pub fn recolouring(&mut self, source: Source) -> Effect {
        let found = self
            .locate(source)
            .and_then(|(file, _, palette, at)| Recolouring::read(file.pseudo(at)?, palette));
        self.missing.extend(found.is_none().then_some(source));
        found.map_or(Effect::None, Effect::Recolour)
    }
}

/// A flat grey tile, which stands for a ground sprite that is missing.
pub fn blank_ground() -> Sprite {
    const GREY: u8 = 10;
    let pixel = |at: i32| {
        let (x, y) = (at % 64, at / 64);
        let is_inside = (2 * x - 63).abs() < 4 * (16 - (y - 15).abs());
        if is_inside { Pixel { rgb: [0; 3], alpha: u8::MAX, index: GREY } } else { Pixel::default() }
    };
    let (pixels, offset) = ((0..64 * 31).map(pixel).collect(), (-31, 0));
    let image =
        Image { zoom: Zoom::Normal, width: 64, height: 31, offset, has_rgb: false, has_index: true, pixels };
    Sprite { image: image.into(), palette: Palette::Dos, effect: Effect::None }
}
