//! Real sprites: their pixels, and pictures of industries made of them.

mod image;
mod industry;
mod library;
mod palette;
mod picture;
mod scene;
mod site;
#[cfg(test)]
mod tests;

use crate::{Container, Damage, RawImage, Sprite};

use image::{Encoded, Flaw};
pub use image::{Image, Pixel, Zoom};
pub use industry::{Drawing, STAGES, draw_layouts};
pub use library::BaseSet;
pub use picture::Picture;

/// The info byte of an entry of the sprite section that holds a sound.
const NO_IMAGE: u8 = 0xFF;

/// One picture of a sprite, of which only the header has been read.
#[derive(Clone, Copy, Debug)]
pub struct Packed<'a> {
    encoded: Encoded<'a>,
    sprite: u32,
    offset: usize,
}

fn damage(sprite: u32, offset: usize, flaw: Flaw) -> Damage {
    Damage::new(Some(sprite), offset, format!("the image is damaged: {flaw}"))
}

impl Packed<'_> {
    pub fn zoom(&self) -> Zoom {
        self.encoded.zoom
    }

    pub fn has_rgb(&self) -> bool {
        self.encoded.has_rgb()
    }

    /// Unpacks the pixels.
    pub fn decode(&self) -> Result<Image, Damage> {
        self.encoded.decode().map_err(|flaw| damage(self.sprite, self.offset, flaw))
    }
}

impl Container {
    /// The pictures of a sprite, one for each zoom level and depth. Actions, recolourings and sounds have none.
    pub fn images(&self, sprite: u32) -> Result<Vec<Packed<'_>>, Damage> {
        let packed = |raw: &RawImage<'_>, encoded: Result<_, Flaw>| match encoded {
            Ok(encoded) => Ok(Packed { encoded, sprite, offset: raw.offset }),
            Err(flaw) => Err(damage(sprite, raw.offset, flaw)),
        };
        match (self.sprite(sprite), self.offset(sprite)) {
            (Some(Sprite::Inline(raw)), Some(start)) => {
                let size = self.bytes()[start..raw.offset - 1]
                    .iter()
                    .rfold(0, |high, &byte| high << 8 | u32::from(byte));
                Ok(vec![packed(&raw, Encoded::from_container_1(size, raw.info, raw.bytes))?])
            }
            (Some(Sprite::Stored(entries)), _) => {
                let images = entries.iter().filter(|raw| raw.info != NO_IMAGE);
                images.map(|raw| packed(raw, Encoded::from_container_2(raw.info, raw.bytes))).collect()
            }
            _ => Ok(Vec::new()),
        }
    }
}
